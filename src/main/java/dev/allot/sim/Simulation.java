package dev.allot.sim;

import static java.util.Objects.requireNonNull;

import dev.allot.engine.Engine;
import dev.allot.engine.Grant;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.Dispatcher;
import dev.allot.queue.QueueSettings;
import dev.allot.queue.VertexStatus;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.metrics.TimeSpan;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Eviction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/**
 * A deterministic discrete-event replay: a clock that feeds a trace to the queue, and ends the jobs that it starts.
 *
 * <p>Within one second, vertices change status, then jobs are submitted, then jobs finish in the order they started,
 * then the requeued come back, then jobs are cancelled, and last the reservations that are due start. The scheduler sees a running job until its
 * estimate. So one that ends at its estimate is gone for the whole of that second, while one that ends early holds on
 * until its finish is handled.
 */
public final class Simulation {
    /** How the reason begins of a job that nothing would ever let start. */
    public static final String STRANDED = "still waiting when the trace ended: ";

    private static final long NO_EVENT = Long.MAX_VALUE;

    /** A policy with a timer may go on waking for a job that it will never start, when nothing runs and nothing is to come. */
    private static final int MOST_FUTILE_WAKE_UPS = 10_000;

    private final Machine machine;
    private final Replay replay;

    /** A moldable job stands here at the size with which it last started. */
    private final List<TraceJob> jobs;

    private final Deque<StatusChange> statusChanges;
    private final Deque<PoolCaps.Change> caps;
    private final boolean details;
    private final Runnable progress;

    private final MatchStopwatch stopwatch;
    private final Submitter submitter;
    private final QueuePolicy policy;
    private final Dispatcher queue;
    private final TakeOver takeOver;
    private final JobResults results;
    private final Accounts accounts;
    private final Queue<JobRun> running = new PriorityQueue<>();
    private final Queue<Cancellation> cancellations = new PriorityQueue<>(
            Comparator.comparingLong(Cancellation::time).thenComparingLong(each -> each.job.number()));

    /** By place, for the jobs that the log shows requeued: how many of those runs are over. */
    private final Map<Integer, Integer> earlierRunsDone = new HashMap<>();

    /** Whether only first starts are wanted, and no figures. */
    private boolean looksAhead;

    private int futileWakeUps;

    private int unsettled;
    private int submitted;

    private long runsStarted;
    private long now;

    private record Cancellation(long time, Ticket job) {}

    private Simulation(Machine machine, Replay replay, Scenario scenario, Recording recording) {
        this.machine = machine;
        this.replay = replay;
        Trace trace = replay.trace();
        unsettled = replay.jobsNeeded();
        details = recording.details();
        progress = recording.progress();
        jobs = new ArrayList<>(trace.jobs());
        statusChanges = new ArrayDeque<>(StatusChanges.withEffect(trace.statusChanges(), machine.graph()));
        caps = new ArrayDeque<>(PoolCaps.of(trace.statusChanges(), machine));
        submitter = new Submitter(machine, trace);
        Engine engine = Engine.of(machine.inventory(), scenario.match());
        stopwatch = new MatchStopwatch(engine.matcher(), recording.matchTimes());
        policy = scenario.queue();
        QueueSettings settings = new QueueSettings(
                policy,
                scenario.timing(),
                scenario.queueDepth(),
                scenario.reservationDepth(),
                submitter.rules(),
                scenario.reservations());
        queue = new Dispatcher(engine, settings, stopwatch);
        if (details) {
            queue.explainArrivals();
        }
        takeOver = new TakeOver(engine, jobs, submitter, queue);
        results = new JobResults(jobs);
        accounts = new Accounts(machine, trace, replay.figures(), scenario.spanCost(), details);
    }

    /**
     * Replays a trace. Simulations on different threads may share the machine and the trace.
     *
     * @throws InputException if the trace does not suit the machine or the scenario
     */
    public static Schedule run(Machine machine, Replay replay, Scenario scenario, Recording recording) {
        return new Simulation(machine, replay, scenario, recording).run();
    }

    /** Replays a future that begins with the trace's first job, until each job that is needed has first started or has left. */
    public static List<JobRecord> lookAhead(Machine machine, Replay replay, Scenario scenario, boolean details) {
        Simulation simulation = new Simulation(machine, replay, scenario, new Recording(details, false, () -> {}));
        simulation.looksAhead = true;
        simulation.queue.lookAheadFrom(simulation.nextSubmit());
        return simulation.handleEvents();
    }

    private List<JobRecord> handleEvents() {
        try {
            do {
                for (long time = nextEvent(); time != NO_EVENT && !isMeasured(); time = nextEvent()) {
                    handleInstant(time);
                }
            } while (!isMeasured() && rejectStrandedHead());
        } finally {
            policy.finish();
        }
        return results.records(submitted, now);
    }

