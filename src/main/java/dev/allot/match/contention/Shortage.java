package dev.allot.match.contention;

import dev.allot.calendar.Sheet;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import java.util.BitSet;

/** Proves by counting that competing entries cannot all be granted, so that no search need be made. */
final class Shortage {
    /** The vertices with several routes that the supply of one type has counted. */
    private final BitSet counted = new BitSet(0);

    private final Availability availability;
    private final Counts counts;
    private final ScoreOrders orders;
    private final int scope;
    private final Topology topology;

    Shortage(Availability availability, Counts counts, ScoreOrders orders, int scope) {
        this.availability = availability;
        this.counts = counts;
        this.orders = orders;
        this.scope = scope;
        topology = availability.topology();
    }

    boolean rulesOut(Need[] needs) {
        BitSet types = new BitSet();
        for (Need need : needs) {
            types.or(need.footprint);
        }
        for (int type = types.nextSetBit(0); type >= 0; type = types.nextSetBit(type + 1)) {
            long demand = demand(needs, type);
            counted.clear();
            if (demand > 0 && supply(scope, type, false, demand) < demand) {
                return true;
            }
            if (topology.facts().of(type).isAlwaysPool() && needsMorePoolsThanExist(needs, type)) {
                return true;
            }
        }
        return false;
    }

    /** Pools that are taken whole can run out while their sizes still add up to enough. */
    private boolean needsMorePoolsThanExist(Need[] needs, int type) {
        int[] pools = orders.of(scope, type);
        long largest = 1;
        for (int pool : pools) {
            largest = Math.max(largest, topology.size(pool));
        }
        return wholePools(needs, type, largest) > pools.length;
    }

    private long wholePools(Need[] needs, int type, long largest) {
        long sum = 0;
        for (Need need : needs) {
            long count = counts.least(need);
            long each = Amounts.UNLIMITED;
            for (Group group : need.groups()) {
                each = Math.min(each, wholePools(group.needs, type, largest));
            }
            if (need instanceof VertexNeed entry) {
                boolean takesWhole = entry.type == type && entry.use(true).isWhole();
                sum = Amounts.plus(sum, takesWhole ? Amounts.divideUp(entry.leastSize(count), largest) : 0);
                count = entry.leastVertices(count);
            }
            sum = Amounts.plus(sum, Amounts.times(count, each));
        }
        return sum;
    }

    private long demand(Need[] needs, int type) {
        long sum = 0;
        for (Need need : needs) {
            sum = Amounts.plus(sum, demand(need, type));
        }
        return sum;
    }

    private long demand(Need need, int type) {
        long count = counts.least(need);
        long each = Amounts.UNLIMITED;
        for (Group group : need.groups()) {
            each = Math.min(each, demand(group.needs, type));
        }
        if (!(need instanceof VertexNeed entry)) {
            return Amounts.times(count, each);
        }
        if (entry.use(false).isWhole() && entry.use(true).isWhole() && topology.isTree()) {
            each = Math.max(each, leastShadowed(entry, type));
        }
        long own = entry.type == type && entry.needsItsVerticesFree() ? entry.leastSize(count) : 0;
        return Amounts.plus(own, Amounts.times(entry.leastVertices(count), each));
    }

    private boolean isFirstRouteTo(int position) {
        if (topology.nextTwin(position) == position) {
            return true;
        }
        boolean first = !counted.get(topology.vertex(position));
        counted.set(topology.vertex(position));
        return first;
    }

    private long leastShadowed(VertexNeed entry, int type) {
        long least = entry.footprint.get(type) ? Amounts.UNLIMITED : 0;
        for (int position : orders.of(scope, entry.type)) {
            least = Math.min(least, topology.totals().shadowedBy(position, type));
            if (least == 0) {
                break;
            }
        }
        return least;
    }

    /**
     * Returns what is free beneath a position, counting no further than {@code enough}. Parts that are down count
     * unless they take nodes with them, as they do in what an exclusive entry shadows.
     */
    private long supply(int parent, int type, boolean heldAbove, long enough) {

        long sum = 0;
        for (int child = parent + 1; child < topology.end(parent) && sum < enough; child = topology.end(child)) {
            boolean leadsOn = topology.totals().beneath(child, type) > 0;
            if ((!leadsOn && topology.type(child) != type)
                    || (topology.hasNodeWithin(child)
                            && (availability.isDown(child) || availability.isForbidden(child)))) {
                continue;
            }
            long load = availability.peak(child);
            boolean held = load >= Sheet.WHOLE || (heldAbove && !topology.isSparedRoot(child));
            if (topology.type(child) == type && !held && isFirstRouteTo(child)) {
                sum += topology.size(child) - (topology.isPool(child) ? load : 0);
            }
            if (leadsOn && (!held || topology.facts().of(type).isSometimesSpared())) {
                sum += supply(child, type, held, enough - sum);
            }
        }
        return sum;
    }
}
