package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;

/** Slurm's order: the nodes of the lowest property {@code weight} first, and then in graph order. */
record WeightPolicy() implements MatchPolicy {
    private static final long HEAVIEST = (1 << 18) - 1;
    private static final int VERTEX_BITS = 27;

    @Override
    public String name() {
        return "slurm";
    }

    @Override
    public long score(ResourceGraph graph, int vertex, int node) {
        long weight = Inventory.number(graph.properties(node < 0 ? vertex : node), Inventory.WEIGHT, 1);
        return (Math.min(weight, HEAVIEST) << VERTEX_BITS) + vertex;
    }
}
