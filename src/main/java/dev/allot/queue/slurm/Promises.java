package dev.allot.queue.slurm;

import dev.allot.Allocation;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.stage.QueueState;
import dev.allot.queue.terms.Footprint;
import dev.allot.queue.terms.TaskRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The reservations of one backfill, each worked out only when it could be in the way of a start.
 *
 * <p>The idea: a job that starts now and ends by some time cannot meet a reservation that begins later. Reserving only
 * takes away, so a job that could not begin by then even without the reservations before it may stay unplanned. The same
 * holds between reservations. The invariant: each one that is made ends before any unplanned job ahead of it can begin.
 */
final class Promises {
    private final QueueState queue;
    private final NodeTable table;
    private final NodeStarter starter;
    private final NodePlan plan;
    private final long step;
    private final List<Promise> promises = new ArrayList<>();

    private static final class Promise {
        private final Ticket job;

        /** It is known not to begin before this; once it is planned, that is for ever. */
        private long notBefore;

        private @Nullable HoleSweep sweep;

        Promise(Ticket job) {
            this.job = job;
        }
    }

    Promises(QueueState queue, NodeTable table, NodeStarter starter, NodePlan plan) {
        this.queue = queue;
        this.table = table;
        this.starter = starter;
        this.plan = plan;
        step = queue.rules.site().backfill().resolution();
    }

    void add(Ticket job) {
        promises.add(new Promise(job));
    }

    /** Makes the next reservations that might keep a job of this duration from starting; false if there are none. */
    boolean planNextInTheWayOf(long duration) {
        return planFirstThatBegins((plan.now + duration + step) / step * step, promises.size());
    }

    /** Plans the first of so many jobs that may begin before a time, and returns whether there is one. */
    private boolean planFirstThatBegins(long before, int count) {
        int nodes = -1;
        for (int i = 0; i < count; i++) {
            Promise promise = promises.get(i);
            if (promise.notBefore < before) {
                nodes = nodes < 0 ? plan.nodesOpeningBefore(before) : nodes;
                if (mayBeginBefore(promise, before, nodes)) {
                    settle(i);
                    return true;
                }
            }
        }
        return false;
    }

    private boolean mayBeginBefore(Promise promise, long before, int nodes) {
        Ticket job = promise.job;
        TaskRequest request = starter.requestOfWhole(job);
        if (request != null) {
            promise.notBefore = request.minNodes() > nodes
                    ? before
                    : sweepFor(promise, request).soonest(Math.max(promise.notBefore, plan.now + 1));
        }
        return promise.notBefore < before;
    }

    private HoleSweep sweepFor(Promise promise, TaskRequest request) {
        if (promise.sweep == null || !promise.sweep.isCurrent()) {
            promise.sweep = new HoleSweep(plan, request, table.allowed(promise.job), promise.job.estimate());
        }
        return promise.sweep;
    }

    /** Makes one job's reservation, after those ahead of it that could be in its way. */
    private void settle(int index) {
        Promise promise = promises.get(index);
        Ticket job = promise.job;
        TaskRequest request = starter.requestOfWhole(job);
        while (promise.notBefore != Long.MAX_VALUE) {
            long known = promise.notBefore;
            if (planFirstThatBegins(request == null ? Long.MAX_VALUE : roundUp(known + job.estimate()) + step, index)) {
                continue;
            }
            if (request == null) {
                promise.notBefore = Long.MAX_VALUE;
                reserve(job);
                return;
            }
            // Nodes are chosen only for a start that will stand: a later one may have other jobs in its way.
            HoleSweep sweep = sweepFor(promise, request);
            promise.notBefore = sweep.soonest(known);
            if (promise.notBefore == known) {
                HoleSweep.Opening opening = sweep.earliest(
                        known, starter.choice, job.membership().queue().leastLoaded());
                promise.notBefore = opening == null || opening.start() == known ? Long.MAX_VALUE : opening.start();
                if (opening != null && opening.start() == known) {
                    close(opening, job);
                }
            }
        }
    }

    /** Reserves for a job at once. Its parts are planned one by one, none earlier than the last of them could start. */
    boolean reserve(Ticket job) {
        List<Ticket> parts = job.parts();
        long from = plan.now + 1;
        for (int i = 0; parts.size() > 1 && i < parts.size(); i++) {
            HoleSweep.Opening alone = opening(parts.get(i), from);
            from = alone == null ? Long.MAX_VALUE : alone.start();
        }
        boolean reserved = false;
        for (Ticket part : parts) {
            HoleSweep.Opening opening = opening(part, from);
            if (opening != null) {
                close(opening, part);
                reserved = true;
            }
        }
        return reserved;
    }

    private void close(HoleSweep.Opening opening, Ticket part) {
        plan.close(
                opening.nodes(),
                opening.holes(),
                opening.start() / step * step - 1,
                roundUp(opening.start() + part.estimate()));
    }

    private long roundUp(long time) {
        return (time + step - 1) / step * step;
    }

    private HoleSweep.@Nullable Opening opening(Ticket part, long from) {
        TaskRequest request = starter.requestOf(part);
        return request == null
                ? openingByMatcher(part, from)
                : new HoleSweep(plan, request, table.allowed(part), part.estimate())
                        .earliest(
                                from, starter.choice, part.membership().queue().leastLoaded());
    }

    private HoleSweep.@Nullable Opening openingByMatcher(Ticket part, long from) {
        long[] starts = LongStream.concat(
                        plan.holes.stream().mapToLong(Hole::from),
                        queue.running.all().stream().mapToLong(Ticket::heldUntil))
                .map(time -> Math.max(time, from))
                .filter(time -> time <= plan.horizon)
                .sorted()
                .distinct()
                .toArray();
        for (long start : starts) {
            Optional<Allocation> fit = queue.placer.matchAt(part, start, plan.usable(start, part.estimate()));
            if (fit.isPresent()) {
                return new HoleSweep.Opening(
                        start, new Footprint(fit.get(), table.machine).nodes(), List.copyOf(plan.holes));
            }
        }
        return null;
    }
}
