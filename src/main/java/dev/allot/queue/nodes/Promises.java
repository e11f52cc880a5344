package dev.allot.queue.nodes;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Plan;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.match.when.StartTimes;
import dev.allot.queue.choice.Offer;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.TaskGauges;
import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reservations of whole nodes in one {@link Plan}, each worked out only when it could be in the way of a start.
 *
 * <p>The idea: a job that starts now and ends by some time cannot meet a reservation that begins later. Reserving only
 * takes away, so a job that could not begin by then even without the reservations before it may stay unplanned. The same
 * holds between reservations. The invariant: each one that is made ends before any unplanned job ahead of it can begin.
 */
final class Promises {
    private final TaskPlacer tasks;
    private final Plan plan;
    private final Runs runs;
    private final long now;

    /** The last time at which a reservation may start. */
    private final long horizon;

    private final long step;
    private final List<Promise> promises = new ArrayList<>();

    private static final class Promise {
        private final Ticket job;

        /** It is known not to begin before this; once it is planned, that is for ever. */
        private long notBefore;

        private @Nullable StartTimes times;
        private long version;

        Promise(Ticket job) {
            this.job = job;
        }
    }

    private record Opening(long start, BitSet nodes) {}

    Promises(TaskPlacer tasks, Plan plan, long window, long step) {
        this.tasks = tasks;
        this.plan = plan;
        this.step = step;
        runs = plan.runs();
        now = tasks.calendar.now();
        horizon = now + window;
    }

    Plan plan() {
        return plan;
    }

    void add(Ticket job) {
        promises.add(new Promise(job));
    }

    /** Makes the next reservations that might keep a job of this duration from starting; false if there are none. */
    boolean planNextInTheWayOf(long duration) {
        return planFirstThatBegins((now + duration + step) / step * step, promises.size());
    }

    /** Plans the first of so many jobs that may begin before a time, and returns whether there is one. */
    private boolean planFirstThatBegins(long before, int count) {
        for (int i = 0; i < count; i++) {
            Promise promise = promises.get(i);
            if (promise.notBefore < before && mayBeginBefore(promise, before)) {
                settle(i);
                return true;
            }
        }
        return false;
    }

    private boolean mayBeginBefore(Promise promise, long before) {
        TaskGauges gauges = tasks.tasksOfWhole(promise.job);
        if (gauges != null) {
            promise.notBefore = timesOf(promise, gauges).firstFrom(Math.max(promise.notBefore, now + 1), horizon);
        }
        return promise.notBefore < before;
    }

    private StartTimes timesOf(Promise promise, TaskGauges gauges) {
        if (promise.times == null || promise.version != runs.version()) {
            promise.times = startTimes(promise.job, gauges, Math.max(promise.notBefore, now + 1));
            promise.version = runs.version();
        }
        return promise.times;
    }

    private StartTimes startTimes(Ticket part, TaskGauges gauges, long from) {
        TaskRequest request = gauges.request;
        return StartTimes.onNodes(
                runs, gauges, tasks.allowed(part), request.tasks(), request.minNodes(), from, part.estimate());
    }

    /** Makes one job's reservation, after those ahead of it that could be in its way. */
    private void settle(int index) {
        Promise promise = promises.get(index);
        Ticket job = promise.job;
        TaskGauges gauges = tasks.tasksOfWhole(job);
        while (promise.notBefore != Sheet.NEVER) {
            long known = promise.notBefore;
            if (planFirstThatBegins(gauges == null ? Sheet.NEVER : roundUp(known + job.estimate()) + step, index)) {
                continue;
            }
            if (gauges == null) {
                promise.notBefore = Sheet.NEVER;
                reserveInTurn(job);
                return;
            }
            // Nodes are chosen only for a start that will stand: a later one may have other jobs in its way.
            StartTimes times = timesOf(promise, gauges);
            promise.notBefore = times.firstFrom(known, horizon);
            if (promise.notBefore == known) {
                BitSet nodes = choose(job, gauges, times);
                promise.notBefore = nodes == null ? times.firstFrom(times.nextChange(), horizon) : Sheet.NEVER;
                if (nodes != null) {
                    close(new Opening(known, nodes), job);
                }
            }
        }
    }

    /** Reserves for a job at once, after all that were put off. */
    boolean reserve(Ticket job) {
        while (planFirstThatBegins(Sheet.NEVER, promises.size())) {
            promises.removeIf(promise -> promise.notBefore == Sheet.NEVER);
        }
        return reserveInTurn(job);
    }

    /** A job's parts are planned one by one, none earlier than the last of them could start. */
    private boolean reserveInTurn(Ticket job) {
        List<Ticket> parts = job.parts();
        long from = now + 1;
        for (int i = 0; parts.size() > 1 && i < parts.size(); i++) {
            Opening alone = opening(parts.get(i), from);
            if (alone == null) {
                return false;
            }
            from = alone.start();
        }
        boolean reserved = false;
        for (Ticket part : parts) {
            Opening opening = opening(part, from);
            if (opening != null) {
                close(opening, part);
                reserved = true;
            }
        }
        return reserved;
    }

    private void close(Opening opening, Ticket part) {
        plan.close(opening.nodes, opening.start / step * step - 1, roundUp(opening.start + part.estimate()));
    }

    private long roundUp(long time) {
        return (time + step - 1) / step * step;
    }

    private @Nullable Opening opening(Ticket part, long from) {
        TaskGauges gauges = tasks.tasksOf(part);
        if (gauges == null) {
            return openingByMatcher(part, from);
        }
        StartTimes times = startTimes(part, gauges, from);
        for (long start = times.firstFrom(from, horizon);
                start != Sheet.NEVER;
                start = times.firstFrom(times.nextChange(), horizon)) {
            BitSet nodes = choose(part, gauges, times);
            if (nodes != null) {
                return new Opening(start, nodes);
            }
        }
        return null;
    }

    private @Nullable BitSet choose(Ticket part, TaskGauges gauges, StartTimes times) {
        List<Offer> offers = new ArrayList<>();
        times.forEachGiver((first, end, each) -> offers.add(new Offer(first, end, (int) each)));
        List<Offer> chosen = tasks.choose(part, gauges, offers);
        return chosen == null ? null : Offer.nodesOf(chosen);
    }

    /** A request can only come to fit when a job or a closure ends. */
    private @Nullable Opening openingByMatcher(Ticket part, long from) {
        long[] starts = LongStream.concat(
                        plan.ends(), tasks.calendar.bookings().stream().mapToLong(Booking::end))
                .map(time -> Math.max(time, from))
                .filter(time -> time <= horizon)
                .sorted()
                .distinct()
                .toArray();
        for (long start : starts) {
            Optional<BitSet> nodes = tasks.placer.nodesAt(part, start, plan.open(start, start + part.estimate(), true));
            if (nodes.isPresent()) {
                return new Opening(start, nodes.get());
            }
        }
        return null;
    }
}
