package dev.allot.sim.metrics;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a machine's nodes have in them, and the levels above them. Immutable. */
public final class Anatomy {
    /** The types of which {@link NodeUse} keeps account. */
    static final List<String> PARTS = List.of("core", "gpu", "memory");

    /** By vertex: the number of a node, counted from 1. */
    final int[] nodeNumbers;

    /** By node number and part. */
    final long[] parts;

    /** By vertex: whether it is of the type {@code node}, and not a storage node. */
    final BitSet plainNodes = new BitSet();

    private final List<String> levels;

    public Anatomy(ResourceGraph graph) {
        Topology topology = new Topology(graph, ResourceGraph.CONTAINMENT, Set.of());
        nodeNumbers = new int[graph.vertexLimit()];
        int[] partTypes = PARTS.stream().mapToInt(graph::typeNamed).toArray();
        long[] found = new long[PARTS.size() * 16];
        int nodes = 0;
        Set<String> above = new LinkedHashSet<>();
        for (int position = Topology.ROOT; position < topology.count(); ) {
            int vertex = topology.vertex(position);
            boolean isFirstRoute = topology.positionOf(vertex) == position;
            if (isFirstRoute && topology.isNode(position)) {
                nodeNumbers[vertex] = ++nodes;
                plainNodes.set(vertex, graph.type(vertex).equals("node"));
                found = (nodes + 1) * PARTS.size() <= found.length ? found : Arrays.copyOf(found, 2 * found.length);
                for (int part = 0; part < partTypes.length; part++) {
                    found[nodes * PARTS.size() + part] = topology.totals().beneath(position, partTypes[part]);
                }
            } else if (position != Topology.ROOT && topology.hasNodeBeneath(position)) {
                above.add(graph.type(vertex));
            }
            position = topology.hasNodeBeneath(position) ? position + 1 : topology.end(position);
        }
        parts = found;
        levels = List.copyOf(above);
    }

    /** Returns the first vertex that contains another, or -1. */
    public static int parentOf(ResourceGraph graph, int vertex) {
        for (int i = 0; i < graph.parentCount(vertex); i++) {
            if (graph.edgeSubsystem(graph.parentEdge(vertex, i)).equals(ResourceGraph.CONTAINMENT)) {
                return graph.edgeSource(graph.parentEdge(vertex, i));
            }
        }
        return -1;
    }

    /** Returns the types of the vertices between the root and the nodes, outermost first. */
    public List<String> levels() {
        return levels;
    }
}
