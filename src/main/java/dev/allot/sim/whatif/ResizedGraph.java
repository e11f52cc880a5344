package dev.allot.sim.whatif;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.common.Hosts;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.sim.Machine;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes a graph with another total of one type. The change is spread evenly over that type's vertices, so the mixture
 * stays: a vertex is copied beside itself with all that it holds, or removed, and a pool changes its size.
 */
final class ResizedGraph {
    private final ResourceGraph old;
    private final GraphBuilder builder;
    private final BitSet gone = new BitSet();

    /** By the name of each new node, the vertex that it copies. */
    private final Map<String, Integer> originals = new LinkedHashMap<>();

    private final Map<String, Long> lastIds = new HashMap<>();
    private int lastRank = -1;

    ResizedGraph(Machine machine, String type, long target) {
        old = machine.graph();
        int[] vertices = IntStream.range(0, old.vertexLimit())
                .filter(v -> old.isPresent(v) && old.type(v).equals(type) && parentOf(v) >= 0)
                .toArray();
        boolean isPool = machine.hasPoolsOf(type);
        long total = machine.total(type);
        if (vertices.length == 0
                || total == 0
                || (target == 0 && !machine.meteredTypes().contains(type))
                || (target == 0 && type.equals("node"))) {
            throw new InputException("that leaves nothing to run on");
        }
        double added = isPool
                ? 0
                : (double) Math.max(0, target - total) * subtree(vertices[0]).count();
        Machine.requireRoom((long) Math.min(added, 1e18), "the machine");
        builder = old.toBuilder();
        noteNumbers();
        long counted = 0;
        long given = 0;
        for (int vertex : vertices) {
            counted += old.size(vertex);
            long share = Math.round((double) counted * target / total) - given;
            given += share;
            if (share == 0 || isPool) {
                subtree(vertex).forEach(gone::set);
            }
            if (isPool && share > 0) {
                add(parentOf(vertex), vertex, old.vertex(vertex).withSize(share, old.unit(vertex)));
            }
            for (long copy = 1; copy < share && !isPool; copy++) {
                add(parentOf(vertex), vertex, renamed(vertex, old.rank(vertex)));
            }
        }
    }

    ResourceGraph build() {
        return builder.build().without(gone);
    }

    /** Returns the new nodes whose originals meet a constraint. */
    Hostlist copiesOf(Constraint constraint) {
        return Hostlist.of(originals.entrySet().stream()
                .filter(entry -> constraint.matches(
                        old.name(entry.getValue()), old.rank(entry.getValue()), old.properties(entry.getValue())))
                .map(Map.Entry::getKey)
                .toList());
    }

    private void noteNumbers() {
        for (int v = 0; v < old.vertexLimit(); v++) {
            if (old.isPresent(v)) {
                lastRank = Math.max(lastRank, old.rank(v));
                lastIds.merge(stem(v), isNode(v) ? Hosts.id(old.name(v)) : old.id(v), Math::max);
            }
        }
    }

    private void add(int parent, int original, Vertex copy) {
        int vertex = builder.addChild(parent, copy);
        children(original)
                .forEach(child -> add(
                        vertex,
                        child,
                        isNode(child)
                                ? renamed(child, -1)
                                : old.vertex(child)
                                        .withRank(
                                                isNode(original) || old.rank(child) == old.rank(original)
                                                        ? copy.rank()
                                                        : old.rank(child))));
    }

    /** A node is numbered on from its like and gets a rank of its own; anything else has that of what is around it. */
    private Vertex renamed(int vertex, int rank) {
        String stem = stem(vertex);
        long id = lastIds.merge(stem, 1L, Long::sum);
        int digits = isNode(vertex) ? Math.max(1, old.name(vertex).length() - stem.length()) : 1;
        String name = stem + String.format(Locale.ROOT, "%0" + digits + "d", id);
        if (isNode(vertex)) {
            originals.put(name, vertex);
        }
        return new Vertex(
                old.type(vertex),
                stem,
                name,
                id,
                isNode(vertex) && old.rank(vertex) >= 0 ? ++lastRank : rank,
                old.size(vertex),
                old.unit(vertex),
                true,
                old.properties(vertex));
    }

    private String stem(int vertex) {
        return isNode(vertex) ? Hosts.basename(old.name(vertex)) : old.basename(vertex);
    }

    private boolean isNode(int vertex) {
        return Topology.isNodeType(old.type(vertex));
    }

    private IntStream subtree(int vertex) {
        return IntStream.concat(IntStream.of(vertex), children(vertex).flatMap(this::subtree));
    }

    /** A vertex with several parents goes with its first. */
    private IntStream children(int vertex) {
        return IntStream.range(0, old.childCount(vertex))
                .map(i -> old.edgeTarget(old.childEdge(vertex, i)))
                .filter(child -> parentOf(child) == vertex)
                .distinct();
    }

    private int parentOf(int vertex) {
        return Inventory.parentOf(old, vertex);
    }
}
