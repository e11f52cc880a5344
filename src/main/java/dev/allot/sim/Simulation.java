package dev.allot.sim;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.notation.InputException;
import dev.allot.queue.Dispatcher;
import dev.allot.queue.QueueSettings;
import dev.allot.queue.VertexStatus;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.PlainUnits;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Submission;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.QueueRules;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * A deterministic discrete-event replay: a clock that feeds a trace to the queue, and ends the jobs that it starts.
 *
 * <p>Within one second, vertices change status, then jobs are submitted, then jobs finish in the order they started,
 * and last the reservations that are due start. The scheduler sees a running job until its estimate. So one that ends
 * at its estimate is gone for the whole of that second, while one that ends early holds on until its finish is handled.
 */
public final class Simulation {
    private static final long NO_EVENT = Long.MAX_VALUE;

    private final List<TraceJob> jobs;
    private final List<StatusChange> statusChanges;
    private final List<RequestKind> kinds = new ArrayList<>();
    private final boolean details;
    private final Runnable progress;
    private final Reservations reservations;
    private final MatchStopwatch stopwatch;
    private final Dispatcher queue;
    private final Fates fates;
    private final Accounts accounts;
    private final Queue<Finish> finishes = new PriorityQueue<>();
    private int submitted;
    private int statusChangesDone;
    private int started;

    /** When a running job will end; {@code order} counts the jobs that started before it. */
    private record Finish(long time, int order, Ticket job, Allocation allocation) implements Comparable<Finish> {
        @Override
        public int compareTo(Finish other) {
            return time != other.time ? Long.compare(time, other.time) : Integer.compare(order, other.order);
        }
    }

    private Simulation(Machine machine, Trace trace, Scenario scenario, Recording recording) {
        details = recording.details();
        progress = recording.progress();
        jobs = trace.jobs();
        statusChanges = trace.statusChanges();
        for (StatusChange change : statusChanges) {
            if (machine.graph().find(change.path()).length == 0) {
                throw new InputException(
                        change.location(), "the graph has no vertex " + InputException.quote(change.path()));
            }
        }
        trace.requests().forEach(request -> kinds.add(new RequestKind(request.jobspec())));
        Scheduler scheduler = Scheduler.of(machine.graph(), Settings.DEFAULT.withPolicy(scenario.match()));
        PlainUnits stock = PlannerChoice.stock(machine, trace, scenario, kinds, scheduler);
        reservations = stock == null ? Reservations.PINNED : Reservations.AMOUNT;
        stopwatch = new MatchStopwatch(scheduler, recording.matchTimes());
        QueueSettings settings = new QueueSettings(
                scenario.queue(),
                scenario.timing(),
                scenario.queueDepth(),
                scenario.reservationDepth(),
                QueueRules.PLAIN,
                stock);
        queue = new Dispatcher(scheduler, settings, stopwatch);
        fates = new Fates(jobs);
        accounts = new Accounts(machine, trace, scenario.spanCost(), details);
    }

    /**
     * Replays a trace. Simulations on different threads may share the machine and the trace.
     *
     * @throws InputException if the trace does not suit the machine or the scenario
     */
    public static Schedule run(Machine machine, Trace trace, Scenario scenario, Recording recording) {
        return new Simulation(machine, trace, scenario, recording).run();
    }

    private Schedule run() {
        do {
            for (long time = nextEvent(); time != NO_EVENT; time = nextEvent()) {
                handleInstant(time);
            }
        } while (rejectStrandedHead());
        List<JobRecord> records = fates.records();
        return new Schedule(
                reservations, records, accounts.fullNodes(), Metrics.of(records, accounts), stopwatch.cost());
    }

    private long nextEvent() {
        return Math.min(Math.min(nextStatusChange(), nextSubmit()), Math.min(nextFinish(), queue.nextWakeUp()));
    }

    private long nextStatusChange() {
        return statusChangesDone < statusChanges.size()
                ? statusChanges.get(statusChangesDone).time()
                : NO_EVENT;
    }

    private long nextSubmit() {
        return submitted < jobs.size() ? jobs.get(submitted).submit() : NO_EVENT;
    }

    private long nextFinish() {
        return finishes.isEmpty() ? NO_EVENT : finishes.element().time();
    }

    private void handleInstant(long time) {
        List<Ticket> ending = new ArrayList<>();
        while (nextFinish() == time) {
            Finish finish = finishes.remove();
            Ticket job = finish.job();
            accounts.ended(placeOf(job), finish.allocation(), time);
            ending.add(job);
            if (job.heldUntil() == time) {
                queue.released(job);
            }
        }
        queue.timePassed(time);
        changeStatus(time);
        List<Ticket> arrivals = submit(time);
        ending.forEach(queue::ended);
        queue.caughtUp().forEach(this::carryOut);
        List<Optional<String>> obstacles = details ? queue.obstacles(arrivals) : List.of();
        for (int i = 0; i < obstacles.size(); i++) {
            if (obstacles.get(i).isPresent()) {
                fates.explain(placeOf(arrivals.get(i)), obstacles.get(i).get());
            }
        }
    }

    private void changeStatus(long time) {
        List<VertexStatus> changes = new ArrayList<>();
        while (nextStatusChange() == time) {
            StatusChange change = statusChanges.get(statusChangesDone++);
            accounts.statusChanged(change);
            changes.add(new VertexStatus(change.path(), change.up()));
        }
        if (!changes.isEmpty()) {
            queue.statusChanged(changes);
        }
    }

    private List<Ticket> submit(long time) {
        List<Ticket> arrivals = new ArrayList<>();
        while (nextSubmit() == time) {
            TraceJob job = jobs.get(submitted);
            accounts.submitted(submitted++, job);
            RequestKind kind = kinds.get(job.request().index());
            arrivals.add(queue.submitted(new Submission(job.id(), job.user(), time, job.estimate(), kind, 0)));
        }
        return arrivals;
    }

    private void carryOut(Decision decision) {
        int place = placeOf(decision.job());
        if (decision instanceof Decision.Start start) {
            long now = start.allocation().start();
            Accounts.Started run = accounts.started(place, jobs.get(place), start.allocation());
            start.job().requireInCalendar(now + run.runTime());
            fates.started(place, now, run);
            finishes.add(new Finish(now + run.runTime(), started++, start.job(), start.allocation()));
        } else {
            // The plain rules preempt no one.
            fates.explain(place, ((Decision.Reject) decision).reason());
        }
        progress.run();
    }

    /** With nothing left to happen, a job that still waits will never start; those behind it get their turn. */
    private boolean rejectStrandedHead() {
        Ticket head = queue.firstWaiting().orElse(null);
        if (head == null) {
            return false;
        }
        String reason = queue.refusal(head).orElse("the queue policy never started it");
        carryOut(new Decision.Reject(head, "still waiting when the trace ended: " + reason));
        queue.ended(head);
        queue.caughtUp().forEach(this::carryOut);
        return true;
    }

    private static int placeOf(Ticket job) {
        return (int) job.arrival();
    }
}
