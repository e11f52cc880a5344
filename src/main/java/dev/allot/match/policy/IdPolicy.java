package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;

/** Ranks by vertex id, lowest or highest first, and if node-centric by the id of the enclosing node before that. */
record IdPolicy(
        String name,
        boolean high,
        boolean nodeCentric,
        boolean holdsWholeNodes,
        boolean stopsAtFirstFit,
        boolean ranksByRuns)
        implements MatchPolicy {

    // The scale and the offsets are Fluxion's: slots compare by sums, so other numbers would choose differently.
    private static final long NODE_SCALE = 10_000;
    private static final long MAX_ID = 1L << 32;

    @Override
    public long score(ResourceGraph graph, int vertex, int node) {
        long score = offsetId(graph, vertex);
        if (nodeCentric && node >= 0 && graph.type(node).equals("node")) {
            score += offsetId(graph, node) * NODE_SCALE + Math.abs(graph.uniqId(node) % NODE_SCALE - 1);
        }
        return high ? -score : score;
    }

    private static long offsetId(ResourceGraph graph, int vertex) {
        return Math.max(-1, Math.min(graph.id(vertex), MAX_ID)) + 2;
    }
}
