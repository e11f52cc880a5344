package dev.allot.match.state;

import dev.allot.jobspec.constraint.Constraint;
import java.util.BitSet;

/** The nodes that a constraint allows, as one set in which each subtree's nodes are a range. */
public final class NodeFilter {
    /** The filter of a request without a constraint. */
    static final NodeFilter ANY_NODE = new NodeFilter(Constraint.ALWAYS, new BitSet(0), new int[0]);

    private final Constraint constraint;
    private final BitSet allowed;
    private final int[] nodesBefore;
    final boolean allowsAll;

    NodeFilter(Constraint constraint, BitSet allowed, int[] nodesBefore) {
        this.constraint = constraint;
        this.allowed = allowed;
        this.nodesBefore = nodesBefore;
        allowsAll = constraint.isAlways();
    }

    boolean isFor(Constraint other) {
        return constraint == other;
    }

    boolean allows(int node) {
        return allowsAll || allowed.get(nodesBefore[node]);
    }

    /** Returns whether a node in a half-open range of positions is allowed. */
    boolean allowsAnyBetween(int from, int to) {
        int first = allowsAll ? 0 : allowed.nextSetBit(nodesBefore[from]);
        return allowsAll || (first >= 0 && first < nodesBefore[to]);
    }
}
