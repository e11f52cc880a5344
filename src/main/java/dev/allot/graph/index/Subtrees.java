package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;

/** Takes parts out of a graph that no scheduler has indexed yet. */
public final class Subtrees {
    private Subtrees() {}

    /** Returns a graph without these vertices and what only they contain. The others keep their numbers. */
    public static ResourceGraph without(ResourceGraph graph, int[] vertices) {
        if (vertices.length == 0) {
            return graph;
        }
        Topology topology = new Topology(graph, ResourceGraph.CONTAINMENT, Set.of());
        BitSet tops = new BitSet();
        Arrays.stream(vertices)
                .map(topology::positionOf)
                .filter(position -> position > Topology.ROOT)
                .forEach(tops::set);
        return graph.without(topology.verticesOnlyWithin(tops));
    }
}
