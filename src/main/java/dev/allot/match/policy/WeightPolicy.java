package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;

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
        String text = graph.properties(node < 0 ? vertex : node).get("weight");
        long weight = text != null && text.matches("[0-9]{1,15}") ? Long.parseLong(text) : 1;
        return (Math.min(weight, HEAVIEST) << VERTEX_BITS) + vertex;
    }
}
