package dev.allot.graph;

import dev.allot.notation.InputException;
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
 * Makes one {@link ResourceGraph}. Not thread-safe, and unusable after {@link #build}.
 *
 * <pre>{@code
 * GraphBuilder builder = new GraphBuilder();
 * int cluster = builder.addVertex(Vertex.of("cluster", 0));
 * int node = builder.addChild(cluster, Vertex.of("node", 0).withRank(0));
 * builder.addChild(node, Vertex.of("core", 0).withRank(0));
 * ResourceGraph graph = builder.build();
 * }</pre>
 *
 * <p>A vertex's path in a subsystem is that of its first parent there, a slash and its name, unless set otherwise.
 * Whatever a graph cannot hold is refused with an {@link InputException}.
 */
public final class GraphBuilder {
    /** The most vertices, and the most edges, in a graph. */
    public static final int MAX_VERTICES = 100_000_000;

    /** The most levels in a subsystem. */
    public static final int MAX_DEPTH = 100;

    /** The most subsystems in a graph. */
    public static final int MAX_SUBSYSTEMS = 64;

    /** Every size is below this. */
    public static final long SIZE_LIMIT = 1L << 48;

    private final VertexTable vertices;
    private final EdgeTable edges;
    private final List<Subsystem> subsystems;
    private final BitSet removed;
    private final Map<String, int[]> storedPaths;
    private final BitSet down;
    private final SparseColumn<SortedMap<String, String>> properties;
    private final Map<Map<String, String>, SortedMap<String, String>> sharedProperties = new HashMap<>();
    private boolean built;

    /** Starts an empty graph. */
    public GraphBuilder() {
        vertices = new VertexTable();
        edges = new EdgeTable();
        subsystems = new ArrayList<>(List.of(new Subsystem(ResourceGraph.CONTAINMENT)));
        removed = new BitSet();
        storedPaths = new HashMap<>();
        down = new BitSet();
        properties = new SparseColumn<>();
    }

    GraphBuilder(
            Structure base,
            List<Subsystem> subsystems,
            BitSet down,
            SparseColumn<SortedMap<String, String>> properties) {
        vertices = new VertexTable(base.vertices);
        edges = new EdgeTable(base.edges);
        removed = base.removed;
        storedPaths = new HashMap<>(base.storedPaths);
        this.subsystems = subsystems;
        this.down = down;
        this.properties = properties;
    }

    static <V, E> GraphBuilder copyOf(Graph<V, E> graph, Function<V, Vertex> describe) {
        if (!graph.getType().isDirected()) {
            throw new InputException("a resource graph must be directed, from the whole to its parts");
        }
        GraphBuilder builder = new GraphBuilder();
        Map<V, Integer> numbers = new HashMap<>();
        for (V vertex : graph.vertexSet()) {
            int v = builder.addVertex(describe.apply(vertex));
            numbers.put(vertex, v);
            if (graph.inDegreeOf(vertex) == 0) {
                builder.setRoot(ResourceGraph.CONTAINMENT, v);
            }
        }
        for (E edge : graph.edgeSet()) {
            builder.addEdge(
                    Objects.requireNonNull(numbers.get(graph.getEdgeSource(edge))),
                    Objects.requireNonNull(numbers.get(graph.getEdgeTarget(edge))));
        }
        return builder;
    }

    /** Makes room for exactly this many more vertices and edges, or refuses at once if they are too many. */
    public void reserve(long moreVertices, long moreEdges) {
        checkOpen();
        if (moreVertices > MAX_VERTICES - vertices.count() || moreEdges > MAX_VERTICES - edges.count()) {
            throw tooLarge();
        }
        vertices.resize(vertices.count() + (int) moreVertices);
        subsystems.get(0).resize(vertices.count() + (int) moreVertices);
        edges.resize(edges.count() + (int) moreEdges);
    }

    /** Returns the number that the next vertex will get. */
    public int vertexLimit() {
        return vertices.count();
    }

    /** Adds a vertex and returns its number. */
    public int addVertex(Vertex vertex) {
        int v = addVertex(
                kind(vertex.type(), vertex.basename(), vertex.unit(), vertex.size()), vertex.id(), vertex.rank());
        setName(v, vertex.name());
        setStatus(v, vertex.up());
        setProperties(v, vertex.properties());
        return v;
    }

    /** Adds a vertex contained in {@code parent} and returns its number. */
    public int addChild(int parent, Vertex vertex) {
        int v = addVertex(vertex);
        addEdge(parent, v);
        return v;
    }

    /** Returns a handle, valid in this builder, for what many vertices share. */
    public int kind(String type, String basename, String unit, long size) {
        checkOpen();
        return vertices.kindNumber(type, basename, unit, size);
    }

    /** Adds a vertex of a {@link #kind}, up and with its default name, without making any object. */
    public int addVertex(int kind, long id, int rank) {
        checkOpen();
        if (vertices.count() == MAX_VERTICES) {
            throw tooLarge();
        }
        return vertices.add(kind, id, rank);
    }

    /** Adds {@code count} vertices of a {@link #kind} inside {@code parent}, with ids from {@code firstId} up. */
    public void addChildren(int parent, int kind, int firstId, int count, int rank) {
        if (count < 1 || firstId < 0 || firstId + count < 0) {
            throw new IllegalArgumentException(count + " ids from " + firstId);
        }
        if (count > MAX_VERTICES - Math.max(vertices.count(), edges.count())) {
            throw tooLarge();
        }
        edges.addRun(checked(parent), vertices.count(), count);
        subsystems.get(0).setRun(vertices.addRun(kind, firstId, count, rank), count, parent);
    }

    /** Names a vertex. Name a root before {@link #setRoot}. */
    public void setName(int v, String name) {
        vertices.setName(checked(v), name);
    }

    /** Gives a vertex another id and rank. A default name, and the paths that are made of it, follow the id. */
    public void renumber(int v, long id, int rank) {
        vertices.renumber(checked(v), id, rank);
    }

    /** Gives a vertex another size, in the unit that it has. */
    public void setSize(int v, long size) {
        vertices.setSize(checked(v), size);
    }

    /** Returns a vertex's name. */
    public String name(int v) {
        return vertices.name(checked(v));
    }

    /** Sets the number that JGF knows a vertex by. */
    public void setUniqId(int v, long uniqId) {
        vertices.setUniqId(checked(v), uniqId);
    }

    /** Marks a vertex up or down. */
    public void setStatus(int v, boolean up) {
        down.set(checked(v), !up);
    }

    /** Replaces a vertex's properties with a copy of these. */
    public void setProperties(int v, Map<String, String> values) {
        SortedMap<String, String> shared = values.isEmpty() ? null : sharedProperties.get(values);
        if (shared == null && !values.isEmpty()) {
            shared = Collections.unmodifiableSortedMap(new TreeMap<>(values));
            sharedProperties.put(shared, shared);
        }
        properties.set(checked(v), shared);
    }

    /** Adds a containment edge and returns its number. */
    public int addEdge(int source, int target) {
        return addEdge(source, target, 0);
    }

    /** Adds an edge in a subsystem and returns its number. */
    public int addEdge(int source, int target, String subsystem) {
        return addEdge(source, target, subsystemNumber(subsystem));
    }

    private int addEdge(int source, int target, int s) {
        int e = link(source, target, s);
        Subsystem subsystem = subsystems.get(s);
        if (subsystem.parent(target) == Subsystem.NO_PATH) {
            subsystem.set(target, source, null);
        }
        return e;
    }

    /** Adds an edge that gives its target no path, for callers that set every path, and returns its number. */
    public int link(int source, int target, String subsystem) {
        return link(source, target, subsystemNumber(subsystem));
    }

    private int link(int source, int target, int s) {
        if (edges.count() == MAX_VERTICES) {
            throw tooLarge();
        }
        return edges.add(checked(source), checked(target), s);
    }

    /** Returns the number that the next edge will get. */
    public int edgeLimit() {
        return edges.count();
    }

    /** Returns the vertex an edge leaves. */
    public int edgeSource(int e) {
        return edges.source(e);
    }

    /** Returns the vertex an edge enters. */
    public int edgeTarget(int e) {
        return edges.target(e);
    }

    /** Returns an edge's subsystem. */
    public String edgeSubsystem(int e) {
        return subsystems.get(edges.subsystem(e)).name();
    }

    /** Makes a vertex a subsystem's root. By default that is the first vertex with children but no parent there. */
    public void setRoot(String subsystem, int v) {
        Subsystem own = subsystem(subsystem);
        if (own.root() >= 0 && own.root() != v && !removed.get(own.root())) {
            throw new InputException("the " + subsystem + " subsystem has two roots, " + vertices.name(own.root())
                    + " and " + vertices.name(v));
        }
        own.setRoot(checked(v));
        if (own.parent(v) == Subsystem.NO_PATH) {
            setPath(v, subsystem, "/" + vertices.name(v));
        }
    }

    /** Returns a vertex's path as things stand, or null if it has none in that subsystem. */
    public @Nullable String path(int v, String subsystem) {
        for (Subsystem known : subsystems) {
            if (known.name().equals(subsystem)) {
                return known.path(v, vertices);
            }
        }
        return null;
    }

    /** Sets a vertex's whole path, or with null takes it away. {@link ResourceGraph#find} knows every path set. */
    public void setPath(int v, String subsystem, @Nullable String path) {
        subsystem(subsystem).set(checked(v), path == null ? Subsystem.NO_PATH : Subsystem.STORED, path);
        if (path != null) {
            PathFinder.record(storedPaths, path, v);
        }
    }

    /** Sets a vertex's path to that of {@code parent}, which must have an edge to it, a slash and {@code segment}. */
    public void setPath(int v, String subsystem, int parent, String segment) {
        subsystem(subsystem).set(checked(v), checked(parent), vertices.isNamed(v, segment) ? null : segment);
    }

    /** Returns the graph, or throws {@link InputException} if a subsystem has a cycle or too many levels. */
    public ResourceGraph build() {
        checkOpen();
        for (int s = 0; s < subsystems.size(); s++) {
            chooseRoot(s);
            subsystems.get(s).resize(vertices.count());
        }
        built = true;
        vertices.resize(vertices.count());
        edges.resize(edges.count());
        Structure structure = new Structure(vertices, edges, subsystems, removed, storedPaths);
        NestingCheck.run(structure);
        return new ResourceGraph(structure, down, properties);
    }

    private void chooseRoot(int s) {
        Subsystem subsystem = subsystems.get(s);
        if (subsystem.root() >= 0) {
            return;
        }
        int first = s == 0 && vertices.count() == 1 && subsystem.parent(0) == Subsystem.NO_PATH ? 0 : Integer.MAX_VALUE;
        for (int e = 0; e < edges.count(); e++) {
            boolean givesPath = edges.subsystem(e) == s && subsystem.parent(edges.target(e)) == edges.source(e);
            if (givesPath && subsystem.parent(edges.source(e)) == Subsystem.NO_PATH) {
                first = Math.min(first, edges.source(e));
            }
        }
        if (first != Integer.MAX_VALUE && !removed.get(first)) {
            setRoot(subsystem.name(), first);
        }
    }

    private Subsystem subsystem(String name) {
        return subsystems.get(subsystemNumber(name));
    }

    private int subsystemNumber(String name) {
        for (int s = 0; s < subsystems.size(); s++) {
            if (subsystems.get(s).name().equals(name)) {
                return s;
            }
        }
        if (subsystems.size() == MAX_SUBSYSTEMS) {
            throw new InputException("a graph may have at most " + MAX_SUBSYSTEMS + " subsystems");
        }
        subsystems.add(new Subsystem(name));
        return subsystems.size() - 1;
    }

    private int checked(int v) {
        checkOpen();
        if (v < 0 || v >= vertices.count() || removed.get(v)) {
            throw new IllegalArgumentException("no vertex " + v);
        }
        return v;
    }

    private void checkOpen() {
        if (built) {
            throw new IllegalStateException("this builder has built its graph; use ResourceGraph.toBuilder()");
        }
    }

    private static InputException tooLarge() {
        return new InputException("a graph may have at most " + MAX_VERTICES + " vertices and as many edges");
    }
}
