package dev.allot.sim;

import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The waiting jobs and their reservations, as a queue policy sees them. */
final class Backlog implements JobQueue {
    private static final Comparator<SimJob> BY_SEQUENCE = Comparator.comparingLong(job -> job.sequence);

    private final SimJob[] jobs;
    private final Planner planner;
    private final Scenario scenario;
    private final Consumer<SimJob> onStart;

    private final WaitingSet visible;
    private final Queue<SimJob> beyondDepth = new ArrayDeque<>();
    private int visibleCount;

    private final List<SimJob> reserved = new ArrayList<>();

    /** The reservation that starts first; null when there is none, or it has to be found again. */
    private @Nullable SimJob soonest;

    // No job at a position from the first of these up to the second can start, until something is given back.
    private int unfitFrom;
    private int unfitUntil;

    private long now;
    private long sequence;
    private boolean resourcesFreed;

    Backlog(SimJob[] jobs, Planner planner, Scenario scenario, Consumer<SimJob> onStart) {
        this.jobs = jobs;
        this.planner = planner;
        this.scenario = scenario;
        this.onStart = onStart;
        this.visible = new WaitingSet(jobs.length);
    }

    void advanceTo(long time) {
        now = time;
        planner.advanceTo(time);
    }

    void submit(SimJob job) {
        if (visibleCount < scenario.queueDepth()) {
            visibleCount++;
            visible.add(job.position, job.width, job.estimate());
        } else {
            beyondDepth.add(job);
        }
    }

    void noteResourcesFreed() {
        resourcesFreed = true;
    }

    void runPass() {
        unfitUntil = 0;
        scenario.queue().pass(this);
        resourcesFreed = false;
    }

    /** Returns when the next reservation starts, or {@code UNRESERVED}. */
    long nextReservedStart() {
        if (soonest == null) {
            for (SimJob job : reserved) {
                if (soonest == null || job.reservedStart < soonest.reservedStart) {
                    soonest = job;
                }
            }
        }
        return soonest == null ? QueuedJob.UNRESERVED : soonest.reservedStart;
    }

    /** Starts the jobs whose reservations are due. If that brings others within the queue depth, they get a pass. */
    void startDue() {
        while (nextReservedStart() == now) {
            List<SimJob> due = new ArrayList<>();
            for (SimJob job : reserved) {
                if (job.reservedStart == now) {
                    due.add(job);
                }
            }
            due.sort(BY_SEQUENCE);
            boolean revealsJobs = !beyondDepth.isEmpty();
            due.forEach(this::startReserved);
            if (revealsJobs) {
                runPass();
            }
        }
    }

    /** Takes a job without a reservation out of the queue. */
    void remove(SimJob job) {
        visible.remove(job.position);
        visibleCount--;
        if (!beyondDepth.isEmpty()) {
            submit(beyondDepth.remove());
        }
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public @Nullable SimJob first() {
        return at(visible.first());
    }

    @Override
    public @Nullable SimJob next(QueuedJob job) {
        return at(visible.after(((SimJob) job).position));
    }

    @Override
    public @Nullable SimJob nextThatFits(QueuedJob job) {
        int from = ((SimJob) job).position + 1;
        SimJob candidate = at(visible.next(from >= unfitFrom ? Math.max(from, unfitUntil) : from, planner));
        while (candidate != null && (isReserved(candidate) || !planner.fitsNow(candidate))) {
            candidate = at(visible.next(candidate.position + 1, planner));
        }
        if (candidate != null) {
            unfitFrom = from;
            unfitUntil = candidate.position;
        }
        return candidate;
    }

    @Override
    public boolean start(QueuedJob queued) {
        SimJob job = waiting(queued);
        if (isReserved(job)) {
            if (reserve(job) && job.reservedStart == now) {
                startReserved(job);
            }
        } else if (planner.start(job)) {
            started(job);
        }
        return job.start == now;
    }

    @Override
    public boolean reserve(QueuedJob queued) {
        SimJob job = waiting(queued);
        if (isReserved(job)) {
            unfitUntil = 0;
        }
        long start = planner.reserve(job);
        if (start != job.reservedStart) {
            if (!isReserved(job)) {
                reserved.add(job);
            } else if (start == QueuedJob.UNRESERVED) {
                reserved.remove(job);
            }
            if (soonest != null && start < soonest.reservedStart) {
                soonest = job;
            } else if (job.equals(soonest)) {
                soonest = null;
            }
            job.reservedStart = start;
            job.sequence = sequence++;
        }
        return isReserved(job);
    }

    @Override
    public void dropReservations() {
        for (SimJob job : reserved) {
            planner.release(job, job.reservedStart);
            job.reservedStart = QueuedJob.UNRESERVED;
        }
        reserved.clear();
        soonest = null;
        unfitUntil = 0;
    }

    @Override
    public boolean resourcesFreed() {
        return resourcesFreed;
    }

    @Override
    public int reservationDepth() {
        return scenario.reservationDepth();
    }

    private void startReserved(SimJob job) {
        planner.startReserved(job);
        soonest = null;
        reserved.remove(job);
        job.reservedStart = QueuedJob.UNRESERVED;
        started(job);
    }

    private void started(SimJob job) {
        job.start = now;
        job.sequence = sequence++;
        remove(job);
        onStart.accept(job);
    }

    private SimJob waiting(QueuedJob queued) {
        if (queued instanceof SimJob job && visible.contains(job.position)) {
            return job;
        }
        throw new IllegalArgumentException("job " + queued.id() + " is not waiting");
    }

    private static boolean isReserved(SimJob job) {
        return job.reservedStart != QueuedJob.UNRESERVED;
    }

    private @Nullable SimJob at(int position) {
        return position == WaitingSet.NONE ? null : jobs[position];
    }
}
