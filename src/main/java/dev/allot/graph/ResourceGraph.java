package dev.allot.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jgrapht.Graph;
import org.jspecify.annotations.Nullable;

/**
 * A machine's resources: a directed JGraphT graph stored in primitive arrays. Immutable and thread-safe.
 *
 * <p>Vertices and edges are numbered from 0 in the order they were added, and keep their numbers in every graph made
 * from this one: a removed vertex leaves a gap, and can still be asked about. Each edge belongs to one subsystem and
 * points from the whole to the part. A vertex may have several parents, but no subsystem has a cycle or more than
 * {@link GraphBuilder#MAX_DEPTH} levels. JGraphT's {@code equals} compares only vertex and edge numbers.
 */
public final class ResourceGraph extends ReadOnlyGraph {
    /** The subsystem that says what is physically inside what. Every graph has it. */
    public static final String CONTAINMENT = "containment";

    private final VertexTable vertices;
    private final BitSet down;
    private final SparseColumn<SortedMap<String, String>> properties;

    ResourceGraph(Structure structure, BitSet down, SparseColumn<SortedMap<String, String>> properties) {
        super(structure);
        this.vertices = structure.vertices;
        this.down = down;
        this.properties = properties;
    }

    /**
     * Copies a caller's own graph, whose edges point from the whole to the part, as the containment subsystem.
     * Vertices and edges are numbered in its iteration order.
     *
     * @throws dev.allot.notation.InputException unless the graph is directed, has one root and has no cycle
     */
    public static <V, E> ResourceGraph from(Graph<V, E> graph, Function<V, Vertex> describe) {
        return GraphBuilder.copyOf(graph, describe).build();
    }

    /** Returns one more than the highest vertex number ever used. */
    public int vertexLimit() {
        return vertices.count();
    }

    /** Returns whether {@code v} is a vertex that has not been removed. */
    public boolean isPresent(int v) {
        return v >= 0 && v < vertices.count() && !structure.removed.get(v);
    }

    /** Returns the number of types. They are numbered from 0, and keep their numbers as vertices do. */
    public int typeCount() {
        return vertices.typeCount();
    }

    /** Returns the name of a type number. */
    public String typeName(int type) {
        return vertices.typeName(type);
    }

    /** Returns the number of a type, or -1 if the graph has never had it. */
    public int typeNamed(String name) {
        return vertices.typeNamed(name);
    }

    /** Returns a vertex's type number. */
    public int typeOf(int v) {
        return vertices.kind(v).type();
    }

    /** Returns a vertex's type, such as {@code core}. */
    public String type(int v) {
        return typeName(typeOf(v));
    }

    /** Returns a vertex's name without its number. */
    public String basename(int v) {
        return vertices.kind(v).basename();
    }

    /** Returns a vertex's name, such as {@code core3}; for a node, its host name. */
    public String name(int v) {
        return vertices.name(v);
    }

    /** Returns whether a vertex was given a name, in place of its basename and id. */
    public boolean hasOwnName(int v) {
        return vertices.hasOwnName(v);
    }

    /** Returns the number that policies order by and R lists, or -1. It need not be unique. */
    public long id(int v) {
        return vertices.id(v);
    }

    /** Returns the number that JGF knows a vertex by: {@code v}, unless a JGF file gave another. */
    public long uniqId(int v) {
        return vertices.uniqId(v);
    }

    /** Returns the rank given to the vertex itself, or -1. Some formats give none to what is inside a node. */
    public int rank(int v) {
        return vertices.rank(v);
    }

    /** Returns the amount in a vertex, in its {@link #unit}: at least 0 and below 2^48. */
    public long size(int v) {
        return vertices.kind(v).size();
    }

    /** Returns the unit of a vertex's size, or the empty string. */
    public String unit(int v) {
        return vertices.kind(v).unit();
    }

    /** Returns the vertex's own status, whatever that of its ancestors. */
    public boolean isUp(int v) {
        return !down.get(v);
    }

    /** Returns the vertex's own properties, unmodifiable. */
    public SortedMap<String, String> properties(int v) {
        SortedMap<String, String> own = properties.get(v);
        return own != null ? own : Collections.emptySortedMap();
    }

    /** Returns a vertex as a value. */
    public Vertex vertex(int v) {
        return new Vertex(type(v), basename(v), name(v), id(v), rank(v), size(v), unit(v), isUp(v), properties(v));
    }

    /** Returns the subsystems, {@link #CONTAINMENT} first and then in the order they appeared. */
    public List<String> subsystems() {
        return structure.subsystemNames;
    }

    /** Returns a subsystem's root, or -1 if it has none. */
    public int root(String subsystem) {
        int s = subsystems().indexOf(subsystem);
        int root = s < 0 ? -1 : structure.subsystems.get(s).root();
        return isPresent(root) ? root : -1;
    }

