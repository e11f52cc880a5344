package dev.allot.match.when;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The supplies of one sweep, by when each next changes. Neighbours with one history become one. */
final class Supplies {
    private final Calendar calendar;
    private final long duration;
    private final Queue<Supply> byChange = new PriorityQueue<>(64, ByChange.INSTANCE);
    private @Nullable Supply last;

    Supplies(Calendar calendar, long duration) {
        this.calendar = calendar;
        this.duration = duration;
    }

    /** Feeds an inlet with {@code weight} for each time that a node gives a share. */
    void addNode(Gate.Inlet outlet, long weight, NodeShare share, int node, int number, NodeSheets sheets) {
        NodeLayout layout = sheets.layout(number);
        NodeGauge gauge = share.gauge(layout);
        if (gauge.most() == 0) {
            return;
        }
        long[] sheet = sheets.sheet(number, layout);
        boolean allOnSheet = !calendar.hasHoldsBeneath(node) && calendar.timeline(node) == null;
        if (allOnSheet
                && last instanceof Supply.OfNode like
                && like.sheet == sheet
                && like.gauge.equals(gauge)
                && like.outlet.equals(outlet)) {
            like.absorb(weight);
        } else {
            Supply supply = new Supply.OfNode(outlet, weight, calendar, node, gauge, sheet, duration);
            moveTo(supply, calendar.now());
            last = allOnSheet ? supply : null;
        }
    }

    /** Feeds an inlet with {@code weight} for all that a vertex's own load leaves of a limit, or once if anything. */
    void addVertex(Gate.Inlet outlet, long weight, int position, long limit, boolean allOrNothing) {
        long[] steps = calendar.timeline(position);
        if (steps == null) {
            outlet.add(allOrNothing ? weight : weight * limit);
        } else if (last instanceof Supply.OfVertex like
                && like.steps == steps
                && like.limit == limit
                && like.allOrNothing == allOrNothing
                && like.outlet.equals(outlet)) {
            like.absorb(weight);
        } else {
            last = new Supply.OfVertex(outlet, weight, steps, limit, allOrNothing, duration);
            moveTo(last, calendar.now());
        }
    }

    /** Returns the next start at which some supply may change, or {@link Sheet#NEVER}. */
    long nextChange() {
        return byChange.isEmpty() ? Sheet.NEVER : byChange.element().until;
    }

    void moveTo(long start) {
        while (nextChange() <= start) {
            moveTo(byChange.remove(), start);
        }
    }

    private void moveTo(Supply supply, long start) {
        supply.moveTo(start);
        if (supply.until != Sheet.NEVER) {
            byChange.add(supply);
        }
    }

    private enum ByChange implements Comparator<Supply> {
        INSTANCE;

        @Override
        public int compare(Supply a, Supply b) {
            return Long.compare(a.until, b.until);
        }
    }
}