    private Schedule run() {
        List<JobRecord> records = handleEvents();
        while (!running.isEmpty()) {
            JobRun jobRun = running.remove();
            accounts.ended(jobRun, jobs.get(jobRun.place()));
        }
        Metrics metrics =
                Metrics.of(records, accounts, measuredTime(records), replay.figures(), new Breakdown(machine, replay));
        return new Schedule(
                queue.reservations(),
                records,
                results.earlierRuns(),
                replay.scope(),
                accounts.fullNodes(),
                metrics,
                stopwatch.cost());
    }

    private boolean isMeasured() {
        return unsettled == 0 && now >= replay.scope().simulated().to();
    }

    /** Leaves out the time before the first job that ran, and after the last. */
    private TimeSpan measuredTime(List<JobRecord> records) {
        TimeSpan asked = replay.scope().simulated();
        long first = records.stream()
                .filter(JobRecord::ran)
                .mapToLong(record -> record.job().submit())
                .min()
                .orElse(0);
        long last = submitted < jobs.size()
                ? asked.to()
                : records.stream()
                        .filter(JobRecord::ran)
                        .mapToLong(JobRecord::end)
                        .max()
                        .orElse(0);
        long from = Math.max(asked.from(), first);
        return new TimeSpan(from, Math.max(from, Math.min(asked.to(), last)));
    }

    private void settle(int place) {
        unsettled -= (replay.needs(place) && !isFinal(place)) ? 1 : 0;
    }

    /** Returns whether what more happens to a job is of no interest. */
    private boolean isFinal(int place) {
        return looksAhead && results.hasStarted(place);
    }

    private void step(int place) {
        if (replay.needs(place) && !results.hasStarted(place)) {
            progress.run();
        }
    }

    private long nextEvent() {
        long own = Math.min(
                Math.min(Math.min(nextStatusChange(), nextCap()), nextSubmit()),
                Math.min(nextFinish(), nextCancellation()));
        boolean isFutile = own == NO_EVENT && !policy.managesSite() && queue.wakesForThePolicy();
        futileWakeUps = own == NO_EVENT ? futileWakeUps + (isFutile ? 1 : 0) : 0;
        boolean isOver = own == NO_EVENT && (queue.isAtRest() || (isFutile && futileWakeUps > MOST_FUTILE_WAKE_UPS));
        long next = isOver ? NO_EVENT : Math.min(own, queue.nextWakeUp());
        return next >= Durations.END_OF_TIME ? NO_EVENT : next;
    }

    private long nextStatusChange() {
        return statusChanges.isEmpty() ? NO_EVENT : statusChanges.element().time();
    }

    private long nextCap() {
        return caps.isEmpty() ? NO_EVENT : caps.element().time();
    }

    private long nextSubmit() {
        return submitted < jobs.size() ? jobs.get(submitted).submit() : NO_EVENT;
    }

    private long nextFinish() {
        return running.isEmpty() ? NO_EVENT : running.element().end;
    }

    private long nextCancellation() {
        return cancellations.isEmpty() ? NO_EVENT : cancellations.element().time;
    }

    private void handleInstant(long time) {
        now = time;
        List<JobRun> ending = new ArrayList<>();
        while (nextFinish() == time) {
            JobRun jobRun = running.remove();
            ending.add(jobRun);
            if (jobRun.job.heldUntil() == time) {
                queue.released(jobRun.job);
            }
            if (!looksAhead) {
                accounts.ended(jobRun, jobs.get(jobRun.place()));
            }
        }
        queue.timePassed(time);
        changeStatus();
        List<Ticket> arrivals = submit();
        ending.forEach(jobRun -> queue.ended(jobRun.job, jobRun.ending));
        ending.forEach(this::requeueOrSettle);
        while (nextCancellation() == time) {
            cancel(cancellations.remove().job);
        }
        carryOutAll();
        List<Optional<String>> obstacles = details ? queue.obstaclesOnArrival(arrivals) : List.of();
        for (int i = 0; i < obstacles.size(); i++) {
            for (Ticket part : obstacles.get(i).isPresent() ? arrivals.get(i).parts() : List.<Ticket>of()) {
                results.explain(placeOf(part), obstacles.get(i).orElseThrow());
            }
        }
    }

    private void changeStatus() {
        List<VertexStatus> changes = new ArrayList<>();
        while (nextStatusChange() == now) {
            StatusChange change = statusChanges.remove();
            accounts.statusChanged(change);
            changes.add(new VertexStatus(change.path(), change.up()));
        }
        Map<Integer, Long> capped = new TreeMap<>();
        while (nextCap() == now) {
            capped.put(caps.element().position(), caps.remove().most());
        }
        if (!changes.isEmpty() || !capped.isEmpty()) {
            queue.statusChanged(changes, capped);
        }
    }

    private List<Ticket> submit() {
        if (nextSubmit() != now) {
            return List.of();
        }
        List<Integer> places = new ArrayList<>();
        boolean isWarm = false;
        while (nextSubmit() == now) {
            isWarm |= jobs.get(submitted).course().past() != null;
            places.add(submitted);
            accounts.submitted(submitted++, now);
        }
        if (isWarm) {
            takeOver.resume(places, results).forEach(job -> start(job, requireNonNull(job.grant())));
            places.removeIf(results::hasStarted);
        }
        List<Ticket> arrivals = submitter.submit(places, queue);
        for (Ticket job : arrivals) {
            long cancelAt = jobs.get(placeOf(job)).course().cancelAt();
            if (cancelAt < Durations.END_OF_TIME) {
                cancellations.add(new Cancellation(Math.max(now, cancelAt), job));
            }
        }
        return arrivals;
    }

