package dev.allot.graph.io.jgf;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Problems;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a {@link JgfDocument} to a graph. Loading is attaching to nothing.
 *
 * <p>A node with the path and rank of a vertex that exists is that vertex, and an edge is added only if one of its
 * ends is new. A path that continues a parent's is not stored as text.
 */
public final class JgfLoader {
    private final JgfDocument document;
    private final @Nullable ResourceGraph base;
    private final GraphBuilder builder;
    private final Problems problems;
    private final int firstNew;
    private final int[] vertexOf;
    private final int[] kindHandles;
    /** The nodes that made a vertex. */
    private final BitSet makers = new BitSet();
    /** The path entries that have been given to their vertices. */
    private final BitSet placed = new BitSet();

    /** For each path, the first node to have it, plus one. Later ones, of other ranks, are in {@link #sharers}. */
    private final IntColumn firstOwner = new IntColumn();

    private final Map<List<Integer>, Integer> sharers = new HashMap<>();

    /** For each vertex, the first edge into it, plus one. Later ones are in {@link #furtherEdges}. */
    private final IntColumn firstEdgeIn = new IntColumn();

    private final Set<List<Integer>> furtherEdges = new HashSet<>();

    /** The document's uniq ids that the base graph already uses. A new vertex with one is numbered afresh. */
    private final Set<Long> takenIds = new HashSet<>();

    private long highestId;

    private JgfLoader(JgfDocument document, @Nullable ResourceGraph base, Problems problems) {
        this.document = document;
        this.base = base;
        this.problems = problems;
        builder = base == null ? new GraphBuilder() : base.toBuilder();
        firstNew = builder.vertexLimit();
        vertexOf = new int[document.nodeCount()];
        kindHandles = new int[document.kinds.size()];
        Arrays.fill(kindHandles, -1);
        if (base != null) {
            findTakenIds(base);
        }
    }

    private void findTakenIds(ResourceGraph graph) {
        long[] wanted = IntStream.range(0, vertexOf.length)
                .mapToLong(this::uniqId)
                .sorted()
                .toArray();
        highestId = wanted.length == 0 ? 0 : wanted[wanted.length - 1];
        for (int v = 0; v < graph.vertexLimit(); v++) {
            highestId = Math.max(highestId, graph.uniqId(v));
            if (graph.isPresent(v) && Arrays.binarySearch(wanted, graph.uniqId(v)) >= 0) {
                takenIds.add(graph.uniqId(v));
            }
        }
    }

    private long uniqId(int node) {
        return document.uniqIdOffset.get(node) + node;
    }

    /** Returns the graph that a document describes. */
    public static ResourceGraph load(JgfDocument document, Problems problems) {
        ResourceGraph graph = new JgfLoader(document, null, problems).run();
        if (graph.root(ResourceGraph.CONTAINMENT) < 0) {
            throw new InputException(
                    Location.of(document.source), "the graph has no root: no containment path has just one slash");
        }
        return graph;
    }

    /** Returns {@code base} with what is new in a document. */
    public static ResourceGraph attach(JgfDocument document, ResourceGraph base, Problems problems) {
        return new JgfLoader(document, base, problems).run();
    }

    private ResourceGraph run() {
        try {
            builder.reserve(document.nodeCount(), document.edgeCount);
            for (int node = 0; node < vertexOf.length; node++) {
                int known = knownVertex(node);
                vertexOf[node] = known >= 0 ? known : addVertex(node);
            }
            for (int edge = 0; edge < document.edgeCount; edge++) {
                addEdge(edge);
            }
            for (int node = makers.nextSetBit(0); node >= 0; node = makers.nextSetBit(node + 1)) {
                storeOtherPaths(node);
            }
            return builder.build();
        } catch (InputException e) {
            throw e.at(Location.of(document.source));
        }
    }

    private int knownVertex(int node) {
        int rank = document.rank.get(node);
        for (int entry = document.firstPath.get(node); entry < document.firstPath.get(node + 1); entry++) {
            int existing = base == null ? -1 : JgfResolver.find(base, document.pathText(entry), rank);
            if (existing >= 0) {
                return existing;
            }
            int earlier = earlierNode(document.path.get(entry), rank);
            if (earlier >= 0) {
                problems.warn(
                        document.nodeLocation(node),
                        "duplicate path " + document.pathText(entry)
                                + ": read as the node with that path and rank on line "
                                + document.nodeLine.get(earlier));
                return vertexOf[earlier];
            }
        }
        return -1;
    }

