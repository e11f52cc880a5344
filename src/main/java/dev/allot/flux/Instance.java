package dev.allot.flux;

import static java.util.Objects.requireNonNull;

import dev.allot.find.Targets;
import dev.allot.flux.wire.Broker;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.GraphFiles;
import dev.allot.graph.io.Rv1;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The machine of a Flux instance, as the responses to {@code resource.acquire} have it so far (RFC 28). */
final class Instance {
    private final boolean isBeyondR;
    private ResourceGraph graph;
    private final IdSet firstRanks;
    private IdSet ranks;
    private IdSet up = IdSet.EMPTY;

    /** The ranks that were marked down here, whatever Flux says of them. */
    private final Set<Long> markedDown = new HashSet<>();

    private final JsonNode treePool;

    private double expiration;

    /**
     * Takes the first response.
     *
     * @param given a graph that adds to the instance's R, in place of any JGF in that
     * @param excluded the ranks that the instance has, but keeps from its scheduler; none unless a graph is given
     */
    Instance(JsonNode first, @Nullable GivenGraph given, IdSet excluded, Consumer<String> warnings) {
        JsonNode r = first.required("resources");
        Input text = Input.ofText(Broker.JSON.writeValueAsString(r), "the instance's R");
        Rv1 execution = Rv1.read(text);
        ranks = RankSets.ofR(r);
        firstRanks = ranks;
        treePool = r.at("/scheduling/writer").asString("").equals("TreePool")
                ? r.at("/scheduling/children")
                : MissingNode.getInstance();
        isBeyondR = given != null || r.path("scheduling").has("graph");
        GivenGraph stated =
                given != null ? given : new GivenGraph(GraphFiles.loadR(text, warnings), "the JGF in the instance's R");
        graph = isBeyondR ? GraphFit.of(stated, execution, excluded) : stated.graph();
        expiration = LiveJob.limitOf(r.path("execution").path("expiration"));
        change(execution.properties(), Map.of());
        update(first);
    }

    ResourceGraph graph() {
        return graph;
    }

    /** Returns whether the graph says more than an R without JGF can. */
    boolean isBeyondR() {
        return isBeyondR;
    }

    IdSet ranks() {
        return ranks;
    }

    boolean isUp(long rank) {
        return up.contains(rank) && !markedDown.contains(rank);
    }

    /** Marks the vertices at a path, and returns whether any of them is no node. */
    boolean setStatus(String path, boolean isUp) {
        Map<Boolean, List<Integer>> areNodes = Arrays.stream(Targets.in(graph, path))
                .boxed()
                .collect(Collectors.partitioningBy(
                        vertex -> Topology.isNodeType(graph.type(vertex)) && graph.rank(vertex) >= 0));
        if (areNodes.values().stream().noneMatch(List::isEmpty)) {
            throw new InputException(path + " names both nodes and other vertices");
        }
        for (int node : requireNonNull(areNodes.get(true))) {
            if (isUp) {
                markedDown.remove((long) graph.rank(node));
            } else {
                markedDown.add((long) graph.rank(node));
            }
        }
        int[] others = requireNonNull(areNodes.get(false)).stream()
                .mapToInt(vertex -> vertex)
                .toArray();
        graph = graph.withStatus(others, isUp);
        return others.length > 0;
    }

    /** Gives vertices a property, or with null takes it away. Returns whether that changes any. */
    boolean setProperty(int[] vertices, String key, @Nullable String value) {
        boolean changes = false;
        for (int vertex : vertices) {
            Map<String, String> own = new TreeMap<>(graph.properties(vertex));
            if (!Objects.equals(value, value == null ? own.remove(key) : own.put(key, value))) {
                graph = graph.withProperties(vertex, own);
                changes = true;
            }
        }
        return changes;
    }

    /** Returns RFC 49's topology of some ranks, for an instance nested in their job; null if this one has none. */
    @Nullable
    JsonNode treePoolOf(IdSet some) {
        if (treePool.isMissingNode()) {
            return null;
        }
        ObjectNode trimmed = Broker.JSON.createObjectNode().put("writer", "TreePool");
        ArrayNode children = trimmed.putArray("children");
        IdSet all = IdSet.of(treePool.valueStream()
                .flatMapToLong(entry -> RankSets.of(entry.path("ranks")).stream())
                .toArray());
        long[] parents = all.stream().toArray();
        boolean isRenumbered = parents.length == firstRanks.size()
                && firstRanks.contains(0)
                && firstRanks.floor(Long.MAX_VALUE) == parents.length - 1;
        for (JsonNode entry : treePool) {
            IdSet stated = RankSets.of(entry.path("ranks"));
            IdSet kept = RankSets.where(some, rank -> stated.contains(isRenumbered ? parents[(int) rank] : rank));
            if (!kept.isEmpty()) {
                children.addObject().put("ranks", kept.toString()).set("topo", entry.path("topo"));
            }
        }
        return trimmed;
    }

    /** Returns when the instance ends, in seconds since 1970; infinity if it does not. */
    double expiration() {
        return expiration;
    }

    /** Takes a response, and returns whether the graph has lost nodes or has other properties. */
    boolean update(JsonNode news) {
        Map<String, IdSet> added = properties(news.path("property-add"));
        Map<String, IdSet> removed = properties(news.path("property-remove"));
        IdSet gone = RankSets.of(news.path("shrink"));
        IdSet cameUp = RankSets.of(news.path("up"));
        IdSet wentDown = RankSets.of(news.path("down"));
        boolean shrinks = ranks.stream().anyMatch(gone::contains);
        if (shrinks) {
            graph = GraphFit.without(graph, gone::contains);
            ranks = RankSets.where(ranks, rank -> !gone.contains(rank));
        }
        up = RankSets.where(ranks, rank -> (up.contains(rank) || cameUp.contains(rank)) && !wentDown.contains(rank));
        change(added, removed);
        expiration = news.has("expiration") ? LiveJob.limitOf(news.path("expiration")) : expiration;
        return shrinks || !added.isEmpty() || !removed.isEmpty();
    }

    private static Map<String, IdSet> properties(JsonNode ranksByName) {
        return ranksByName
                .propertyStream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> RankSets.of(entry.getValue())));
    }

    private void change(Map<String, IdSet> added, Map<String, IdSet> removed) {
        if (added.isEmpty() && removed.isEmpty()) {
            return;
        }
        GraphBuilder changed = graph.toBuilder();
        for (int node : VertexNames.nodes(graph).toArray()) {
            int rank = graph.rank(node);
            Map<String, String> own = new TreeMap<>(graph.properties(node));
            added.keySet().stream()
                    .filter(name -> Objects.requireNonNull(added.get(name)).contains(rank))
                    .forEach(name -> own.putIfAbsent(name, ""));
            own.keySet()
                    .removeIf(name -> removed.getOrDefault(name, IdSet.EMPTY).contains(rank));
            changed.setProperties(node, own);
        }
        graph = changed.build();
    }
}
