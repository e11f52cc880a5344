package dev.allot.graph.index;

import dev.allot.notation.InputException;

/** How much of each type lies strictly beneath each position: the sum of the vertices' sizes. */
public final class SubtreeTotals {
    private static final long MAX_CELLS = 200_000_000;

    private final Topology topology;
    private final int types;
    private final long[] all;
    private final long[] shadowed;
    private final long[] childTypeMasks;

    SubtreeTotals(Topology topology) {
        this.topology = topology;
        types = topology.graph().typeCount();
        if ((long) topology.rowCount() * types > MAX_CELLS) {
            throw new InputException("the graph has too many resource types (" + types + ") for its size");
        }
        all = new long[topology.rowCount() * types];
        shadowed = new long[all.length];
        childTypeMasks = new long[topology.rowCount()];
        try {
            for (int position = topology.count() - 1; position > Topology.TOP; position--) {
                int parentRow = topology.row(topology.parent(position));
                childTypeMasks[parentRow] |= 1L << topology.type(position);
                addToParent(all, position, parentRow);
                if (!topology.isSparedRoot(position)) {
                    addToParent(shadowed, position, parentRow);
                }
            }
        } catch (ArithmeticException overflow) {
            throw new InputException("the sizes of one resource type add up to more than 2^63");
        }
    }

    private void addToParent(long[] sums, int position, int parentRow) {
        int to = parentRow * types;
        int own = to + topology.type(position);
        sums[own] = Math.addExact(sums[own], topology.size(position));
        int row = topology.row(position);
        for (int type = 0; row >= 0 && type < types; type++) {
            sums[to + type] = Math.addExact(sums[to + type], sums[row * types + type]);
        }
    }

    /** Returns the amount beneath a position; 0 for the unknown type, -1. */
    public long beneath(int position, int type) {
        int row = topology.row(position);
        return row < 0 || type < 0 ? 0 : all[row * types + type];
    }

    /** Returns the amount that an exclusive hold on a position holds beneath it: all but what is spared. */
    public long shadowedBy(int position, int type) {
        int row = topology.row(position);
        return row < 0 || type < 0 ? 0 : shadowed[row * types + type];
    }

    /** Returns whether a child of the position has the type. */
    public boolean hasChildOfType(int position, int type) {
        int row = topology.row(position);
        if (row < 0 || type < 0 || (childTypeMasks[row] & (1L << type)) == 0) {
            return false;
        }
        if (types <= Long.SIZE) {
            return true;
        }
        // Types share the mask's bits, so a set bit is only a hint.
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            if (topology.type(child) == type) {
                return true;
            }
        }
        return false;
    }
}
