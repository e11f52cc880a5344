package dev.allot.graph.index;

import java.util.Arrays;

/** The nodes of a topology, numbered in pre-order, so that those of any subtree are a range of numbers. Immutable. */
public final class NodeIndex {
    /** A larger node is no ordinary host, and a bit for each of its positions would cost more than it saves. */
    private static final int MAX_POSITIONS_IN_A_NODE = 4096;

    private final int[] positions;
    private final int[] before;
    private final boolean selfContained;

    /** -1 unless all have the same. */
    private final int commonType;

    NodeIndex(Topology topology) {
        before = new int[topology.count() + 1];
        int[] found = new int[16];
        int count = 0;
        boolean contained = true;
        for (int position = Topology.ROOT; position < topology.count(); ) {
            int next = topology.hasNodeBeneath(position) ? position + 1 : topology.end(position);
            if (topology.isNode(position)) {
                found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
                found[count++] = position;
                contained &= isSelfContained(topology, position);
            }
            Arrays.fill(before, position + 1, next + 1, count);
            position = next;
        }
        positions = Arrays.copyOf(found, count);
        selfContained = contained;
        int type = count == 0 ? -1 : topology.type(positions[0]);
        for (int position : positions) {
            type = topology.type(position) == type ? type : -1;
        }
        commonType = type;
    }

    private static boolean isSelfContained(Topology topology, int node) {
        boolean contained = !topology.hasNodeBeneath(node) && topology.end(node) - node <= MAX_POSITIONS_IN_A_NODE;
        for (int position = node; !topology.isTree() && contained && position < topology.end(node); position++) {
            contained = topology.nextTwin(position) == position;
        }
        return contained;
    }

    public int count() {
        return positions.length;
    }

    public boolean areAllOf(int type) {
        return type >= 0 && type == commonType;
    }

    public int position(int number) {
        return positions[number];
    }

    /** Returns how many nodes come before a position, or before the end: for a node, its number. */
    public int before(int position) {
        return before[position];
    }

    /** Returns the number of the node that a position is, or lies in. Nodes must be self-contained. */
    public int around(int position) {
        return before[position + 1] - 1;
    }

    /** Returns whether every node is of an ordinary size, has no node in it, and has one route to all its parts. */
    public boolean areSelfContained() {
        return selfContained;
    }
}
