package dev.allot.calendar;

import dev.allot.graph.index.Topology;
import dev.allot.notation.Durations;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The holds that have no place on a node's sheet, each on a sheet of its vertex's own: those outside nodes, and shared ones.
 *
 * <p>The idea: a hold is written on its top position only. Whoever descends the tree meets the exclusive holds above a
 * position on the way; the holds beneath are counted for each subtree, so that an untouched one is cleared at a glance. A
 * hold on a vertex with several parents is written on each of its positions.
 */
final class VertexLoads {
    private final Topology topology;

    /** By position; null for an idle one. */
    private final @Nullable Sheet[] sheets;

    // By row.
    private final int[] holdsBeneath;
    private final int[] shadowedHoldsBeneath;

    /** By position, what a cap keeps from the jobs. It is a load without end. */
    private final Map<Integer, Booking> withheld = new TreeMap<>();

    private int sharedHolds;

    VertexLoads(Topology topology) {
        this.topology = topology;
        sheets = new Sheet[topology.count()];
        holdsBeneath = new int[topology.rowCount()];
        shadowedHoldsBeneath = new int[topology.rowCount()];
    }

    Sheet sheet(int position) {
        Sheet sheet = sheets[position];
        return sheet == null ? Sheet.IDLE : sheet;
    }

    boolean hasSharedHolds() {
        return sharedHolds > 0;
    }

    boolean hasHoldsBeneath(int position) {
        int row = topology.row(position);
        return row >= 0 && holdsBeneath[row] > 0;
    }

    boolean hasShadowedHoldsBeneath(int position) {
        int row = topology.row(position);
        return row >= 0 && shadowedHoldsBeneath[row] > 0;
    }

    /** Enters a booking (+1) or takes it out (-1). Items with one history and one load share the result. */
    void write(Booking booking, long now, int sign) {
        Holding holding = booking.runs();
        Sheet before = Sheet.IDLE;
        Sheet after = Sheet.IDLE;
        long lastLoad = -1;
        for (int item = 0; item < holding.size(); item++) {
            if (holding.isCovered(item) || NodeRows.isOnSheet(holding, item)) {
                continue;
            }
            int position = holding.position(item);
            Use use = holding.use(item);
            sharedHolds += use == Use.SHARED ? sign : 0;
            long load = use.isWhole() ? Sheet.WHOLE : use == Use.AMOUNT ? holding.amount(item) : 1;
            if (load != lastLoad || sheet(position).stamp != before.stamp) {
                before = sheet(position);
                after = before.after(edit(booking, load, now, sign));
                lastLoad = load;
            }
            set(position, after, sign);
            if (!topology.isTree()) {
                Sheet.Edit edit = edit(booking, load, now, sign);
                topology.forEachMirror(
                        position, use.isWhole(), twin -> set(twin, sheet(twin).after(edit), sign));
            }
        }
    }

    /** Returns what was withheld before. */
    long withhold(int pool, long amount, long now) {
        Booking before = withheld.remove(pool);
        if (before != null) {
            write(before, now, -1);
        }
        if (amount > 0) {
            Holding.Builder items = new Holding.Builder(topology);
            items.add(pool, Use.AMOUNT, amount);
            Booking load = new Booking(0, items.build(), now, Durations.END_OF_TIME);
            withheld.put(pool, load);
            write(load, now, 1);
        }
        return before == null ? 0 : before.runs().amount(0);
    }

    IntStream capped() {
        return withheld.keySet().stream().mapToInt(Integer::intValue);
    }

    private static Sheet.Edit edit(Booking booking, long load, long now, int sign) {
        return new Sheet.Edit(new long[] {load}, 0, now, booking.start(), booking.end(), sign);
    }

    private void set(int position, Sheet sheet, int sign) {
        sheets[position] = sheet;
        boolean shadowed = true;
        for (int at = position; at != Topology.TOP; at = topology.parent(at)) {
            shadowed &= !topology.isSparedRoot(at);
            int row = topology.row(topology.parent(at));
            holdsBeneath[row] += sign;
            shadowedHoldsBeneath[row] += shadowed ? sign : 0;
        }
    }
}
