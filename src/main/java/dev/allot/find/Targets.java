package dev.allot.find;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.notation.InputException;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the vertices that a command is for: those that {@link VertexNames} finds, or those that meet an expression of {@code find}. */
public final class Targets {
    private Targets() {}

    public static boolean isExpression(ResourceGraph graph, String text) {
        return text.contains("=") && !text.startsWith("/") && graph.find(text).length == 0;
    }

    /**
     * Returns the vertices in ascending order. An expression may ask only for what they are, and not for their state.
     *
     * @throws InputException unless the graph has all that the text names
     */
    public static int[] in(ResourceGraph graph, String text) {
        if (!isExpression(graph, text)) {
            return VertexNames.find(graph, text);
        }
        int[] found = IntStream.range(0, graph.vertexLimit())
                .filter(graph::isPresent)
                .filter(new Criteria(text, graph, null, false).test)
                .toArray();
        if (found.length == 0) {
            throw unmet(text);
        }
        return found;
    }

    /** Does the same for any expression. Only one that asks for state may find nothing, as when all is up already. */
    public static int[] in(Census census, String text) {
        if (!isExpression(census.graph(), text)) {
            return VertexNames.find(census.graph(), text);
        }
        Criteria criteria = new Criteria(text, census.graph(), census, false);
        int[] found = IntStream.range(Topology.ROOT, census.topology().count())
                .filter(criteria.test)
                .map(census.topology()::vertex)
                .sorted()
                .distinct()
                .toArray();
        if (found.length == 0 && !criteria.asksForState && criteria.holders == null) {
            throw unmet(text);
        }
        return found;
    }

    /** Returns names for what a text names in a graph that was made from the old one. An expression takes in new vertices too. */
    public static List<String> surviving(ResourceGraph old, ResourceGraph changed, String text) {
        if (!isExpression(old, text)) {
            return VertexNames.surviving(old, changed, text);
        }
        return IntStream.of(in(old, text)).anyMatch(changed::isPresent) ? List.of(text) : List.of();
    }

    private static InputException unmet(String text) {
        return new InputException("no vertex of the graph meets " + InputException.quote(text));
    }
}
