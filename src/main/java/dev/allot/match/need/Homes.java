package dev.allot.match.need;

import dev.allot.graph.index.SubtreeTotals;
import dev.allot.graph.index.Topology;

/**
 * Where the instances of a slot may live. An instance takes all it holds from beneath one vertex, its home.
 *
 * <p>A zone is the outermost subtree whose instances cannot compete with any outside it before homes widen above the
 * nodes: a node for things inside nodes, the lowest vertex with all the types for things from node level up.
 */
public final class Homes {
    private final Topology topology;
    private final SubtreeTotals totals;
    private final int[] types;
    private final int[] childTypes;
    private final boolean insideNodes;

    /**
     * @param types the members' types, those of nested slots included
     * @param childTypes the types that must be children of the home; empty when levels may be skipped
     */
    Homes(Topology topology, int[] types, int[] childTypes) {
        this.topology = topology;
        this.types = types;
        this.childTypes = childTypes;
        totals = topology.totals();
        boolean allInside = true;
        for (int type : types) {
            allInside &= topology.facts().of(type).isAlwaysInsideNodes();
        }
        insideNodes = allInside;
    }

    /** Returns whether members are children of the home. The outermost such home is then filled first. */
    public boolean isExact() {
        return childTypes.length > 0;
    }

    public boolean areWithinNodes() {
        return insideNodes;
    }

    public boolean widensAcrossZones() {
        return !isExact() && !insideNodes && types.length == 1;
    }

    boolean covers(int position) {
        for (int type : types) {
            if (totals.beneath(position, type) == 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether the position is a home; {@code widened} admits those that span zones. */
    public boolean isHome(int position, boolean widened) {
        if (!covers(position)) {
            return false;
        }
        if (isExact()) {
            for (int type : childTypes) {
                if (!totals.hasChildOfType(position, type)) {
                    return false;
                }
            }
            return true;
        }
        if (topology.isWithinNode(position)) {
            return true;
        }
        return !insideNodes && ((widened && types.length == 1 && position != Topology.TOP) || isLowest(position));
    }

    public boolean isZone(int position) {
        return isHome(position, false);
    }

    private boolean isLowest(int position) {
        if (topology.hasGrandchildren(position)) {
            for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
                if (covers(child)) {
                    return false;
                }
            }
        }
        return true;
    }
}
