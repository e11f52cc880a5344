package dev.allot.match.order;

import dev.allot.calendar.ChangeLog;
import dev.allot.graph.index.Topology;
import java.util.Arrays;

/**
 * The subtrees that have nothing for an entry at present, as bits that line up with each family's {@link Siblings}.
 * A subtree is closed for what lies within it, so freeing anything reopens just the path above it.
 */
public final class ClosedChildren extends Memo {
    private final Topology topology;
    private final Steering steering;
    private long[] closed = new long[16];
    private int lastOpened = -1;

    ClosedChildren(Topology topology, ChangeLog log, Steering steering) {
        super(log, false);
        this.topology = topology;
        this.steering = steering;
    }

    /** Returns the bits, which reach to the end of this family's. A later call may return another array. */
    public long[] bitsFor(Siblings family) {
        int needed = family.firstWord + family.words;
        if (needed > closed.length) {
            closed = Arrays.copyOf(closed, needed * 2);
        }
        return closed;
    }

    public void close(Siblings family, long cursor) {
        lastOpened = -1;
        int number = (int) cursor;
        closed[family.firstWord + (number >>> 6)] |= 1L << number;
    }

    @Override
    void changed(int position, int length) {
        int changes = steering.familyIfMet(topology.parent(position)) == null ? 1 : length;
        for (int i = 0; i < changes; i++) {
            reopen(position + i);
        }
    }

    private void reopen(int position) {
        if (topology.hasNodeWithin(position) && !topology.isNode(position)) {
            // Under a node-exclusive policy, a hold above the nodes closes them to entries that pass over it.
            forget();
        }
        // A job's cores come in runs with one parent, whose path is already open.
        int stop = topology.parent(position) == lastOpened ? lastOpened : Topology.TOP;
        lastOpened = topology.parent(position);
        for (int at = position; at != stop; at = topology.parent(at)) {
            Siblings family = steering.familyIfMet(topology.parent(at));
            if (family != null && family.firstWord + family.words <= closed.length) {
                int number = steering.numberOf(at);
                closed[family.firstWord + (number >>> 6)] &= ~(1L << number);
            }
        }
    }

    @Override
    void forget() {
        Arrays.fill(closed, 0);
    }
}
