package dev.allot.match.when;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Plan;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.match.need.NodeFilter;
import dev.allot.notation.Durations;

/**
 * A shortcut for {@link StartTimes} on a plan with few closures, which tests 64 nodes at once.
 *
 * <p>The idea: take a share of which a node gives all that it can or nothing, and a calendar without reservations. A node then
 * gives from its opening on, wherever it is not closed. So the {@link Openings} are counted through a mask, and no sheet is read.
 * The invariant: until the first closure in the window ends, a later start can only find more nodes closed.
 */
public final class MaskedOpenings implements NodeStarts {
    private final Plan plan;
    private final Runs runs;
    private final Gauges<?> gauges;
    private final Openings openings;
    private final NodeFilter allowed;
    private final long total;
    private final int nodes;
    private final long duration;

    // The start last looked at, the nodes that are closed in its window, and the first start that may find more.
    private long time;
    private final long[] closed;
    private long nextChange;

    /** Looks for so much in all from at least so many nodes. */
    public MaskedOpenings(
            Plan plan, Gauges<?> gauges, Openings openings, NodeFilter allowed, long total, int nodes, long duration) {
        this.plan = plan;
        this.gauges = gauges;
        this.openings = openings;
        this.allowed = allowed;
        this.total = total;
        this.nodes = nodes;
        this.duration = duration;
        runs = plan.calendar().runs();
        closed = Bits.none(runs.count());
    }

    @Override
    public long firstFrom(long start, long until) {
        Openings.Order order = openings.order(gauges);
        long last = Math.min(until, Durations.END_OF_TIME - 1);
        long known = Long.MIN_VALUE;
        for (time = Math.max(Math.max(start, time), order.firstWith(nodes)); time <= last; time = nextChange) {
            if (known == Long.MIN_VALUE) {
                allowed.fillWithForbidden(closed);
            }
            long reopens = plan.closedIn(time, time + duration, known, closed);
            long enough = firstWithEnough(order, reopens);
            if (enough <= time) {
                nextChange = Math.min(reopens, order.firstAfter(time));
                return time;
            }
            nextChange = Math.min(enough, reopens);
            known = enough < reopens ? time + duration : Long.MIN_VALUE;
        }
        nextChange = time;
        return Sheet.NEVER;
    }

    /** Returns when enough of the nodes that are not closed have opened, if that is before a time. */
    private long firstWithEnough(Openings.Order order, long before) {
        long missing = total;
        int nodesMissing = nodes;
        int kind = -1;
        long each = 0;
        for (int index = 0; order.time(index) < before; index++) {
            int first = order.first(index);
            int end = order.end(index);
            int open = end - first - Bits.count(closed, first, end);
            if (open > 0) {
                each = runs.kind(first).id == kind
                        ? each
                        : gauges.gauge(runs.kind(first)).most();
                kind = runs.kind(first).id;
                missing -= open * each;
                nodesMissing -= open;
                if (missing <= 0 && nodesMissing <= 0) {
                    return order.time(index);
                }
            }
        }
        return Sheet.NEVER;
    }

    @Override
    public long nextChange() {
        return nextChange;
    }

    @Override
    public void forEachGiver(Givers givers) {
        long[] giving = openings.order(gauges).nodesBy(time, runs.count());
        for (int word = 0; word < giving.length; word++) {
            giving[word] &= ~closed[word];
        }
        int count = runs.count();
        for (int first = Bits.next(giving, 0, count); first < count; ) {
            int endOfKind = runs.endOfKind(first);
            long each = gauges.gauge(runs.kind(first)).most();
            while (first < endOfKind) {
                int end = Bits.nextClear(giving, first, endOfKind);
                givers.give(first, end, each);
                first = Bits.next(giving, end, count);
            }
        }
    }
}
