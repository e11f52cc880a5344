package dev.allot.sim.metrics;

import dev.allot.graph.ResourceGraph;
import java.util.BitSet;
import java.util.List;

/** How much of some types is down, or lies beneath a vertex that is. A vertex goes with its first parent. */
public final class Outages {
    private final ResourceGraph graph;
    private final List<String> types;
    private final BitSet down = new BitSet();
    private final BitSet cutOff = new BitSet();

    /** Starts with every vertex up. */
    public Outages(ResourceGraph graph, List<String> types) {
        this.graph = graph;
        this.types = types;
    }

    /** Marks a vertex, and returns how much more of each type is then usable. */
    public long[] mark(int vertex, boolean up) {
        down.set(vertex, !up);
        long[] gained = new long[types.size()];
        int parent = parentOf(vertex);
        spread(vertex, parent >= 0 && cutOff.get(parent), gained);
        return gained;
    }

    private void spread(int vertex, boolean fromAbove, long[] gained) {
        boolean isCutOff = fromAbove || down.get(vertex);
        if (isCutOff == cutOff.get(vertex)) {
            return;
        }
        cutOff.set(vertex, isCutOff);
        int type = types.indexOf(graph.type(vertex));
        if (type >= 0) {
            gained[type] += isCutOff ? -graph.size(vertex) : graph.size(vertex);
        }
        for (int i = 0; i < graph.childCount(vertex); i++) {
            int child = graph.edgeTarget(graph.childEdge(vertex, i));
            if (parentOf(child) == vertex) {
                spread(child, isCutOff, gained);
            }
        }
    }

    private int parentOf(int vertex) {
        for (int i = 0; i < graph.parentCount(vertex); i++) {
            if (graph.edgeSubsystem(graph.parentEdge(vertex, i)).equals(ResourceGraph.CONTAINMENT)) {
                return graph.edgeSource(graph.parentEdge(vertex, i));
            }
        }
        return -1;
    }
}
