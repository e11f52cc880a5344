package dev.allot.sim.metrics;

import dev.allot.engine.Grant;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import java.util.BitSet;

/**
 * Follows what is lost: held by no job, and down or beneath a vertex that is. A job keeps what goes down under it, and
 * that is lost only when the job ends. A vertex goes with its first parent.
 */
public final class Outages {
    private final ResourceGraph graph;
    private final Listener listener;
    private final BitSet down = new BitSet();
    private final BitSet cutOff = new BitSet();
    private final long[] held;

    public interface Listener {
        /** So much more of a vertex is lost, or less if negative. {@code node} is the one around it, or -1. */
        void lost(long time, int vertex, int node, long amount);
    }

    /** Starts at time 0, with the graph's own vertices that are down. */
    public Outages(ResourceGraph graph, Listener listener) {
        this.graph = graph;
        this.listener = listener;
        held = new long[graph.vertexLimit()];
        for (int vertex = 0; vertex < graph.vertexLimit(); vertex++) {
            if (graph.isPresent(vertex) && !graph.isUp(vertex)) {
                mark(0, vertex, false);
            }
        }
    }

    public void mark(long time, int vertex, boolean up) {
        down.set(vertex, !up);
        int parent = parentOf(vertex);
        spread(time, vertex, parent >= 0 && cutOff.get(parent));
    }

    /** A job starts (+1) or ends (-1). */
    public void change(long time, Grant grant, int sign) {
        grant.amountsByVertex().forEach((vertex, amount) -> {
            held[vertex] += sign * amount;
            if (cutOff.get(vertex)) {
                listener.lost(time, vertex, nodeAround(vertex), -sign * amount);
            }
        });
    }

    private void spread(long time, int vertex, boolean fromAbove) {
        boolean isCutOff = fromAbove || down.get(vertex);
        if (isCutOff == cutOff.get(vertex)) {
            return;
        }
        cutOff.set(vertex, isCutOff);
        listener.lost(time, vertex, nodeAround(vertex), (isCutOff ? 1 : -1) * (graph.size(vertex) - held[vertex]));
        for (int i = 0; i < graph.childCount(vertex); i++) {
            int child = graph.edgeTarget(graph.childEdge(vertex, i));
            if (parentOf(child) == vertex) {
                spread(time, child, isCutOff);
            }
        }
    }

    private int nodeAround(int vertex) {
        int at = vertex;
        while (at >= 0 && !Topology.isNodeType(graph.type(at))) {
            at = parentOf(at);
        }
        return at;
    }

    private int parentOf(int vertex) {
        return Inventory.parentOf(graph, vertex);
    }
}
