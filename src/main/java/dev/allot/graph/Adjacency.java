package dev.allot.graph;

import java.util.BitSet;

/** The edges between present vertices, grouped by one of their ends and in the order they were added. Immutable. */
final class Adjacency {
    /** The edges of vertex v are at {@code starts[v]} up to {@code starts[v + 1]} in {@link #grouped}. */
    private final int[] starts;

    private final int[] grouped;

    /** Groups the edges by source if {@code outgoing}, else by target, with a counting sort. */
    Adjacency(EdgeTable edges, int vertexLimit, BitSet removed, boolean outgoing) {
        starts = new int[vertexLimit + 1];
        boolean whole = removed.isEmpty();
        for (int e = 0; e < edges.count(); e++) {
            if (whole || survives(edges, e, removed)) {
                starts[outgoing ? edges.source(e) : edges.target(e)]++;
            }
        }
        for (int v = 0; v < vertexLimit; v++) {
            starts[v + 1] += starts[v];
        }
        grouped = new int[starts[vertexLimit]];
        for (int e = edges.count() - 1; e >= 0; e--) {
            if (whole || survives(edges, e, removed)) {
                grouped[--starts[outgoing ? edges.source(e) : edges.target(e)]] = e;
            }
        }
    }

    static boolean survives(EdgeTable edges, int e, BitSet removed) {
        return !removed.get(edges.source(e)) && !removed.get(edges.target(e));
    }

    int edgeCount() {
        return grouped.length;
    }

    int degree(int v) {
        return starts[v + 1] - starts[v];
    }

    int edge(int v, int i) {
        return grouped[starts[v] + i];
    }
}
