package dev.allot.queue;

import static java.util.Objects.requireNonNull;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.notation.Durations;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.PlainUnits;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.RunningJobs;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.ReservedJobs;
import dev.allot.queue.stage.Admission;
import dev.allot.queue.stage.Backfilling;
import dev.allot.queue.stage.Eligibility;
import dev.allot.queue.stage.Ordering;
import dev.allot.queue.stage.Preemption;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The queue: it is told events, and answers with decisions.
 *
 * <p>A driver reports the time, then that moment's events, and then calls {@link #caughtUp} for the decisions. With no
 * event before {@link #nextWakeUp}, it does the same at that time. A job holds its resources until it is reported
 * released or ended, even past its estimate.
 */
public final class Dispatcher {
    /** The seconds for which an overdue job is first kept. The lease grows with the overrun, so renewals are few. */
    private static final long FIRST_LEASE = 60;

    private final PassTiming timing;
    private final Placer placer;
    private final Planner planner;
    private final WaitingLine line;
    private final ReservedJobs reserved;
    private final RunningJobs running = new RunningJobs();

    private final Admission admission;
    private final Eligibility eligibility;
    private final Ordering ordering;
    private final Backfilling backfilling;
    private final Preemption preemption;

    private final List<Ticket> arrivals = new ArrayList<>();
    private final List<Decision> decisions = new ArrayList<>();
    private long submissions;

    // Since the policy last ran: whether anything happened that it should hear of, and whether that freed anything.
    private boolean stirred;
    private boolean freed;

    /** Makes a queue that alone books on the scheduler and moves its clock. */
    public Dispatcher(Scheduler scheduler, QueueSettings settings, MatchMeter meter) {
        timing = settings.timing();
        placer = new Placer(scheduler, meter);
        PlainUnits stock = settings.stock();
        planner = stock == null ? Planner.pinned(placer) : Planner.byAmount(placer, stock);
        line = new WaitingLine(settings.queueDepth());
        reserved = new ReservedJobs(planner);
        admission = new Admission(placer, decisions::add);
        eligibility = new Eligibility(settings.rules().eligibility());
        ordering = new Ordering(settings.rules().priority(), line);
        backfilling =
                new Backfilling(settings.policy(), settings.reservationDepth(), line, planner, reserved, this::started);
        preemption = new Preemption(settings.rules().preemption(), placer, decisions::add);
    }

    private void pass() {
        List<Ticket> admitted = admission.admit(arrivals);
        arrivals.clear();
        List<Ticket> eligible = eligibility.sift(admitted, planner.now());
        Ordering.Change change = ordering.arrange(eligible, planner.now());
        if (change == Ordering.Change.NONE && !stirred) {
            return;
        }
        if (change == Ordering.Change.REORDERED) {
            reserved.unsettle();
            reserved.all().stream().filter(job -> !line.isVisible(job)).toList().forEach(reserved::drop);
        }
        backfilling.run(freed);
        Ticket head = line.first();
        if (head != null) {
            preemption.makeRoom(head, running.all(), reserved.all());
        }
        stirred = false;
        freed = false;
    }

    /** The clock has moved. Reservations that were missed, or that an overdue job may be in the way of, are dropped. */
    public void timePassed(long time) {
        if (reserved.nextStart() < time || running.dueBy(time) != null) {
            reserved.dropAll();
            stirred = true;
        }
        for (Ticket overdue = running.dueBy(time); overdue != null; overdue = running.dueBy(time)) {
            long overrun = time - requireNonNull(overdue.allocation()).end();
            long until = Math.min(time + Math.max(FIRST_LEASE, overrun), Durations.END_OF_TIME);
            planner.extend(overdue, until);
            running.hold(overdue, until);
        }
        planner.advanceTo(time);
    }

    /** A job was submitted. Returns the ticket by which later events and decisions name it. */
    public Ticket submitted(Submission submission) {
        Ticket job = new Ticket(submission, submissions++);
        arrivals.add(job);
        afterEvent();
        return job;
    }

    /** A running job has given its resources back. No pass follows until it is reported ended. */
    public void released(Ticket job) {
        if (running.remove(job)) {
            planner.release(job, requireNonNull(job.allocation()).start(), job.heldUntil());
            reserved.unsettle();
            preemption.released(job);
        }
    }

    /** A job has ended, or was cancelled in whatever state. */
    public void ended(Ticket job) {
        if (job.hasStarted()) {
            released(job);
            freed = true;
        } else {
            withdraw(job);
        }
        stirred = true;
        afterEvent();
    }

    /** A job's submitter has given it another priority. */
    public void reprioritised(Ticket job, long priority) {
        job.statePriority(priority);
        ordering.reviewSoon();
        afterEvent();
    }

    /** Vertices have gone down or come up. They are one event, so that no job starts on one that is about to go. */
    public void statusChanged(List<VertexStatus> changes) {
        for (VertexStatus change : changes) {
            planner.setStatus(change.path(), change.up());
            reserved.unsettle();
            freed |= change.up();
            if (!change.up()) {
                reserved.dropAll();
            }
        }
        stirred = true;
        afterEvent();
    }

    /** Every event of this moment has been told. Returns the decisions since the last call, in order. */
    public List<Decision> caughtUp() {
        stirred |= timing == PassTiming.INSTANT;
        pass();
        while (reserved.nextStart() == planner.now()) {
            // Jobs that come within the queue depth as others start get a pass.
            stirred = line.hidesJobs();
            backfilling.startDue();
            pass();
        }
        List<Decision> made = List.copyOf(decisions);
        decisions.clear();
        return made;
    }

    /** Returns when the queue next has work to do if no event comes first, or {@link Long#MAX_VALUE}. */
    public long nextWakeUp() {
        return Math.min(reserved.nextStart(), Math.min(eligibility.nextRelease(), ordering.nextReview()));
    }

    /** Returns the head of the waiting line. */
    public Optional<Ticket> firstWaiting() {
        return Optional.ofNullable(line.first());
    }

    /** Returns a waiting job's reserved start, else the earliest beside the reservations; empty if there is none. */
    public OptionalLong estimatedStart(Ticket job) {
        long start = job.isReserved() || !line.contains(job) ? job.reservedStart() : planner.earliest(job);
        return start == QueuedJob.UNRESERVED ? OptionalLong.empty() : OptionalLong.of(start);
    }

    /** Says in a few words what keeps a job from starting now; empty if it does not wait. */
    public Optional<String> obstacle(Ticket job) {
        return line.contains(job) ? Optional.of(planner.obstacle(job)) : eligibility.reason(job);
    }

    /** Does the same for several jobs. Those of an array mostly ask for the same, which is then looked into once. */
    public List<Optional<String>> obstacles(List<Ticket> jobs) {
        List<Optional<String>> obstacles = new ArrayList<>();
        Map<RequestKind, Map<Long, Optional<String>>> known = new HashMap<>();
        for (Ticket job : jobs) {
            obstacles.add(
                    jobs.size() > 1 && line.contains(job)
                            ? known.computeIfAbsent(job.kind(), kind -> new HashMap<>())
                                    .computeIfAbsent(job.estimate(), estimate -> obstacle(job))
                            : obstacle(job));
        }
        return obstacles;
    }

    /** Returns why the matcher would refuse the job now, unless it would not. */
    public Optional<String> refusal(Ticket job) {
        return placer.refusal(job);
    }

    private void afterEvent() {
        if (timing == PassTiming.EVENT) {
            pass();
        }
    }

    private void withdraw(Ticket job) {
        arrivals.remove(job);
        eligibility.remove(job);
        if (job.isReserved()) {
            reserved.drop(job);
            freed = true;
        }
        if (line.contains(job)) {
            line.remove(job);
        }
    }

    private void started(Ticket job) {
        Allocation allocation = requireNonNull(job.allocation());
        running.hold(job, allocation.end());
        decisions.add(new Decision.Start(job, allocation));
    }
}
