package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.Units;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The feeds of one type, in levels. Immutable.
 *
 * <p>A feed encloses the feeds and nodes that it feeds entirely and that no smaller one encloses. So they form a forest, which
 * says all there is unless two feeds have only some of their nodes in common.
 */
public final class Feeds {
    private static final int[] NONE = {};

    private final Topology topology;
    private final int type;
    private final List<Feed> all = new ArrayList<>();
    private final int[][] byNode;
    private final int[] enclosing;
    private final BitSet innermost = new BitSet();
    private final BitSet outermost = new BitSet();
    private final long grain;

    /** Takes the positions of the pools by the vertices that have them. */
    Feeds(Topology topology, int type, Map<List<Integer>, List<Integer>> pools) {
        this.topology = topology;
        this.type = type;
        byNode = new int[topology.nodes().count()][];
        Arrays.fill(byNode, NONE);
        pools.entrySet().stream()
                .map(each -> Map.entry(each, nodesBeneath(each.getKey())))
                .sorted(Comparator.comparingInt(each -> each.getValue().cardinality()))
                .forEach(
                        each -> add(each.getKey().getKey().get(0), each.getKey().getValue(), each.getValue()));
        enclosing = all.stream().mapToInt(this::findEnclosing).toArray();
        all.stream()
                .filter(feed -> enclosing[feed.index()] < 0 && !feed.nodes().isEmpty())
                .forEach(feed -> Arrays.stream(feed.pools()).forEach(outermost::set));
        long[] sizes = topology.facts().of(type).units().stream()
                .mapToLong(Units::sizeOf)
                .sorted()
                .toArray();
        grain = Arrays.stream(sizes).allMatch(size -> size % sizes[0] == 0) ? sizes[0] : 1;
    }

    private BitSet nodesBeneath(List<Integer> owners) {
        ResourceGraph graph = topology.graph();
        BitSet nodes = new BitSet();
        Set<Integer> seen = new HashSet<>(owners);
        for (Deque<Integer> open = new ArrayDeque<>(owners); !open.isEmpty(); ) {
            int vertex = open.remove();
            for (int i = 0; i < graph.childCount(vertex); i++) {
                int edge = graph.childEdge(vertex, i);
                if (!graph.edgeSubsystem(edge).equals(ResourceGraph.CONTAINMENT) && seen.add(graph.edgeTarget(edge))) {
                    open.add(graph.edgeTarget(edge));
                }
            }
            int first = topology.positionOf(vertex);
            for (int at = first; at >= 0; at = topology.nextTwin(at) == first ? -1 : topology.nextTwin(at)) {
                nodes.set(topology.firstNodeAt(at), topology.endOfNodesAt(at));
            }
        }
        for (int node = nodes.nextSetBit(0); node >= 0 && !topology.isTree(); node = nodes.nextSetBit(node + 1)) {
            topology.forEachMirror(
                    topology.nodes().position(node),
                    false,
                    twin -> nodes.set(topology.nodes().before(twin)));
        }
        return nodes;
    }

    /** Returns whether vertices that are up lead to one from the top of a subsystem other than containment. */
    static boolean hasRouteUp(ResourceGraph graph, int pool) {
        Set<Integer> seen = new HashSet<>();
        for (Deque<Integer> open = new ArrayDeque<>(List.of(pool)); !open.isEmpty(); ) {
            int vertex = open.remove();
            if (graph.isUp(vertex) && seen.add(vertex)) {
                int before = open.size();
                IntStream.range(0, graph.parentCount(vertex))
                        .map(i -> graph.parentEdge(vertex, i))
                        .filter(edge -> !graph.edgeSubsystem(edge).equals(ResourceGraph.CONTAINMENT))
                        .forEach(edge -> open.add(graph.edgeSource(edge)));
                if (open.size() == before) {
                    return true;
                }
            }
        }
        return false;
    }

    private void add(int owner, List<Integer> pools, BitSet nodes) {
        ResourceGraph graph = topology.graph();
        int pool = topology.vertex(pools.get(0));
        String subsystem = graph.paths(pool).isEmpty() ? "" : graph.paths(pool).firstKey();
        int named = pools.size() == 1 ? pool : owner;
        String path = Objects.requireNonNullElse(graph.path(named, subsystem), graph.name(named));
        int index = all.size();
        all.add(new Feed(index, path, pools.stream().mapToInt(Integer::intValue).toArray(), nodes, subtreeOf(nodes)));
        nodes.stream().forEach(node -> {
            innermost.set(index, innermost.get(index) || byNode[node].length == 0);
            byNode[node] = Arrays.copyOf(byNode[node], byNode[node].length + 1);
            byNode[node][byNode[node].length - 1] = index;
        });
    }

    private int subtreeOf(BitSet nodes) {
        int first = nodes.nextSetBit(0);
        int at = first < 0 ? -1 : topology.nodes().position(first);
        while (at > Topology.ROOT && topology.endOfNodesAt(at) < nodes.length()) {
            at = topology.parent(at);
        }
        boolean isSame = at >= 0
                && topology.firstNodeAt(at) == first
                && topology.endOfNodesAt(at) == nodes.nextClearBit(first)
                && nodes.nextClearBit(first) == nodes.length();
        return isSame ? at : -1;
    }

    private int findEnclosing(Feed feed) {
        return Arrays.stream(feed.nodes().isEmpty() ? NONE : byNode[feed.nodes().nextSetBit(0)])
                .filter(other -> other > feed.index()
                        && feed.nodes().stream().allMatch(all.get(other).nodes()::get))
                .findFirst()
                .orElse(-1);
    }

    public int type() {
        return type;
    }

    public List<Feed> all() {
        return all;
    }

    /** Returns the numbers of the feeds that a node draws on, the innermost first. The array must not be changed. */
    public int[] of(int node) {
        return byNode[node];
    }

    /** Returns the number of the feed that encloses one, which is higher; -1 if it is outermost. */
    public int enclosing(int feed) {
        return enclosing[feed];
    }

    public boolean isInnermostOfANode(int feed) {
        return innermost.get(feed);
    }

    /** Returns how many base units, such as watts, a grain is. Every pool's unit is a multiple of it. */
    public long grain() {
        return grain;
    }

    /** Returns how many grains one of a pool's size is. */
    public long grainsOf(int pool) {
        return Units.sizeOf(topology.graph().unit(topology.vertex(pool))) / grain;
    }

    /** Returns whether a position is a pool of an outermost feed. Every draw shows in those once. */
    public boolean isOutermost(int position) {
        return outermost.get(position);
    }

    /** Returns how many grains the outermost feeds have. */
    public long total() {
        return outermost.stream()
                .mapToLong(pool -> topology.size(pool) * grainsOf(pool))
                .sum();
    }

    /** Returns the unit of a grain. */
    public String unit() {
        return topology.facts().of(type).units().stream()
                .filter(unit -> Units.sizeOf(unit) == grain)
                .findFirst()
                .orElse("B");
    }
}
