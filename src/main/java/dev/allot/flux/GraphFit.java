package dev.allot.flux;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Subtrees;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.NodeContents;
import dev.allot.graph.io.Rv1;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Holds a graph against an instance's R, so that what is granted from the one means the same in the other. */
final class GraphFit {
    private static final int DIFFERENCES_SHOWN = 5;

    private final ResourceGraph graph;
    private final NodeContents contents;
    private final SortedMap<Integer, Rv1.Rank> instance = new TreeMap<>();
    private final List<String> differences = new ArrayList<>();

    /** The nodes that the instance knows by another name. */
    private final Map<Integer, Vertex> relabelled = new HashMap<>();

    /** How many ranks each host of the instance has. A name that several share tells nothing of which is which. */
    private final Map<String, Integer> brokers = new HashMap<>();

    private GraphFit(ResourceGraph graph, Rv1 r) {
        this.graph = graph;
        contents = new NodeContents(graph);
        for (Rv1.Rank rank : r.ranks()) {
            instance.put(rank.rank(), rank);
            brokers.merge(rank.host(), 1, Integer::sum);
        }
    }

    /**
     * Fits a graph, whose ranks, hosts, cores and GPUs must be the instance's.
     *
     * @param excluded the ranks that the graph may have although R lacks them
     */
    static ResourceGraph of(GivenGraph given, Rv1 r, IdSet excluded) {
        GraphFit fit = new GraphFit(without(given.graph(), excluded::contains), r);
        fit.pairByRank();
        return fit.result(given.name());
    }

    /** Returns a graph without the nodes of some ranks. The other vertices keep their numbers. */
    static ResourceGraph without(ResourceGraph graph, IntPredicate isGone) {
        return Subtrees.without(
                graph,
                VertexNames.nodes(graph)
                        .filter(node -> isGone.test(graph.rank(node)))
                        .toArray());
    }

    private void pairByRank() {
        Set<Integer> unpaired = new TreeSet<>(instance.keySet());
        for (int node : VertexNames.nodes(graph).toArray()) {
            int rank = graph.rank(node);
            if (unpaired.remove(rank)) {
                pair(node, Objects.requireNonNull(instance.get(rank)));
            } else {
                String why = rank < 0
                        ? "has no rank"
                        : "is rank " + rank
                                + (instance.containsKey(rank) ? ", as is another node" : ", which the instance lacks");
                differences.add(graph.name(node) + " " + why);
            }
        }
        if (!unpaired.isEmpty()) {
            differences.add(
                    0,
                    "it lacks rank "
                            + IdSet.of(unpaired.stream().mapToLong(rank -> rank).toArray()));
        }
    }

    private void pair(int node, Rv1.Rank rank) {
        String host = rank.host();
        if (!graph.name(node).equals(host) && brokers.getOrDefault(host, 0) == 1) {
            differences.add(
                    "rank " + rank.rank() + " is " + graph.name(node) + " here but " + host + " in the instance");
        }
        int[] inside = contents.beneath(node);
        if (!graph.name(node).equals(host)) {
            relabelled.put(node, graph.vertex(node).withName(host));
        }
        for (String type : NodeContents.TYPES_IN_R) {
            int[] own = contents.ofType(inside, type);
            IdSet ids = contents.ids(own);
            IdSet wanted = rank.children().getOrDefault(type, IdSet.EMPTY);
            if (!ids.equals(wanted) || own.length != wanted.size()) {
                String repeats = ids.size() < own.length ? ", some of them twice," : "";
                differences.add("rank " + rank.rank() + " has " + NodeContents.spelt(type, ids) + repeats + " here but "
                        + NodeContents.spelt(type, wanted) + " in the instance");
            }
        }
    }

    private ResourceGraph result(String name) {
        if (!differences.isEmpty()) {
            int hidden = differences.size() - DIFFERENCES_SHOWN;
            throw new InputException(
                    Location.of(name),
                    "the graph disagrees with the instance: "
                            + differences.stream().limit(DIFFERENCES_SHOWN).collect(Collectors.joining("; "))
                            + (hidden > 0 ? "; and " + hidden + " more" : ""));
        }
        return relabelled.isEmpty() ? graph : copy();
    }

    private ResourceGraph copy() {
        GraphBuilder copy = new GraphBuilder();
        int[] numbers = new int[graph.vertexLimit()];
        for (int vertex : graph.vertexSet()) {
            numbers[vertex] =
                    copy.addVertex(Objects.requireNonNullElseGet(relabelled.get(vertex), () -> graph.vertex(vertex)));
        }
        for (int edge : graph.edgeSet()) {
            copy.addEdge(numbers[graph.edgeSource(edge)], numbers[graph.edgeTarget(edge)], graph.edgeSubsystem(edge));
        }
        return copy.build();
    }
}
