package dev.allot.calendar;

import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.List;

/**
 * How much of each type is held beneath each position at present, by which a search passes over whole subtrees.
 *
 * <p>The idea: a booking is counted only once someone looks. Where counts place the jobs, most have ended by then.
 */
final class HeldNow {
    private final Topology topology;
    private final int types;

    /** By row and type. */
    private final long[] amounts;

    private final ChangeLog changes;
    private final List<Booking> uncounted = new ArrayList<>();

    HeldNow(Topology topology, ChangeLog changes) {
        this.topology = topology;
        this.changes = changes;
        types = topology.graph().typeCount();
        amounts = new long[topology.rowCount() * types];
    }

    void add(Booking booking) {
        booking.uncountedAt = uncounted.size();
        uncounted.add(booking);
    }

    void remove(Booking booking) {
        if (booking.uncountedAt < 0) {
            count(booking.runs(), -1);
            return;
        }
        Booking last = uncounted.remove(uncounted.size() - 1);
        if (booking.uncountedAt < uncounted.size()) {
            last.uncountedAt = booking.uncountedAt;
            uncounted.set(last.uncountedAt, last);
        }
    }

    /** Brings the amounts and the log of changes up to date. */
    void catchUp() {
        for (int i = 0; i < uncounted.size(); i++) {
            uncounted.get(i).uncountedAt = -1;
            count(uncounted.get(i).runs(), 1);
        }
        uncounted.clear();
    }

    long free(int position, int type) {
        long total = topology.totals().beneath(position, type);
        return total == 0 ? 0 : total - amounts[topology.row(position) * types + type];
    }

    /** A holding begins (+1) or ceases (-1) to be held. */
    private void count(Holding holding, int sign) {
        long amount = 0;
        for (int item = 0; item < holding.size(); item++) {
            if (holding.isCovered(item)) {
                continue;
            }
            int position = holding.position(item);
            Use use = holding.use(item);
            changes.add(position, holding.length(item), sign < 0);
            if (!topology.isTree()) {
                // Routes would count one vertex twice, so the free amounts stay at their totals.
                topology.forEachMirror(position, use.isWhole(), twin -> changes.add(twin, 1, sign < 0));
            } else if (use != Use.SHARED) {
                amount += holding.amount(item);
                if (isLikeNext(holding, item)) {
                    continue;
                }
                addAbove(position, topology.type(position), sign * amount);
                amount = 0;
                for (int type = 0; use.isWhole() && topology.row(position) >= 0 && type < types; type++) {
                    addAbove(position, type, sign * topology.totals().shadowedBy(position, type));
                }
            }
        }
    }

    /** Sibling leaves of one type are counted on their ancestors all at once. */
    private boolean isLikeNext(Holding holding, int item) {
        if (item + 1 == holding.size()) {
            return false;
        }
        int position = holding.position(item);
        int next = holding.position(item + 1);
        return topology.parent(next) == topology.parent(position)
                && topology.type(next) == topology.type(position)
                && topology.row(next) < 0
                && topology.row(position) < 0
                && holding.use(item + 1) == holding.use(item)
                && !holding.isCovered(item + 1);
    }

    private void addAbove(int position, int type, long amount) {
        for (int at = topology.parent(position); amount != 0 && at >= 0; at = topology.parent(at)) {
            amounts[topology.row(at) * types + type] += amount;
        }
    }
}
