package dev.allot.graph.io;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.notation.IdSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds what is inside a vertex, and how R lists it, without indexing the graph. */
public final class NodeContents {
    static final String CORE = "core";
    public static final List<String> TYPES_IN_R = List.of(CORE, "gpu");

    private final ResourceGraph graph;
    private final BitSet nodeTypes = new BitSet();

    /** For each vertex, the last search that reached it. */
    private final int[] reachedBy;

    private int searches;
    private int[] found = new int[64];
    private int count;

    public NodeContents(ResourceGraph graph) {
        this.graph = graph;
        reachedBy = new int[graph.vertexLimit()];
        for (int type = 0; type < graph.typeCount(); type++) {
            nodeTypes.set(type, Topology.isNodeType(graph.typeName(type)));
        }
    }

    /** Returns each vertex beneath one, but for nodes and what is in them. */
    public int[] beneath(int top) {
        searches++;
        count = 0;
        addChildren(top);
        return Arrays.copyOf(found, count);
    }

    private void addChildren(int v) {
        for (int i = 0; i < graph.childCount(v); i++) {
            int e = graph.childEdge(v, i);
            int child = graph.edgeTarget(e);
            if (graph.edgeSubsystem(e).equals(ResourceGraph.CONTAINMENT)
                    && reachedBy[child] != searches
                    && !nodeTypes.get(graph.typeOf(child))) {
                reachedBy[child] = searches;
                found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
                found[count++] = child;
                addChildren(child);
            }
        }
    }

    public static String spelt(String type, IdSet ids) {
        return ids.isEmpty() ? "no " + type : type + " " + ids;
    }

    public int[] ofType(int[] vertices, String type) {
        int wanted = graph.typeNamed(type);
        return Arrays.stream(vertices).filter(v -> graph.typeOf(v) == wanted).toArray();
    }

    /** Returns the ids as R lists them, where a vertex without one is 0. */
    public IdSet ids(int[] vertices) {
        IdSet.Builder ids = new IdSet.Builder();
        for (int v : vertices) {
            ids.add(Math.max(0, graph.id(v)));
        }
        return ids.build();
    }
}
