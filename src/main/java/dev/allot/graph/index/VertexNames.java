package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the vertices that a user names: by a path, by a hostlist of nodes, or as {@code rank:IDS}. */
public final class VertexNames {
    private static final String RANKS = "rank:";

    private VertexNames() {}

    public static String ofRanks(IdSet ranks) {
        return RANKS + ranks;
    }

    /**
     * Returns the vertices in ascending order.
     *
     * @throws InputException unless the graph has all that the text names
     */
    public static int[] find(ResourceGraph graph, String text) {
        int[] atPath = graph.find(text);
        if (atPath.length > 0) {
            return atPath;
        }
        if (text.startsWith(RANKS) && text.length() > RANKS.length()) {
            IdSet ranks = IdSet.parse(text.substring(RANKS.length()));
            return nodes(graph, vertex -> (long) graph.rank(vertex), ranks::contains, ranks.stream()::iterator, "rank");
        }
        Hostlist hosts = text.contains("/") ? Hostlist.of(List.of()) : Hostlist.parse(text);
        if (hosts.size() == 0) {
            throw new InputException("the graph has no vertex " + text);
        }
        return nodes(graph, graph::name, hosts::contains, hosts, "vertex");
    }

    /** Returns the name, in the same form, of those of a text's vertices that a changed graph still has. */
    public static Optional<String> surviving(ResourceGraph old, ResourceGraph changed, String text) {
        int[] left = Arrays.stream(find(old, text)).filter(changed::isPresent).toArray();
        if (left.length == 0 || old.find(text).length > 0) {
            return Optional.of(text).filter(path -> left.length > 0);
        }
        return Optional.of(
                text.startsWith(RANKS)
                        ? ofRanks(IdSet.of(
                                Arrays.stream(left).mapToLong(old::rank).toArray()))
                        : Hostlist.of(Arrays.stream(left).mapToObj(old::name).toList())
                                .toString());
    }

    /** Returns the vertices that are nodes. */
    public static IntStream nodes(ResourceGraph graph) {
        return IntStream.range(0, graph.vertexLimit())
                .filter(vertex -> graph.isPresent(vertex) && Topology.isNodeType(graph.type(vertex)));
    }

    private static <T> int[] nodes(
            ResourceGraph graph, IntFunction<T> nameOf, Predicate<T> isWanted, Iterable<T> wanted, String noun) {
        int[] nodes = nodes(graph)
                .filter(vertex -> isWanted.test(nameOf.apply(vertex)))
                .toArray();
        Set<T> found = Arrays.stream(nodes).mapToObj(nameOf).collect(Collectors.toSet());
        for (T name : wanted) {
            if (!found.contains(name)) {
                throw new InputException("the graph has no " + noun + " " + name);
            }
        }
        return nodes;
    }
}