    private int earlierNode(int path, int rank) {
        int first = firstOwner.get(path) - 1;
        return first < 0 || document.rank.get(first) == rank ? first : sharers.getOrDefault(List.of(path, rank), -1);
    }

    private int addVertex(int node) {
        int kind = document.kind.get(node);
        if (kindHandles[kind] < 0) {
            JgfDocument.Kind shared = document.kinds.get(kind);
            kindHandles[kind] = builder.kind(shared.type(), shared.basename(), shared.unit(), shared.size());
        }
        int rank = document.rank.get(node);
        int v = builder.addVertex(kindHandles[kind], document.id.get(node), rank);
        builder.setUniqId(v, base != null && takenIds.contains(uniqId(node)) ? ++highestId : uniqId(node));
        if (document.nameSymbol.get(node) != Symbols.NONE) {
            builder.setName(v, document.name(node));
        }
        if (document.has(node, JgfDocument.DOWN)) {
            builder.setStatus(v, false);
        }
        if (document.propertySet.get(node) != 0) {
            builder.setProperties(v, document.propertySets.get(document.propertySet.get(node)));
        }
        makers.set(node);
        for (int entry = document.firstPath.get(node); entry < document.firstPath.get(node + 1); entry++) {
            int path = document.path.get(entry);
            if (firstOwner.get(path) == 0) {
                firstOwner.set(path, node + 1);
            } else {
                sharers.putIfAbsent(List.of(path, rank), node);
            }
            if (document.trie.prefix(path) == PathTrie.TOP) {
                makeRoot(node, v, entry);
            }
        }
        return v;
    }

    private void makeRoot(int node, int v, int entry) {
        builder.setPath(v, document.subsystemOf(entry), document.pathText(entry));
        placed.set(entry);
        try {
            builder.setRoot(document.subsystemOf(entry), v);
        } catch (InputException e) {
            problems.error(document.nodeLocation(node), e.reason());
        }
    }

    private void addEdge(int edge) {
        int from = end(edge, document.edgeSourceKey.get(edge));
        int to = end(edge, document.edgeTargetKey.get(edge));
        if (from < 0 || to < 0 || (vertexOf[from] < firstNew && vertexOf[to] < firstNew)) {
            return;
        }
        int s = document.edgeSubsystem.get(edge);
        if (isRepeat(edge, vertexOf[from], vertexOf[to], s)) {
            problems.error(
                    document.edgeLocation(edge),
                    "duplicate edge from " + document.name(from) + " to " + document.name(to));
            return;
        }
        String subsystem = document.subsystems.get(s);
        builder.link(vertexOf[from], vertexOf[to], subsystem);
        int entry = makers.get(to) ? document.pathEntry(to, s) : -1;
        if (entry >= 0 && !placed.get(entry) && continues(entry, from, s)) {
            String segment = document.trie.lastSegment(document.path.get(entry));
            builder.setPath(vertexOf[to], subsystem, vertexOf[from], segment);
            placed.set(entry);
        }
    }

    private int end(int edge, long key) {
        int node = document.nodes.find(key);
        if (node < 0) {
            problems.error(
                    document.edgeLocation(edge), "dangling edge: no node has the id " + quote(document.keyText(key)));
        }
        return node;
    }

    private boolean isRepeat(int edge, int source, int target, int subsystem) {
        int first = firstEdgeIn.get(target) - 1;
        if (first < 0) {
            firstEdgeIn.set(target, edge + 1);
            return false;
        }
        int firstSource = vertexOf[document.nodes.find(document.edgeSourceKey.get(first))];
        return (firstSource == source && document.edgeSubsystem.get(first) == subsystem)
                || !furtherEdges.add(List.of(source, target, subsystem));
    }

    /** Returns whether a path is that of the vertex for {@code parent} and one more segment. */
    private boolean continues(int entry, int parent, int subsystem) {
        int prefix = document.trie.prefix(document.path.get(entry));
        if (makers.get(parent)) {
            int parentEntry = document.pathEntry(parent, subsystem);
            return parentEntry >= 0 && document.path.get(parentEntry) == prefix;
        }
        return base != null
                && vertexOf[parent] < firstNew
                && document.trie.text(prefix).equals(base.path(vertexOf[parent], document.subsystems.get(subsystem)));
    }

    private void storeOtherPaths(int node) {
        for (int entry = document.firstPath.get(node); entry < document.firstPath.get(node + 1); entry++) {
            if (!placed.get(entry)) {
                builder.setPath(vertexOf[node], document.subsystemOf(entry), document.pathText(entry));
            }
        }
    }
}
