package dev.allot.match.policy;

import dev.allot.graph.ResourceGraph;

/** Prefers the lowest {@code perf_class} property, so that a job's nodes run at like speeds. */
final class VariationPolicy implements MatchPolicy {
    private static final int UNCLASSED = 9999;

    @Override
    public String name() {
        return "variation";
    }

    @Override
    public long score(ResourceGraph graph, int vertex, int node) {
        String text = graph.properties(vertex).get("perf_class");
        if (text == null) {
            return UNCLASSED;
        }
        try {
            int perfClass = Integer.parseInt(text.strip());
            return perfClass < 0 ? UNCLASSED : Math.min(perfClass, UNCLASSED);
        } catch (NumberFormatException notAClass) {
            return UNCLASSED;
        }
    }
}