    private void requeueOrSettle(JobRun jobRun) {
        if (jobRun.ending == Ending.REQUEUED) {
            accounts.submitted(jobRun.place(), now);
            submitter.requeue(jobRun.job, now, queue);
        } else {
            settle(jobRun.place());
        }
    }

    private void cancel(Ticket job) {
        if (queue.isWaiting(job)) {
            job.parts().forEach(this::noteCancelled);
            queue.ended(job, Ending.FAILED);
        }
    }

    private void noteCancelled(Ticket job) {
        step(placeOf(job));
        settle(placeOf(job));
        results.cancelled(placeOf(job), now);
    }

    /** A job whose run time is unknown leaves as soon as its turn comes, which may let others start. */
    private void carryOutAll() {
        for (boolean anyLeft = true; anyLeft; ) {
            anyLeft = false;
            for (Decision decision : queue.caughtUp()) {
                if (decision instanceof Decision.Start
                        && jobs.get(placeOf(decision.job())).runTime() == 0) {
                    noteCancelled(decision.job());
                    queue.ended(decision.job(), Ending.FAILED);
                    anyLeft = true;
                } else {
                    carryOut(decision);
                }
            }
        }
    }

    private void carryOut(Decision decision) {
        if (decision instanceof Decision.Start start) {
            start(start.job(), start.grant());
        } else if (decision instanceof Decision.Reject reject) {
            step(placeOf(reject.job()));
            settle(placeOf(reject.job()));
            results.rejected(placeOf(reject.job()), now, reject.reason());
        } else {
            preempt(decision.job(), ((Decision.Preempt) decision).inFavourOf());
        }
    }

    private void start(Ticket ticket, Grant grant) {
        int place = placeOf(ticket);
        TraceJob job = submitter.asMolded(ticket);
        jobs.set(place, job);
        List<Long> earlierRuns = job.course().earlierRuns();
        int done = earlierRuns.isEmpty() ? 0 : earlierRunsDone.merge(place, 1, Integer::sum) - 1;
        boolean isLast = done >= earlierRuns.size();
        long runTime = isLast ? job.runTime() : earlierRuns.get(done);
        boolean isFirst = !results.hasStarted(place);
        long left = isFirst ? Math.max(1, runTime - job.ranBefore()) : runTime;
        Accounts.Started run =
                looksAhead ? accounts.unmeasured(left, grant) : accounts.started(place, job, left, ticket);
        ticket.requireInCalendar(now + run.runTime());
        if (!isFinal(place)) {
            noteStart(ticket, run);
        }
        running.add(new JobRun(
                ticket,
                grant,
                run,
                runsStarted++,
                !isLast ? Ending.REQUEUED : job.course().fails() ? Ending.FAILED : Ending.COMPLETED));
    }

    private void noteStart(Ticket ticket, Accounts.Started run) {
        int place = placeOf(ticket);
        if (looksAhead) {
            settle(place);
        }
        step(place);
        results.started(place, now, run.runTime(), run.placement());
        if (replay.trace().site().isGiven()) {
            results.ranAs(place, ticket.membership());
        }
        if (ticket.heldBy() != null && !results.wasPreempted(place)) {
            results.explain(place, requireNonNull(ticket.heldBy()));
        }
    }

    /** A victim that ends by itself in the time that it has left loses nothing. */
    private void preempt(Ticket victim, Ticket inFavourOf) {
        Eviction eviction = submitter.eviction(victim);
        JobRun jobRun = running.stream()
                .filter(each -> each.job.equals(victim))
                .findFirst()
                .orElse(null);
        if (jobRun != null && now + eviction.grace() < jobRun.end) {
            running.remove(jobRun);
            jobRun.end = now + eviction.grace();
            jobRun.isPreempted = true;
            jobRun.ending = eviction.mode() == Eviction.Mode.REQUEUE ? Ending.REQUEUED : Ending.FAILED;
            if (jobRun.ending == Ending.REQUEUED) {
                submitter.willRequeue(victim);
            }
            running.add(jobRun);
            if (!looksAhead) {
                results.preempted(jobRun.place(), jobRun.end, inFavourOf.id());
            }
        }
    }

    /** With nothing left to happen, a job that still waits will never start; those behind it get their turn. */
    private boolean rejectStrandedHead() {
        Ticket head = queue.firstWaiting().orElse(null);
        if (head == null) {
            return false;
        }
        String reason = queue.refusal(head).orElse("the queue policy never started it");
        head.parts().forEach(part -> carryOut(new Decision.Reject(part, STRANDED + reason)));
        queue.ended(head, Ending.FAILED);
        carryOutAll();
        return true;
    }

    /** Returns where in the trace a job is. */
    static int placeOf(Ticket job) {
        return (int) job.number();
    }
}
