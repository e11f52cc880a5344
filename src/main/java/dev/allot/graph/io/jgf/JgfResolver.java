package dev.allot.graph.io.jgf;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Finds the vertices of a graph that the nodes of a {@link JgfDocument} stand for, by path and rank. */
public final class JgfResolver {
    /** Receives one node's vertex. */
    @FunctionalInterface
    public interface Receiver {
        void accept(int vertex, boolean exclusive, long size, boolean shared, boolean leadsOn);
    }

    private final JgfDocument document;
    private final ResourceGraph graph;

    private JgfResolver(JgfDocument document, ResourceGraph graph) {
        this.document = document;
        this.graph = graph;
    }

    /** Passes on the nodes in file order, but for those of {@code freeRanks}, and then checks the edges. */
    public static void resolve(JgfDocument document, ResourceGraph graph, IdSet freeRanks, Receiver receiver) {
        JgfResolver resolver = new JgfResolver(document, graph);
        int[] vertexOf = new int[document.nodeCount()];
        Arrays.fill(vertexOf, -1);
        BitSet sources = new BitSet();
        IntStream.range(0, document.edgeCount)
                .map(edge -> document.nodes.find(document.edgeSourceKey.get(edge)))
                .filter(node -> node >= 0)
                .forEach(sources::set);
        for (int node = 0; node < vertexOf.length; node++) {
            int v = resolver.vertex(node);
            if (!freeRanks.contains(graph.rank(v))) {
                vertexOf[node] = v;
                receiver.accept(
                        v,
                        document.has(node, JgfDocument.EXCLUSIVE),
                        document.kindOf(node).size(),
                        document.has(node, JgfDocument.SHARED),
                        sources.get(node));
            }
        }
        for (int edge = 0; edge < document.edgeCount; edge++) {
            resolver.checkEdge(edge, vertexOf, !freeRanks.isEmpty());
        }
    }

    /** Returns the first vertex with this path and rank, or -1. */
    static int find(ResourceGraph graph, String path, int rank) {
        for (int v : graph.find(path)) {
            if (graph.rank(v) == rank) {
                return v;
            }
        }
        return -1;
    }

    private int vertex(int node) {
        int first = document.firstPath.get(node);
        int end = document.firstPath.get(node + 1);
        int rank = document.rank.get(node);
        int v = find(graph, document.pathText(first), rank);
        if (v < 0) {
            throw new InputException(
                    document.nodeLocation(node),
                    "the graph has no vertex with the path " + document.pathText(first) + " and rank " + rank);
        }
        JgfDocument.Kind kind = document.kindOf(node);
        agree(node, "type", kind.type(), graph.type(v));
        agree(node, "basename", kind.basename(), graph.basename(v));
        agree(node, "id", document.id.get(node), graph.id(v));
        agree(node, "name", document.name(node), graph.name(v));
        // A job may hold part of a pool.
        if (kind.size() > graph.size(v) || (kind.size() == 0 && graph.size(v) > 0)) {
            agree(node, "size", kind.size(), graph.size(v));
        }
        agree(node, "number of paths", end - first, graph.paths(v).size());
        for (int entry = first; entry < end; entry++) {
            agree(node, "path", document.pathText(entry), String.valueOf(graph.path(v, document.subsystemOf(entry))));
        }
        return v;
    }

    private void agree(int node, String what, Object given, Object actual) {
        if (!given.equals(actual)) {
            throw new InputException(
                    document.nodeLocation(node),
                    "the " + what + " of " + document.pathText(document.firstPath.get(node)) + " is " + actual
                            + " in the graph, not " + given);
        }
    }

    private void checkEdge(int edge, int[] vertexOf, boolean mayDangle) {
        int from = document.nodes.find(document.edgeSourceKey.get(edge));
        int to = document.nodes.find(document.edgeTargetKey.get(edge));
        if (from < 0 || to < 0) {
            if (mayDangle) {
                return;
            }
            long key = (from < 0 ? document.edgeSourceKey : document.edgeTargetKey).get(edge);
            throw new InputException(
                    document.edgeLocation(edge), "dangling edge: no node has the id " + quote(document.keyText(key)));
        }
        int source = vertexOf[from];
        int target = vertexOf[to];
        // Allocations saved by older Fluxion releases list each edge in both directions.
        if (source >= 0 && target >= 0 && !hasEdge(source, target) && !hasEdge(target, source)) {
            throw new InputException(
                    document.edgeLocation(edge),
                    "the graph has no edge from " + document.name(from) + " to " + document.name(to));
        }
    }

    private boolean hasEdge(int source, int target) {
        for (int i = 0; i < graph.parentCount(target); i++) {
            if (graph.edgeSource(graph.parentEdge(target, i)) == source) {
                return true;
            }
        }
        return false;
    }
}
