package dev.allot.graph.io;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.io.NumberRuns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A graph exactly, as no exchange format has it: with the numbers of its types, vertices and edges, and the gaps that
 * removed ones left. Arrays are {@link NumberRuns}. Part of a stored format.
 *
 * @param names those that are not the default
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GraphImage(
        List<String> types,
        List<Kind> kinds,
        long[] kindOf,
        long[] ids,
        long[] ranks,
        long[] uniqIds,
        Map<Integer, String> names,
        List<Paths> subsystems,
        long[] edgeSources,
        long[] edgeTargets,
        long[] edgeSubsystems,
        long[] removed,
        List<Marks> marks) {

    /** What alike vertices share. */
    public record Kind(String type, String basename, String unit, long size) {}

    /** A subsystem, with the paths that do not follow from a vertex's first parent; empty for no path. */
    public record Paths(String name, int root, Map<Integer, String> exceptions) {}

    /** The status and properties of some vertices. */
    public record Marks(boolean up, Map<String, String> properties, long[] vertices) {}

    public static GraphImage of(ResourceGraph graph) {
        int count = graph.vertexLimit();
        int edges = graph.toBuilder().edgeLimit();
        Map<Kind, Integer> kinds = new LinkedHashMap<>();
        long[] kindOf = NumberRuns.pack(
                count,
                v -> kinds.computeIfAbsent(
                        new Kind(graph.type(v), graph.basename(v), graph.unit(v), graph.size(v)),
                        unknown -> kinds.size()));
        return new GraphImage(
                IntStream.range(0, graph.typeCount()).mapToObj(graph::typeName).toList(),
                List.copyOf(kinds.keySet()),
                kindOf,
                NumberRuns.pack(count, graph::id),
                NumberRuns.pack(count, graph::rank),
                NumberRuns.pack(count, graph::uniqId),
                IntStream.range(0, count)
                        .filter(v -> !graph.name(v).equals(Vertex.defaultName(graph.basename(v), graph.id(v))))
                        .boxed()
                        .collect(Collectors.toMap(v -> v, graph::name)),
                graph.subsystems().stream()
                        .map(name -> paths(graph, name, edges))
                        .toList(),
                NumberRuns.pack(edges, graph::edgeSource),
                NumberRuns.pack(edges, graph::edgeTarget),
                NumberRuns.pack(edges, e -> graph.subsystems().indexOf(graph.edgeSubsystem(e))),
                NumberRuns.pack(IntStream.range(0, count)
                        .filter(v -> !graph.isPresent(v))
                        .toArray()),
                marks(graph, v -> !graph.isUp(v) || !graph.properties(v).isEmpty()));
    }

    private static Paths paths(ResourceGraph graph, String subsystem, int edges) {
        int[] parents = new int[graph.vertexLimit()];
        Arrays.fill(parents, -1);
        for (int e = edges - 1; e >= 0; e--) {
            if (graph.edgeSubsystem(e).equals(subsystem)) {
                parents[graph.edgeTarget(e)] = graph.edgeSource(e);
            }
        }
        Map<Integer, String> exceptions = new HashMap<>();
        String above = null;
        for (int v = 0; v < parents.length; v++) {
            if (v == 0 || parents[v] != parents[v - 1]) {
                above = parents[v] < 0 ? null : graph.path(parents[v], subsystem);
            }
            String path = graph.path(v, subsystem);
            if (!Objects.equals(path, above == null ? null : above + "/" + graph.name(v))) {
                exceptions.put(v, Objects.requireNonNullElse(path, ""));
            }
        }
        return new Paths(subsystem, graph.root(subsystem), exceptions);
    }

    /** Returns what turns one graph into another of the same structure. */
    public static List<Marks> difference(ResourceGraph from, ResourceGraph to) {
        return marks(to, v -> from.isUp(v) != to.isUp(v) || !from.properties(v).equals(to.properties(v)));
    }

    private static List<Marks> marks(ResourceGraph graph, IntPredicate isWanted) {
        Map<Map.Entry<Boolean, Map<String, String>>, IntStream.Builder> alike = new LinkedHashMap<>();
        IntStream.range(0, graph.vertexLimit())
                .filter(isWanted)
                .forEach(v -> alike.computeIfAbsent(
                                Map.entry(graph.isUp(v), graph.properties(v)), unknown -> IntStream.builder())
                        .add(v));
        List<Marks> marks = new ArrayList<>();
        alike.forEach((both, vertices) -> marks.add(new Marks(
                both.getKey(), both.getValue(), NumberRuns.pack(vertices.build().toArray()))));
        return marks;
    }

    public static ResourceGraph marked(ResourceGraph from, List<Marks> difference) {
        ResourceGraph graph = from;
        for (Marks some : difference) {
            for (int v : NumberRuns.unpackInts(some.vertices())) {
                graph = graph.isUp(v) == some.up() ? graph : graph.withStatus(v, some.up());
                graph = graph.withProperties(v, some.properties());
            }
        }
        return graph;
    }

    public ResourceGraph toGraph() {
        GraphBuilder builder = new GraphBuilder();
        addVertices(builder);
        // Subsystems are numbered as they are met.
        subsystems.forEach(subsystem -> builder.setPath(0, subsystem.name(), null));
        PrimitiveIterator.OfLong targets = NumberRuns.unpack(edgeTargets).iterator();
        PrimitiveIterator.OfLong numbers = NumberRuns.unpack(edgeSubsystems).iterator();
        NumberRuns.unpack(edgeSources)
                .forEach(source -> builder.addEdge(
                        (int) source,
                        (int) targets.nextLong(),
                        subsystems.get((int) numbers.nextLong()).name()));
        for (Paths subsystem : subsystems) {
            subsystem
                    .exceptions()
                    .forEach((v, path) -> builder.setPath(v, subsystem.name(), path.isEmpty() ? null : path));
            if (subsystem.root() >= 0) {
                builder.setRoot(subsystem.name(), subsystem.root());
            }
        }
        BitSet gone = new BitSet();
        Arrays.stream(NumberRuns.unpackInts(removed)).forEach(gone::set);
        return gone.isEmpty() ? builder.build() : builder.build().without(gone);
    }

    private void addVertices(GraphBuilder builder) {
        // So are types.
        types.forEach(type -> builder.kind(type, type, "", 1));
        int[] handles = kinds.stream()
                .mapToInt(kind -> builder.kind(kind.type(), kind.basename(), kind.unit(), kind.size()))
                .toArray();
        PrimitiveIterator.OfLong id = NumberRuns.unpack(ids).iterator();
        PrimitiveIterator.OfLong rank = NumberRuns.unpack(ranks).iterator();
        PrimitiveIterator.OfLong uniqId = NumberRuns.unpack(uniqIds).iterator();
        NumberRuns.unpack(kindOf)
                .forEach(kind -> builder.setUniqId(
                        builder.addVertex(handles[(int) kind], id.nextLong(), (int) rank.nextLong()),
                        uniqId.nextLong()));
        names.forEach(builder::setName);
        for (Marks some : marks) {
            for (int v : NumberRuns.unpackInts(some.vertices())) {
                builder.setStatus(v, some.up());
                builder.setProperties(v, some.properties());
            }
        }
    }
}