    /** Returns the number of edges out of a vertex, in all subsystems. */
    public int childCount(int v) {
        return structure.outgoing.degree(v);
    }

    /** Returns the {@code i}th edge out of a vertex, in the order they were added; {@code i < childCount(v)}. */
    public int childEdge(int v, int i) {
        return structure.outgoing.edge(v, i);
    }

    /** Returns the number of edges into a vertex, in all subsystems. The first call indexes the whole graph. */
    public int parentCount(int v) {
        return structure.incoming().degree(v);
    }

    /** Returns the {@code i}th edge into a vertex, in the order they were added; {@code i < parentCount(v)}. */
    public int parentEdge(int v, int i) {
        return structure.incoming().edge(v, i);
    }

    /** Returns the vertex an edge leaves. */
    public int edgeSource(int e) {
        return structure.edges.source(e);
    }

    /** Returns the vertex an edge enters. */
    public int edgeTarget(int e) {
        return structure.edges.target(e);
    }

    /** Returns an edge's subsystem: the same instance as in {@link #subsystems}. */
    public String edgeSubsystem(int e) {
        return structure.subsystemNames.get(structure.edges.subsystem(e));
    }

    /** Returns a vertex's path in one subsystem, such as {@code /cluster0/node3}, or null if it has none there. */
    public @Nullable String path(int v, String subsystem) {
        int s = subsystems().indexOf(subsystem);
        return s < 0 ? null : structure.subsystems.get(s).path(v, vertices);
    }

    /** Returns a new map from each subsystem in which the vertex has a path to that path. */
    public SortedMap<String, String> paths(int v) {
        SortedMap<String, String> paths = new TreeMap<>();
        for (Subsystem subsystem : structure.subsystems) {
            String path = subsystem.path(v, vertices);
            if (path != null) {
                paths.put(subsystem.name(), path);
            }
        }
        return paths;
    }

    /** Returns the present vertices with this path in any subsystem, in ascending order. Does not scan the graph. */
    public int[] find(String path) {
        return structure.finder.find(path);
    }

    /** Returns a cheap copy in which one vertex is up or down. */
    public ResourceGraph withStatus(int v, boolean up) {
        return withStatus(new int[] {v}, up);
    }

    /** Does the same for several. */
    public ResourceGraph withStatus(int[] vertices, boolean up) {
        BitSet changed = (BitSet) down.clone();
        for (int v : vertices) {
            changed.set(Objects.checkIndex(v, vertexLimit()), !up);
        }
        return new ResourceGraph(structure, changed, properties);
    }

    /** Returns a cheap copy in which one vertex has a property added or replaced. */
    public ResourceGraph withProperty(int v, String key, String value) {
        SortedMap<String, String> own = new TreeMap<>(properties(Objects.checkIndex(v, vertexLimit())));
        own.put(key, value);
        return withProperties(v, own);
    }

    /** Returns a cheap copy in which one vertex has these properties and no others. */
    public ResourceGraph withProperties(int v, Map<String, String> values) {
        SparseColumn<SortedMap<String, String>> changed = properties.copy();
        changed.set(Objects.checkIndex(v, vertexLimit()), Collections.unmodifiableSortedMap(new TreeMap<>(values)));
        return new ResourceGraph(structure, down, changed);
    }

    /** Returns a copy without exactly these vertices and their edges. The others keep their numbers and paths. */
    public ResourceGraph without(BitSet gone) {
        BitSet removed = gone.get(0, vertexLimit());
        removed.or(structure.removed);
        // A survivor can no longer be found by walking down from a parent that is gone.
        Map<String, int[]> storedPaths = new HashMap<>(structure.storedPaths);
        for (int v = gone.nextSetBit(0); v >= 0 && v < vertexLimit(); v = gone.nextSetBit(v + 1)) {
            for (int i = 0; i < childCount(v); i++) {
                int child = edgeTarget(childEdge(v, i));
                if (!removed.get(child)) {
                    paths(child).values().forEach(path -> PathFinder.record(storedPaths, path, child));
                }
            }
        }
        return new ResourceGraph(
                new Structure(vertices, structure.edges, structure.subsystems, removed, storedPaths), down, properties);
    }

    /** Returns a builder that starts as a copy of this graph. */
    public GraphBuilder toBuilder() {
        List<Subsystem> subsystems = new ArrayList<>();
        for (Subsystem subsystem : structure.subsystems) {
            subsystems.add(new Subsystem(subsystem));
        }
        return new GraphBuilder(structure, subsystems, (BitSet) down.clone(), properties.copy());
    }

    @Override
    public String toString() {
        return "ResourceGraph of " + vertexSet().size() + " vertices in " + subsystems();
    }
}
