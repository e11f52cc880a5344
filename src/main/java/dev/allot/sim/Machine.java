package dev.allot.sim;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.notation.InputException;
import dev.allot.sim.trace.Processor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A resource graph with the totals that metrics need. Immutable, so simulations can share it. */
public final class Machine {
    /** Roughly what a vertex of a flat machine costs in a simulation. */
    private static final int VERTEX_BYTES = 400;

    private final ResourceGraph graph;
    private final Map<String, Long> totals = new LinkedHashMap<>();

    /** The unit of each type that has vertices of a size other than 1. */
    private final Map<String, String> poolUnits = new HashMap<>();

    private final List<String> meteredTypes;
    private final Inventory inventory;
    private final boolean allUp;

    public Machine(ResourceGraph graph) {
        this.graph = graph;
        List<String> metered = new ArrayList<>();
        boolean up = true;
        long[] sums = new long[graph.typeCount()];
        boolean[] isListed = new boolean[sums.length];
        boolean[] isMetered = new boolean[sums.length];
        int nodeType = graph.typeNamed("node");
        int gpuType = graph.typeNamed("gpu");
        for (int v = 0; v < graph.vertexLimit(); v++) {
            if (graph.isPresent(v)) {
                up &= graph.isUp(v);
                int type = graph.typeOf(v);
                sums[type] = sum(sums[type], graph.size(v));
                if (!isListed[type]) {
                    isListed[type] = true;
                    totals.put(graph.type(v), 0L);
                }
                if (graph.size(v) != 1) {
                    poolUnits.putIfAbsent(graph.type(v), graph.unit(v));
                }
                if (!isMetered[type] && (graph.childCount(v) == 0 || type == nodeType || type == gpuType)) {
                    isMetered[type] = metered.add(graph.type(v));
                }
            }
        }
        totals.replaceAll((type, none) -> sums[graph.typeNamed(type)]);
        inventory = new Inventory(graph);
        for (Feeds feeds : inventory.topology().feeds()) {
            totals.put(graph.typeName(feeds.type()), feeds.total());
            poolUnits.put(graph.typeName(feeds.type()), feeds.unit());
            if (!isMetered[feeds.type()]) {
                metered.add(graph.typeName(feeds.type()));
            }
        }
        meteredTypes = List.copyOf(metered);
        allUp = up;
    }

    /** Returns a machine with one node for each processor; unless a processor is a node, each has one core. */
    public static Machine flat(long processors, Processor processor) {
        long vertices = processor != Processor.NODE ? 2 * processors : processors;
        requireRoom(vertices, "a machine of " + processors + " processors");
        GraphBuilder builder = new GraphBuilder();
        builder.reserve(vertices + 1, vertices);
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        int nodeKind = builder.kind("node", "node", "", 1);
        for (int rank = 0; rank < processors; rank++) {
            int node = builder.addVertex(nodeKind, rank, rank);
            builder.addEdge(cluster, node);
            if (processor != Processor.NODE) {
                builder.addChild(node, Vertex.of("core", 0).withRank(rank));
            }
        }
        return new Machine(builder.build());
    }

    /** Refuses a machine that is yet to be built, if it would not fit. */
    public static void requireRoom(long vertices, String what) {
        long heap = Runtime.getRuntime().maxMemory();
        if (vertices > heap / VERTEX_BYTES) {
            throw new InputException(
                    what + " is too large for a heap of " + (heap >> 20) + " MiB; give Java more with -Xmx");
        }
    }

    public ResourceGraph graph() {
        return graph;
    }

    public Inventory inventory() {
        return inventory;
    }

    /** Returns the amount of a type, down vertices included. */
    public long total(String type) {
        return totals.getOrDefault(type, 0L);
    }

    Set<String> types() {
        return totals.keySet();
    }

    boolean isAllUp() {
        return allUp;
    }

    public boolean hasPoolsOf(String type) {
        return poolUnits.containsKey(type);
    }

    /** Returns the unit of a type's {@link #total}, or the empty string if that is a plain count. */
    public String unit(String type) {
        return poolUnits.getOrDefault(type, "");
    }

    /** Returns the types whose use is measured: nodes, GPUs, and whatever has nothing beneath it. */
    public List<String> meteredTypes() {
        return meteredTypes;
    }

    /** Returns the same, less nodes if they have cores: one that is not held whole may still be busy. */
    List<String> partTypes() {
        return meteredTypes.stream()
                .filter(type -> !type.equals("node") || total("core") == 0)
                .toList();
    }

    /** Returns the names of the nodes, in graph order. */
    public List<String> hosts() {
        List<String> hosts = new ArrayList<>();
        for (int v = 0; v < graph.vertexLimit(); v++) {
            if (graph.isPresent(v) && Topology.isNodeType(graph.type(v))) {
                hosts.add(graph.name(v));
            }
        }
        return hosts;
    }

    private static long sum(long total, long size) {
        if (size > Long.MAX_VALUE - total) {
            throw new InputException("the sizes of one resource type add up to more than 64 bits hold");
        }
        return total + size;
    }
}
