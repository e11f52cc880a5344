package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the vertices that a user names: by a path, which may have brackets as a hostlist does, by a hostlist, or as {@code rank:IDS}. */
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
            int[] nodes = nodes(graph)
                    .filter(node -> ranks.contains(graph.rank(node)))
                    .toArray();
            Set<Long> found = Arrays.stream(nodes)
                    .mapToObj(node -> (long) graph.rank(node))
                    .collect(Collectors.toSet());
            ranks.stream().filter(rank -> !found.contains(rank)).findFirst().ifPresent(rank -> {
                throw new InputException("the graph has no rank " + rank);
            });
            return nodes;
        }
        if (text.startsWith("/") && text.contains("[")) {
            return atPaths(graph, text);
        }
        Hostlist hosts = text.contains("/") ? Hostlist.of(List.of()) : Hostlist.parse(text);
        if (hosts.size() == 0) {
            throw new InputException("the graph has no vertex " + text);
        }
        return named(graph, hosts);
    }

    /** Only the paths that exist are followed, so a vast range costs no more than the graph has vertices. */
    private static int[] atPaths(ResourceGraph graph, String pattern) {
        List<String> paths = List.of("");
        for (String step : pattern.substring(1).split("/", -1)) {
            List<String> longer = new ArrayList<>();
            for (String path : paths) {
                for (String name : step.contains("[") ? Hostlist.parse(step) : List.of(step)) {
                    if (graph.find(path + "/" + name).length == 0) {
                        throw new InputException("the graph has no vertex " + path + "/" + name);
                    }
                    longer.add(path + "/" + name);
                }
            }
            paths = longer;
        }
        return paths.stream()
                .flatMapToInt(path -> Arrays.stream(graph.find(path)))
                .sorted()
                .distinct()
                .toArray();
    }

    /** Returns names for those of a text's vertices that a changed graph still has: one of the same form, or else their paths. */
    public static List<String> surviving(ResourceGraph old, ResourceGraph changed, String text) {
        int[] all = find(old, text);
        int[] left = Arrays.stream(all).filter(changed::isPresent).toArray();
        if (left.length == 0) {
            return List.of();
        }
        if (old.find(text).length > 0 || (text.startsWith("/") && left.length == all.length)) {
            return List.of(text);
        }
        if (text.startsWith("/")) {
            return Arrays.stream(left)
                    .mapToObj(vertex -> old.path(vertex, ResourceGraph.CONTAINMENT))
                    .filter(Objects::nonNull)
                    .toList();
        }
        return List.of(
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

    /** Nodes may share a name, as brokers on one host do. Any other vertex goes by its name only if that is its own. */
    private static int[] named(ResourceGraph graph, Hostlist names) {
        Map<String, List<Integer>> nodes = byName(graph, nodes(graph), names);
        Map<String, List<Integer>> others = null;
        IntStream.Builder found = IntStream.builder();
        for (String name : names) {
            List<Integer> vertices = nodes.get(name);
            if (vertices == null) {
                others = others != null
                        ? others
                        : byName(graph, IntStream.range(0, graph.vertexLimit()).filter(graph::isPresent), names);
                vertices = others.getOrDefault(name, List.of());
                if (vertices.size() != 1) {
                    throw new InputException(
                            vertices.isEmpty()
                                    ? "the graph has no vertex " + name
                                    : vertices.size() + " vertices are named " + name + "; give a path");
                }
            }
            vertices.forEach(found::add);
        }
        return found.build().sorted().distinct().toArray();
    }

    private static Map<String, List<Integer>> byName(ResourceGraph graph, IntStream vertices, Hostlist wanted) {
        return vertices.filter(vertex -> wanted.contains(graph.name(vertex)))
                .boxed()
                .collect(Collectors.groupingBy(graph::name));
    }
}
