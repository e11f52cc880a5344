package dev.allot.flux;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.Rv1;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds a graph against an instance's R, so that what is granted from the one means the same in the other. */
final class GraphFit {
    private static final int DIFFERENCES_SHOWN = 5;
    private static final String CORE = "core";
    private static final List<String> TYPES_IN_R = List.of(CORE, "gpu");

    private final ResourceGraph graph;
    private final Topology topology;
    private final SortedMap<Integer, Rv1.Rank> instance = new TreeMap<>();
    private final List<String> differences = new ArrayList<>();

    /** The vertices that the instance knows by another rank, name or id. */
    private final Map<Integer, Vertex> relabelled = new HashMap<>();

    /** How many ranks each host of the instance has. A name that several share tells nothing of which is which. */
    private final Map<String, Integer> brokers = new HashMap<>();

    private GraphFit(ResourceGraph graph, Rv1 r) {
        this.graph = graph;
        topology = new Topology(graph, ResourceGraph.CONTAINMENT, Set.of());
        for (Rv1.Rank rank : r.ranks()) {
            instance.put(rank.rank(), rank);
            brokers.merge(rank.host(), 1, Integer::sum);
        }
    }

    /**
     * Fits a user's graph, whose ranks, hosts, cores and GPUs must be the instance's.
     *
     * @param excluded the ranks that the graph may have although R lacks them
     */
    static ResourceGraph ofGiven(GivenGraph given, Rv1 r, IdSet excluded) {
        GraphFit fit = new GraphFit(without(given.graph(), excluded::contains), r);
        fit.pairByRank(false);
        return fit.result(given.name());
    }

    /** Fits the JGF in an R. A nested instance numbers its ranks and cores from 0, and leaves the JGF as it got it. */
    static ResourceGraph ofOwn(ResourceGraph jgf, Rv1 r) {
        GraphFit fit = new GraphFit(jgf, r);
        List<Integer> nodes = VertexNames.nodes(jgf)
                .boxed()
                .sorted(Comparator.comparingInt(jgf::rank))
                .toList();
        if (nodes.size() == fit.instance.size()) {
            Iterator<Rv1.Rank> ranks = fit.instance.values().iterator();
            for (int node : nodes) {
                fit.pair(node, ranks.next(), true);
            }
        } else {
            Set<Integer> listed = fit.instance.keySet();
            fit = new GraphFit(without(jgf, rank -> !listed.contains(rank)), r);
            fit.pairByRank(true);
        }
        return fit.result("the JGF in the instance's R");
    }

    /** Returns a graph without the nodes of some ranks. The other vertices keep their numbers. */
    static ResourceGraph without(ResourceGraph graph, IntPredicate isGone) {
        Topology topology = new Topology(graph, ResourceGraph.CONTAINMENT, Set.of());
        BitSet tops = new BitSet();
        VertexNames.nodes(graph)
                .filter(node -> isGone.test(graph.rank(node)))
                .map(topology::positionOf)
                .filter(position -> position > Topology.ROOT)
                .forEach(tops::set);
        return graph.without(topology.verticesOnlyWithin(tops));
    }

    private void pairByRank(boolean renumbersCores) {
        Set<Integer> unpaired = new TreeSet<>(instance.keySet());
        for (int node : VertexNames.nodes(graph).toArray()) {
            int rank = graph.rank(node);
            if (unpaired.remove(rank)) {
                pair(node, Objects.requireNonNull(instance.get(rank)), renumbersCores);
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

    private void pair(int node, Rv1.Rank rank, boolean renumbersCores) {
        String host = rank.host();
        if (!graph.name(node).equals(host) && brokers.getOrDefault(host, 0) == 1) {
            differences.add(
                    "rank " + rank.rank() + " is " + graph.name(node) + " here but " + host + " in the instance");
        }
        int top = topology.positionOf(node);
        int[] inside = top < 0
                ? new int[0]
                : IntStream.range(top + 1, topology.end(top))
                        .map(topology::vertex)
                        .distinct()
                        .toArray();
        if (graph.rank(node) != rank.rank() || !graph.name(node).equals(host)) {
            relabelled.put(node, graph.vertex(node).withRank(rank.rank()).withName(host));
            for (int vertex : inside) {
                relabelled.put(vertex, graph.vertex(vertex).withRank(rank.rank()));
            }
        }
        for (String type : TYPES_IN_R) {
            List<Integer> own = Arrays.stream(inside)
                    .filter(vertex -> graph.type(vertex).equals(type))
                    .boxed()
                    .sorted(Comparator.comparingLong(graph::id))
                    .toList();
            IdSet ids = IdSet.of(own.stream()
                    .mapToLong(vertex -> Math.max(0, graph.id(vertex)))
                    .toArray());
            IdSet wanted = rank.children().getOrDefault(type, IdSet.EMPTY);
            boolean agrees = ids.equals(wanted) && own.size() == wanted.size();
            if (!agrees && renumbersCores && type.equals(CORE) && own.size() == wanted.size()) {
                renumber(own, wanted, rank.rank());
            } else if (!agrees) {
                String repeats = ids.size() < own.size() ? ", some of them twice," : "";
                differences.add("rank " + rank.rank() + " has " + spelt(type, ids) + repeats + " here but "
                        + spelt(type, wanted) + " in the instance");
            }
        }
    }

    private static String spelt(String type, IdSet ids) {
        return ids.isEmpty() ? "no " + type : type + " " + ids;
    }

    private void renumber(List<Integer> cores, IdSet ids, int rank) {
        PrimitiveIterator.OfLong next = ids.stream().iterator();
        for (int core : cores) {
            Vertex old = graph.vertex(core);
            long id = next.nextLong();
            String name = Vertex.defaultName(old.basename(), id);
            relabelled.put(
                    core,
                    new Vertex(
                            CORE, old.basename(), name, id, rank, old.size(), old.unit(), old.up(), old.properties()));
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
