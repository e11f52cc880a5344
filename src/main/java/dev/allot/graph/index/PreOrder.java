package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Walks one subsystem depth-first and numbers every route to every vertex. */
final class PreOrder {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_EXTRA_ROUTES = 4_000_000;

    private final ResourceGraph graph;
    private final String subsystem;
    private final boolean onlySubsystem;
    private boolean hasTwins;

    final int[] firstPositions;
    int[] vertices;
    int[] parents;
    int[] ends;
    int count = 1;

    /** Where the pools of the other subsystems begin. */
    final int firstFeed;

    PreOrder(ResourceGraph graph, String subsystem) {
        this.graph = graph;
        this.subsystem = subsystem;
        int root = graph.root(subsystem);
        if (root < 0) {
            throw new InputException(
                    "the graph has no subsystem '" + subsystem + "'; it has " + String.join(", ", graph.subsystems()));
        }
        onlySubsystem = graph.subsystems().size() == 1;
        firstPositions = new int[graph.vertexLimit()];
        vertices = new int[graph.vertexLimit() + 1];
        parents = new int[vertices.length];
        ends = new int[vertices.length];
        vertices[Topology.TOP] = -1;
        parents[Topology.TOP] = -1;
        visit(root, Topology.TOP, 1);
        firstFeed = count;
        if (!onlySubsystem && subsystem.equals(ResourceGraph.CONTAINMENT) && !Topology.isNodeType(graph.type(root))) {
            addFeeds();
        }
        ends[Topology.TOP] = count;
    }

    /** A type that containment has too is taken from there alone. Of a type of pools, one of size 1 is a pool too. */
    private void addFeeds() {
        BitSet drawn = new BitSet();
        graph.vertexSet().stream()
                .filter(vertex -> Topology.isPool(graph, vertex))
                .forEach(vertex -> drawn.set(graph.typeOf(vertex)));
        Arrays.stream(vertices, Topology.ROOT, count).map(graph::typeOf).forEach(drawn::clear);
        for (int vertex = 0; vertex < graph.vertexLimit(); vertex++) {
            if (graph.isPresent(vertex) && drawn.get(graph.typeOf(vertex))) {
                int position = add(vertex, Topology.ROOT);
                ends[position] = count;
            }
        }
        ends[Topology.ROOT] = count;
    }

    private void visit(int vertex, int parent, int depth) {
        if (depth > MAX_DEPTH) {
            throw new InputException("the graph is more than " + MAX_DEPTH + " levels deep");
        }
        int position = add(vertex, parent);
        for (int i = 0, children = graph.childCount(vertex); i < children; i++) {
            int edge = graph.childEdge(vertex, i);
            if (onlySubsystem || graph.edgeSubsystem(edge).equals(subsystem)) {
                visit(graph.edgeTarget(edge), position, depth + 1);
            }
        }
        ends[position] = count;
    }

    private int add(int vertex, int parent) {
        if (count == vertices.length) {
            grow();
        }
        int position = count++;
        vertices[position] = vertex;
        parents[position] = parent;
        if (firstPositions[vertex] == Topology.TOP) {
            firstPositions[vertex] = position;
        } else {
            hasTwins = true;
        }
        return position;
    }

    private void grow() {
        int limit = graph.vertexLimit() + MAX_EXTRA_ROUTES;
        if (count >= limit) {
            throw new InputException(
                    "vertices with several parents give the graph more than " + MAX_EXTRA_ROUTES + " extra routes");
        }
        int capacity = Math.min(limit, count * 2);
        vertices = Arrays.copyOf(vertices, capacity);
        parents = Arrays.copyOf(parents, capacity);
        ends = Arrays.copyOf(ends, capacity);
    }

    /** Links the positions of each vertex into a ring; null when every vertex has one position. */
    int @Nullable [] twinRings() {
        if (!hasTwins) {
            return null;
        }
        int[] next = new int[count];
        for (int position = Topology.ROOT; position < count; position++) {
            int first = firstPositions[vertices[position]];
            next[position] = first == position ? position : next[first];
            next[first] = position;
        }
        return next;
    }
}
