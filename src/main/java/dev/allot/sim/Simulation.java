package dev.allot.sim;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.InputException;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/**
 * A deterministic discrete-event replay of a trace, in which the matcher places every job.
 *
 * <p>Within one second, vertices change status, then jobs are submitted, then jobs finish in the order they started,
 * and last the reservations that are due start. The scheduler sees a running job until its estimate. So one that ends
 * at its estimate is gone for the whole of that second, while one that ends early holds on until its finish is handled.
 */
public final class Simulation {
    private static final long NO_EVENT = QueuedJob.UNRESERVED;

    private final Scenario scenario;
    private final boolean details;
    private final Runnable progress;
    private final Placer placer;
    private final Admission admission;
    private final Planner planner;
    private final Backlog backlog;
    private final HeldTotals usage;

    private final SimJob[] jobs;
    private final List<StatusChange> statusChanges;
    private final PriorityQueue<SimJob> running = new PriorityQueue<>(
            (a, b) -> a.end() != b.end() ? Long.compare(a.end(), b.end()) : Long.compare(a.sequence, b.sequence));
    private int submitted;
    private int statusChangesDone;

    private Simulation(Machine machine, Trace trace, Scenario scenario, boolean details, Runnable progress) {
        this.scenario = scenario;
        this.details = details;
        this.progress = progress;
        placer = new Placer(machine, scenario.match());
        admission = new Admission(machine, trace, scenario, placer);
        planner = admission.planner();
        jobs = admission.jobs();
        backlog = new Backlog(jobs, planner, scenario, this::started);
        usage = new HeldTotals(machine, details);
        statusChanges = trace.statusChanges();
    }

    /**
     * Replays a trace. Simulations on different threads may share the machine and the trace.
     *
     * @param details whether to record where each job ran and what it waited for
     * @param progress called once for each job, as it starts or is rejected
     * @throws InputException if the trace does not suit the machine or the scenario
     */
    public static Schedule run(Machine machine, Trace trace, Scenario scenario, boolean details, Runnable progress) {
        return new Simulation(machine, trace, scenario, details, progress).run();
    }

    private Schedule run() {
        do {
            for (long time = nextEvent(); time != NO_EVENT; time = nextEvent()) {
                handleInstant(time);
            }
        } while (rejectStrandedHead());
        List<JobRecord> records = records();
        return new Schedule(admission.reservations(), records, Metrics.of(records, usage), placer.cost());
    }

    private long nextEvent() {
        return Math.min(
                Math.min(nextStatusChange(), nextSubmit()), Math.min(nextFinish(), backlog.nextReservedStart()));
    }

    private long nextStatusChange() {
        return statusChangesDone < statusChanges.size()
                ? statusChanges.get(statusChangesDone).time()
                : NO_EVENT;
    }

    private long nextSubmit() {
        return submitted < jobs.length ? jobs[submitted].submitTime() : NO_EVENT;
    }

    private long nextFinish() {
        return running.isEmpty() ? NO_EVENT : running.element().end();
    }

    private void handleInstant(long time) {
        backlog.advanceTo(time);
        int firstNew = submitted;
        if (nextStatusChange() == time) {
            changeStatus(time);
            afterEvent();
        }
        while (nextSubmit() == time) {
            submit(jobs[submitted++]);
        }
        while (nextFinish() == time) {
            SimJob job = running.remove();
            planner.release(job, job.start);
            backlog.noteResourcesFreed();
            afterEvent();
        }
        if (scenario.timing() == PassTiming.INSTANT) {
            backlog.runPass();
        }
        backlog.startDue();
        for (int i = firstNew; details && i < submitted; i++) {
            if (jobs[i].start == JobRecord.NEVER && jobs[i].reason.isEmpty()) {
                jobs[i].reason = planner.obstacle(jobs[i]);
            }
        }
    }

    /** The changes of one second are one event, so that no job starts on a node that is about to go down. */
    private void changeStatus(long time) {
        while (nextStatusChange() == time) {
            StatusChange change = statusChanges.get(statusChangesDone++);
            placer.apply(change);
            if (change.up()) {
                backlog.noteResourcesFreed();
            } else {
                backlog.dropReservations();
            }
        }
    }

    private void submit(SimJob job) {
        job.reason = admission.rejection(job.request());
        if (job.reason.isEmpty()) {
            backlog.submit(job);
            afterEvent();
        } else {
            progress.run();
        }
    }

    private void afterEvent() {
        if (scenario.timing() == PassTiming.EVENT) {
            backlog.runPass();
        }
    }

    private void started(SimJob job) {
        job.placement = usage.add(requireNonNull(job.allocation), job.traced.runTime());
        running.add(job);
        progress.run();
    }

    /** With nothing left to happen, a job that still waits will never start; those behind it get their turn. */
    private boolean rejectStrandedHead() {
        SimJob head = backlog.first();
        if (head == null) {
            return false;
        }
        head.reason = "still waiting when the trace ended: "
                + placer.refusal(head).orElse("the queue policy never started it");
        backlog.remove(head);
        progress.run();
        backlog.runPass();
        backlog.startDue();
        return true;
    }

    private List<JobRecord> records() {
        List<JobRecord> records = new ArrayList<>(jobs.length);
        long latestStart = 0;
        for (SimJob job : jobs) {
            boolean backfilled = job.start != JobRecord.NEVER && job.start < latestStart;
            records.add(new JobRecord(job.traced, job.start, backfilled, job.reason, job.placement));
            latestStart = Math.max(latestStart, job.start);
        }
        return records;
    }
}
