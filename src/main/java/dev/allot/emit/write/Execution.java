package dev.allot.emit.write;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A listing reduced to R's {@code execution} section: the cores and GPUs of each rank.
 *
 * <p>The fast path: a node that is listed in full always has the same children, so their text is made once and kept.
 */
public final class Execution implements Listing.Visitor {
    private final Topology topology;
    private final ResourceGraph graph;
    private final @Nullable String[] wholeNodes;
    private final boolean keepsBareNodes;
    private final int coreType;
    private final int gpuType;
    private final Map<String, IdSet.Builder> ranksByChildren = new TreeMap<>();
    private IdSet.@Nullable Builder cores;
    private IdSet.@Nullable Builder gpus;
    private int wholeNodeInProgress = -1;

    /** Rank and position of each node, packed so that they sort by rank. */
    private long[] nodes = new long[4];

    private int nodeCount;

    /** The array keeps the children of whole nodes from one R to the next, by row. */
    Execution(
            Topology topology,
            ResourceGraph graph,
            Listing listing,
            @Nullable String[] wholeNodes,
            boolean keepsBareNodes) {
        this.topology = topology;
        this.graph = graph;
        this.wholeNodes = wholeNodes;
        this.keepsBareNodes = keepsBareNodes;
        coreType = graph.typeNamed("core");
        gpuType = graph.typeNamed("gpu");
        listing.walk(this);
        Arrays.sort(nodes, 0, nodeCount);
    }

    @Override
    public boolean takesInFull(int position) {
        if (!topology.isNode(position) || topology.row(position) < 0) {
            return false;
        }
        String children = wholeNodes[topology.row(position)];
        if (children == null) {
            wholeNodeInProgress = position;
            return false;
        }
        addNode(position, children);
        return true;
    }

    @Override
    public void vertex(int position, int depth, long amount, boolean exclusive, boolean parentExclusive) {
        int type = topology.type(position);
        if (topology.isNode(position)) {
            String children = takeChildren();
            if (position == wholeNodeInProgress) {
                children = children.intern();
                wholeNodes[topology.row(position)] = children;
            }
            addNode(position, children);
        } else if ((type == coreType || type == gpuType) && topology.isWithinNode(position)) {
            long id = Math.max(0, graph.id(topology.vertex(position)));
            if (type == coreType) {
                cores = (cores == null ? new IdSet.Builder() : cores).add(id);
            } else {
                gpus = (gpus == null ? new IdSet.Builder() : gpus).add(id);
            }
        }
    }

    private String takeChildren() {
        StringBuilder children = new StringBuilder(32).append('{');
        if (cores != null) {
            children.append("\"core\": \"").append(cores.build()).append('"');
        }
        if (gpus != null) {
            Json.next(children).append("\"gpu\": \"").append(gpus.build()).append('"');
        }
        cores = null;
        gpus = null;
        return children.append('}').toString();
    }

    private void addNode(int position, String children) {
        if (!keepsBareNodes && children.equals("{}")) {
            return;
        }
        int rank = topology.rank(position);
        add(ranksByChildren, children, rank);
        if (nodeCount == nodes.length) {
            nodes = Arrays.copyOf(nodes, nodeCount * 4);
        }
        nodes[nodeCount++] = (long) rank << 32 | position;
    }

    private static void add(Map<String, IdSet.Builder> ranks, String key, long rank) {
        IdSet.Builder known = ranks.get(key);
        if (known == null) {
            known = new IdSet.Builder();
            ranks.put(key, known);
        }
        known.add(rank);
    }

    boolean isEmpty() {
        return nodeCount == 0;
    }

    public IdSet ranks() {
        IdSet.Builder ranks = new IdSet.Builder();
        for (int i = 0; i < nodeCount; i++) {
            ranks.add(nodes[i] >>> 32);
        }
        return ranks.build();
    }

    /** Returns the host names in the order of their ranks. */
    public Hostlist hosts() {
        List<String> names = new ArrayList<>(nodeCount);
        for (int i = 0; i < nodeCount; i++) {
            if (i == 0 || nodes[i] >>> 32 != nodes[i - 1] >>> 32) {
                names.add(graph.name(topology.vertex((int) nodes[i])));
            }
        }
        return Hostlist.of(names);
    }

    StringBuilder appendRLite(StringBuilder out) {
        out.append('[');
        for (Map.Entry<String, IdSet.Builder> entry : ranksByChildren.entrySet()) {
            Json.next(out).append("{\"rank\": \"").append(entry.getValue().build());
            out.append("\", \"children\": ").append(entry.getKey()).append('}');
        }
        return out.append(']');
    }

    /** Appends the section as an object; {@code slots} is left out if it is 0. */
    StringBuilder appendTo(StringBuilder out, int slots, long start, long end) {
        appendRLite(out.append("{\"R_lite\": ")).append(", \"nodelist\": [");
        if (nodeCount > 0) {
            Json.string(out, hosts().toString());
        }
        out.append(']');
        if (slots > 0) {
            out.append(", \"nslots\": ").append(slots);
        }
        Json.object(out, "properties", properties());
        return out.append(", \"starttime\": ")
                .append(start)
                .append(", \"expiration\": ")
                .append(end)
                .append('}');
    }

    private Map<String, IdSet> properties() {
        Map<String, IdSet.Builder> ranks = new TreeMap<>();
        for (int i = 0; i < nodeCount; i++) {
            Map<String, String> properties = Printer.visibleProperties(graph, topology.vertex((int) nodes[i]));
            for (Map.Entry<String, String> property : properties.entrySet()) {
                String value = property.getValue();
                add(ranks, value.isEmpty() ? property.getKey() : property.getKey() + "=" + value, nodes[i] >>> 32);
            }
        }
        Map<String, IdSet> built = new TreeMap<>();
        for (Map.Entry<String, IdSet.Builder> entry : ranks.entrySet()) {
            built.put(entry.getKey(), entry.getValue().build());
        }
        return built;
    }
}
