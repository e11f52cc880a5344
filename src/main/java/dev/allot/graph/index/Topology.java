package dev.allot.graph.index;

import dev.allot.graph.ResourceGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One subsystem of a graph, unfolded into a tree and numbered in pre-order.
 *
 * <p>The idea: a subtree is then the range of positions from {@code p} to {@code end(p)}, and its children are found
 * by jumping from end to end. A vertex with several parents has one position for each route, its twins. Position
 * {@link #TOP} stands above the root, so that the root too is beneath something.
 *
 * <p>The pools that feed containment's nodes from other subsystems are the root's last children, and spared.
 *
 * <p>A position that has children also has a row, which indexes whatever is kept for each subtree. Only structure is
 * indexed: status and properties are read from the current graph. Immutable.
 */
public final class Topology {
    /** The position above the root. It is no vertex. */
    public static final int TOP = 0;

    /** The position of the subsystem's root. */
    public static final int ROOT = 1;

    public static final String STORAGE_NODE = "storage_node";

    private static final int NODE = 1;
    private static final int INSIDE_NODE = 2;
    private static final int SPARED_ROOT = 4;
    private static final int SPARED = 8;
    private static final int POOL = 16;
    private static final int ABOVE_NODE = 32;

    private final ResourceGraph graph;
    private final String subsystem;
    private final int count;
    private final int[] vertices;
    private final int[] parents;
    private final int[] ends;
    private final int[] rows;
    private final int[] rowPositions;
    private final int[] firstPositions;
    private final int @Nullable [] nextTwins;
    private final int[] types;
    private final byte[] flags;
    private final SubtreeTotals totals;
    private final TypeFacts facts;
    private final NodeIndex nodes;
    private final int firstFeed;
    private final List<Feeds> feeds;

    /** Indexes a subsystem; vertices of the {@code spared} types stand outside their ancestors' exclusivity. */
    public Topology(ResourceGraph graph, String subsystem, Set<String> spared) {
        PreOrder order = new PreOrder(graph, subsystem);
        this.graph = graph;
        this.subsystem = subsystem;
        count = order.count;
        firstFeed = order.firstFeed;
        vertices = order.vertices;
        parents = order.parents;
        ends = order.ends;
        firstPositions = order.firstPositions;
        nextTwins = order.twinRings();
        types = new int[count];
        flags = new byte[count];
        rows = new int[count];
        rowPositions = classify(spared);
        totals = new SubtreeTotals(this);
        facts = new TypeFacts(this);
        nodes = new NodeIndex(this);
        feeds = firstFeed == count ? List.of() : findFeeds();
    }

    private List<Feeds> findFeeds() {
        Map<Integer, Map<List<Integer>, List<Integer>>> pools = new TreeMap<>();
        for (int position = firstFeed; position < count; position++) {
            pools.computeIfAbsent(types[position], type -> new LinkedHashMap<>())
                    .computeIfAbsent(ownersOf(vertices[position]), owners -> new ArrayList<>())
                    .add(position);
        }
        return pools.entrySet().stream()
                .map(each -> new Feeds(this, each.getKey(), each.getValue()))
                .toList();
    }

    /** A pool feeds what lies beneath it or, as a leaf, beneath its parents. */
    private List<Integer> ownersOf(int pool) {
        return graph.childCount(pool) > 0 || graph.parentCount(pool) == 0
                ? List.of(pool)
                : IntStream.range(0, graph.parentCount(pool))
                        .mapToObj(i -> graph.edgeSource(graph.parentEdge(pool, i)))
                        .toList();
    }

    private int[] classify(Set<String> spared) {
        int[] typeFlags = new int[graph.typeCount()];
        for (int type = 0; type < typeFlags.length; type++) {
            String name = graph.typeName(type);
            typeFlags[type] = (isNodeType(name) ? NODE : 0) | (spared.contains(name) ? SPARED_ROOT | SPARED : 0);
        }
        int[] interior = new int[64];
        int rowCount = 1;
        types[TOP] = -1;
        for (int position = ROOT; position < count; position++) {
            int vertex = vertices[position];
            int above = flags[parents[position]];
            types[position] = graph.typeOf(vertex);

            flags[position] = (byte) (typeFlags[types[position]]
                    | (above & SPARED)
                    | ((above & (NODE | INSIDE_NODE)) != 0 ? INSIDE_NODE : 0)
                    | (isFeed(position) ? SPARED_ROOT | SPARED | POOL : 0)
                    | (isPool(graph, vertex) ? POOL : 0));
            for (int at = parents[position]; isNode(position) && at >= 0 && !hasNodeBeneath(at); at = parents[at]) {
                flags[at] |= ABOVE_NODE;
            }
            if (ends[position] == position + 1) {
                rows[position] = -1;
            } else {
                if (rowCount == interior.length) {
                    interior = Arrays.copyOf(interior, rowCount * 2);
                }
                interior[rowCount] = position;
                rows[position] = rowCount++;
            }
        }
        return Arrays.copyOf(interior, rowCount);
    }

    /** Returns whether vertices of this type are hosts, to which ranks and constraints apply. */
    public static boolean isNodeType(String type) {
        return type.equals("node") || type.equals(STORAGE_NODE);
    }

    /** Returns the graph as it was indexed. Its status and properties may be out of date. */
    public ResourceGraph graph() {
        return graph;
    }

    public String subsystem() {
        return subsystem;
    }

    public SubtreeTotals totals() {
        return totals;
    }

    public TypeFacts facts() {
        return facts;
    }

    public NodeIndex nodes() {
        return nodes;
    }

    /** Returns the feeds of each type that has any. */
    public List<Feeds> feeds() {
        return feeds;
    }

    /** Returns the feeds of a type; null if its vertices are in this subsystem, or nowhere. */
    public @Nullable Feeds feedsOf(int type) {
        for (Feeds each : feeds) {
            if (each.type() == type) {
                return each;
            }
        }
        return null;
    }

    /** Returns whether the position is a pool of another subsystem. */
    public boolean isFeed(int position) {
        return position >= firstFeed;
    }

    /** Returns the first position that is; or the count, if none is. */
    public int firstFeed() {
        return firstFeed;
    }

    /** Returns whether a position's vertex is up in a graph of this structure, as for a feed some route to it must be. */
    public boolean isUp(ResourceGraph current, int position) {
        return isFeed(position) ? Feeds.hasRouteUp(current, vertices[position]) : current.isUp(vertices[position]);
    }

    /** Returns the number of the node that a position is or lies in, or else of the first beneath it. */
    public int firstNodeAt(int position) {
        return nodes.before(isWithinNode(position) ? nodeOf(position) : position);
    }

    /** Returns the number after the last such node. */
    public int endOfNodesAt(int position) {
        return isWithinNode(position) ? firstNodeAt(position) + 1 : nodes.before(ends[position]);
    }

    static boolean isPool(ResourceGraph graph, int vertex) {
        return graph.size(vertex) > 1 || !graph.unit(vertex).isEmpty();
    }

    /** Returns the number of positions, {@link #TOP} included. */
    public int count() {
        return count;
    }

    public int vertex(int position) {
        return vertices[position];
    }

    /** Returns the first position of a vertex, or -1 if the subsystem does not reach it. */
    public int positionOf(int vertex) {
        return vertex < firstPositions.length && firstPositions[vertex] > TOP ? firstPositions[vertex] : -1;
    }

    /** Returns the parent, which is -1 for {@link #TOP}. */
    public int parent(int position) {
        return parents[position];
    }

    /** Returns the first position after the subtree. */
    public int end(int position) {
        return ends[position];
    }

    /** Returns whether {@code position} is {@code top} or lies beneath it. */
    public boolean contains(int top, int position) {
        return top <= position && position < ends[top];
    }

    /** Returns the child of {@code ancestor} on the way to {@code position}. */
    public int childToward(int ancestor, int position) {
        int child = position;
        while (parents[child] != ancestor) {
            child = parents[child];
        }
        return child;
    }

    /** Returns the path of the parent by which the position is reached; "/" for the root. */
    public String pathOfParent(int position) {
        int vertex = vertices[position];
        int edge = isFeed(position) && graph.parentCount(vertex) > 0 ? graph.parentEdge(vertex, 0) : -1;
        String path = edge >= 0
                ? graph.path(graph.edgeSource(edge), graph.edgeSubsystem(edge))
                : position == ROOT || isFeed(position) ? null : graph.path(vertices[parents[position]], subsystem);
        return path == null ? "/" : path;
    }

    /** Returns the vertices at these positions, and those beneath them that no other route reaches. */
    public BitSet verticesOnlyWithin(BitSet tops) {
        BitSet within = new BitSet();
        for (int top = tops.nextSetBit(0); top >= 0; top = tops.nextSetBit(top + 1)) {
            within.set(top, ends[top]);
            forEachMirror(top, false, twin -> within.set(twin, ends[twin]));
        }
        BitSet found = new BitSet();
        for (int position = within.nextSetBit(0); position >= 0; position = within.nextSetBit(position + 1)) {
            int twin = nextTwin(position);
            while (twin != position && within.get(twin)) {
                twin = nextTwin(twin);
            }
            found.set(vertices[position], twin == position);
        }
        return found;
    }

    public int type(int position) {
        return types[position];
    }

    public long size(int position) {
        return graph.size(vertices[position]);
    }

    /** Returns the row of a position with children, or -1. Rows ascend with positions. */
    public int row(int position) {
        return rows[position];
    }

    public int rowCount() {
        return rowPositions.length;
    }

    public int positionOfRow(int row) {
        return rowPositions[row];
    }

    /** Returns whether any child of the position has children. */
    public boolean hasGrandchildren(int position) {
        int next = rows[position] + 1;
        return next > 0 && next < rowPositions.length && rowPositions[next] < ends[position];
    }

    public boolean hasNodeBeneath(int position) {
        return (flags[position] & ABOVE_NODE) != 0;
    }

    /** Returns whether the position is a node or has one beneath it. */
    public boolean hasNodeWithin(int position) {
        return (flags[position] & (NODE | ABOVE_NODE)) != 0;
    }

    public boolean isNode(int position) {
        return (flags[position] & NODE) != 0;
    }

    /** Returns whether the position is a node or lies beneath one. */
    public boolean isWithinNode(int position) {
        return (flags[position] & (NODE | INSIDE_NODE)) != 0;
    }

    /** Returns the nearest node at or above a position, or -1. */
    public int nodeOf(int position) {
        if (!isWithinNode(position)) {
            return -1;
        }
        int node = position;
        while (!isNode(node)) {
            node = parents[node];
        }
        return node;
    }

    /** Returns a node's rank. R needs one for every node, so those without are numbered after the highest. */
    public int rank(int node) {
        int rank = graph.rank(vertices[node]);
        return rank >= 0 ? rank : facts.firstUnusedRank() + Arrays.binarySearch(facts.unrankedNodes(), node);
    }

    public boolean isPool(int position) {
        return (flags[position] & POOL) != 0;
    }

    /** Returns whether the position is of a spared type, so that its ancestors' exclusivity stops here. */
    public boolean isSparedRoot(int position) {
        return (flags[position] & SPARED_ROOT) != 0;
    }

    /** Returns whether the position is of a spared type or lies beneath one. */
    public boolean isSpared(int position) {
        return (flags[position] & SPARED) != 0;
    }

    /** Returns whether holding {@code top} exclusively holds {@code position}, which lies beneath it. */
    public boolean shadows(int top, int position) {
        for (int at = position; at != top && isSpared(at); at = parents[at]) {
            if (isSparedRoot(at)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether no vertex has several positions. */
    public boolean isTree() {
        return nextTwins == null;
    }

    /** Returns the next position of the same vertex, round a ring; a lone position is its own next. */
    public int nextTwin(int position) {
        return nextTwins == null ? position : nextTwins[position];
    }

    /** Returns this position or a twin of it that is not closed and lies beneath none that is; -1 if there is none. */
    public int openRoute(int position, IntPredicate isClosed) {
        int twin = position;
        do {
            int at = twin;
            while (at > TOP && !isClosed.test(at)) {
                at = parents[at];
            }
            if (at == TOP) {
                return twin;
            }
            twin = nextTwin(twin);
        } while (twin != position);
        return -1;
    }

    /**
     * Visits the other positions at which a hold on {@code position} must show: its twins and, for a hold of the
     * whole subtree, the twins outside it of everything it shadows.
     */
    public void forEachMirror(int position, boolean whole, IntConsumer action) {
        int end = whole ? ends[position] : position + 1;
        for (int inside = position; inside < end; inside++) {
            if (nextTwin(inside) == inside || !shadows(position, inside)) {
                continue;
            }
            for (int twin = nextTwin(inside); twin != inside; twin = nextTwin(twin)) {
                if (!contains(position, twin)) {
                    action.accept(twin);
                }
            }
        }
    }
}
