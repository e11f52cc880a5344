package dev.allot.emit.write;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.RProperties;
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
 * <p>The fast path: a node that is listed in full always has the same children, so their text is made once and kept, and a node like the one before it shares that one's.
 */
final class Execution implements Listing.Visitor {
    private final Topology topology;
    private final ResourceGraph graph;
    private final @Nullable String[] wholeNodes;
    private final boolean keepsBareNodes;
    private final int coreType;
    private final int gpuType;
    private final Map<String, IdSet.Builder> ranksByChildren = new TreeMap<>();
    private IdSet.@Nullable Builder cores;
    private IdSet.@Nullable Builder gpus;
    private int lastWholeNode = -1;
    private String lastWholeChildren = "";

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
        if (!topology.isNode(position) || topology.row(position) < 0 || topology.hasNodeBeneath(position)) {
            return false;
        }
        String children = wholeNodes[topology.row(position)];
        if (children == null) {
            children = hasSameInside(lastWholeNode, position) ? lastWholeChildren : childrenInFull(position);
            wholeNodes[topology.row(position)] = children;
        }
        lastWholeNode = position;
        lastWholeChildren = children;
        addNode(position, children);
        return true;
    }

    private boolean hasSameInside(int known, int node) {
        int length = topology.end(node) - node;
        boolean same = known >= 0 && topology.end(known) - known == length;
        for (int offset = 1; same && offset < length; offset++) {
            same = topology.type(known + offset) == topology.type(node + offset)
                    && topology.isSpared(known + offset) == topology.isSpared(node + offset)
                    && graph.id(topology.vertex(known + offset)) == graph.id(topology.vertex(node + offset));
        }
        return same;
    }

    private String childrenInFull(int node) {
        for (int position = node + 1; position < topology.end(node); position++) {
            if (topology.shadows(node, position)) {
                addChildren(position, 1);
            }
        }
        return takeChildren();
    }

    @Override
    public void vertex(int position, int depth, long amount, boolean exclusive, boolean parentExclusive) {
        if (topology.isNode(position)) {
            addNode(position, takeChildren());
        } else if (topology.isWithinNode(position)) {
            addChildren(position, 1);
        }
    }

    @Override
    public void leaves(int first, int count, int depth, boolean parentExclusive) {
        addChildren(first, count);
    }

    private void addChildren(int first, int count) {
        int type = topology.type(first);
        if (type == coreType) {
            cores = withIds(cores, first, count);
        } else if (type == gpuType) {
            gpus = withIds(gpus, first, count);
        }
    }

    private IdSet.Builder withIds(IdSet.@Nullable Builder known, int first, int count) {
        IdSet.Builder ids = known == null ? new IdSet.Builder() : known;
        for (int position = first; position < first + count; position++) {
            ids.add(Math.max(0, graph.id(topology.vertex(position))));
        }
        return ids;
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
        ranksOf(ranksByChildren, children).add(rank);
        if (nodeCount == nodes.length) {
            nodes = Arrays.copyOf(nodes, nodeCount * 4);
        }
        nodes[nodeCount++] = (long) rank << 32 | position;
    }

    private static IdSet.Builder ranksOf(Map<String, IdSet.Builder> ranks, String key) {
        IdSet.Builder known = ranks.get(key);
        if (known == null) {
            known = new IdSet.Builder();
            ranks.put(key, known);
        }
        return known;
    }

    boolean isEmpty() {
        return nodeCount == 0;
    }

    /** Returns the host names in the order of their ranks. */
    private Hostlist hosts() {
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
        if (hasProperties()) {
            Json.object(out, "properties", properties());
        }
        return out.append(", \"starttime\": ")
                .append(start)
                .append(", \"expiration\": ")
                .append(end)
                .append('}');
    }

    private boolean hasProperties() {
        for (int i = 0; i < nodeCount; i++) {
            if (!graph.properties(topology.vertex((int) nodes[i])).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private Map<String, IdSet> properties() {
        Map<String, IdSet.Builder> ranks = new TreeMap<>();
        Map<String, String> last = Map.of();
        List<IdSet.Builder> lastRanks = new ArrayList<>();
        for (int i = 0; i < nodeCount; i++) {
            Map<String, String> properties = graph.properties(topology.vertex((int) nodes[i]));
            if (!properties.equals(last)) {
                last = properties;
                lastRanks.clear();
                for (String name : RProperties.of(properties)) {
                    lastRanks.add(ranksOf(ranks, name));
                }
            }
            for (int k = 0; k < lastRanks.size(); k++) {
                lastRanks.get(k).add(nodes[i] >>> 32);
            }
        }
        Map<String, IdSet> built = new TreeMap<>();
        for (Map.Entry<String, IdSet.Builder> entry : ranks.entrySet()) {
            built.put(entry.getKey(), entry.getValue().build());
        }
        return built;
    }
}
