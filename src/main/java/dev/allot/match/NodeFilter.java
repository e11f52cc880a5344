package dev.allot.match;

import dev.allot.jobspec.constraint.Constraint;
import java.util.BitSet;

/** The nodes that a constraint allows, as one set in which each subtree's nodes are a range. */
final class NodeFilter {
    private static final int[] UNUSED = {};

    private final Constraint constraint;
    private final BitSet allowed;
    private final int[] nodesBefore;
    final boolean allowsAll;

    NodeFilter(Machine machine, Constraint constraint) {
        this.constraint = constraint;
        allowsAll = constraint.isAlways();
        allowed = allowsAll ? new BitSet(0) : constraint.select(machine.directory());
        nodesBefore = allowsAll ? UNUSED : machine.nodesBefore();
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
