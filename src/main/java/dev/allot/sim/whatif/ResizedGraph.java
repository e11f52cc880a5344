package dev.allot.sim.whatif;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.common.Hosts;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.sim.Machine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** A graph that is being given more or less of something. */
final class ResizedGraph {
    private static final String NOTHING_LEFT = "that leaves nothing to run on";

    private final ResourceGraph old;
    private final GraphBuilder builder;
    private final BitSet gone = new BitSet();
    private final Machine machine;

    /** By the name of each new node, the vertex that it copies. */
    private final Map<String, Integer> originals = new LinkedHashMap<>();

    private final Map<String, Long> lastIds = new HashMap<>();
    private int lastRank = -1;

    ResizedGraph(Machine machine) {
        this.machine = machine;
        old = machine.graph();
        builder = old.toBuilder();
        noteNumbers();
    }

    /**
     * Gives vertices of one type another total. The change is spread evenly, so the mixture stays: a vertex is copied
     * beside itself with all that it holds, or removed, and a pool changes its size.
     *
     * @param units each is one vertex, or several that count as one
     * @param newTotal takes the total as it is
     * @param kindOf of a vertex; where some of one kind are removed, they are its last
     */
    void spread(List<List<Integer>> units, LongUnaryOperator newTotal, IntFunction<Object> kindOf) {
        int first = units.get(0).get(0);
        String type = old.type(first);
        boolean isPool = machine.hasPoolsOf(type) || (!old.unit(first).isEmpty() && old.childCount(first) == 0);
        long total = units.stream().mapToLong(unit -> old.size(unit.get(0))).sum();
        long target = newTotal.applyAsLong(total);
        if (total == 0 || (target == 0 && !machine.meteredTypes().contains(type) && !Gres.isOne(type))) {
            throw new InputException(NOTHING_LEFT);
        }
        double added = isPool
                ? 0
                : (double) Math.max(0, target - total)
                        * units.get(0).size()
                        * Subjects.subtree(old, first).count();
        Machine.requireRoom((long) Math.min(added, 1e18), "the machine");
        long counted = 0;
        long given = 0;
        Map<Object, Queue<Long>> sharesByKind = new HashMap<>();
        List<Queue<Long>> shares = new ArrayList<>();
        for (List<Integer> unit : units) {
            counted += old.size(unit.get(0));
            long share = Math.round((double) counted * target / total) - given;
            given += share;
            Queue<Long> ofKind = sharesByKind.computeIfAbsent(
                    target < total ? kindOf.apply(unit.get(0)) : unit,
                    fresh -> new PriorityQueue<>(1, Comparator.reverseOrder()));
            ofKind.add(share);
            shares.add(ofKind);
        }
        List<Integer> removed = new ArrayList<>();
        for (int index = 0; index < units.size(); index++) {
            long share = shares.get(index).remove();
            units.get(index).forEach(vertex -> scale(vertex, share, isPool));
            removed.addAll(share == 0 ? units.get(index) : List.of());
        }
        removed.stream().map(this::parentOf).distinct().forEach(parent -> dropIfEmpty(parent, isNode(first)));
    }

    private void scale(int vertex, long share, boolean isPool) {
        if (share == 0) {
            Subjects.subtree(old, vertex).forEach(gone::set);
        }
        if (isPool && share > 0) {
            builder.setSize(vertex, share);
        }
        for (long copy = 1; copy < share && !isPool; copy++) {
            Map<Integer, Integer> copies = new LinkedHashMap<>();
            add(parentOf(vertex), vertex, renamed(vertex, old.rank(vertex)), copies);
            ResizedFeeds.feedCopies(machine.inventory().topology(), copies, builder);
        }
    }

    /** A switch without nodes, or a model without devices, would pass for a resource. */
    private void dropIfEmpty(int vertex, boolean heldNodes) {
        String type = old.type(vertex);
        boolean isModel = Gres.isOne(type) && !type.equals(Gres.kindOf(type));
        if ((heldNodes || isModel) && parentOf(vertex) >= 0 && children(vertex).allMatch(gone::get)) {
            gone.set(vertex);
            if (isModel) {
                Map<String, String> properties = new TreeMap<>(old.properties(parentOf(vertex)));
                properties.keySet().removeIf(type::equalsIgnoreCase);
                builder.setProperties(parentOf(vertex), properties);
            }
            dropIfEmpty(parentOf(vertex), heldNodes);
        }
    }

    GraphBuilder builder() {
        return builder;
    }

    /** Returns the rank of a new node, which has none if its like has none. */
    int nextRank(int like) {
        return old.rank(like) < 0 ? -1 : ++lastRank;
    }

    ResourceGraph build() {
        ResourceGraph graph = builder.build().without(gone);
        if (VertexNames.nodes(graph).findAny().isEmpty() && machine.inventory().count() > 0) {
            throw new InputException(NOTHING_LEFT);
        }
        return graph;
    }

    /** Returns for each new node the vertex that it copies. */
    Collection<Integer> originals() {
        return originals.values();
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

    private void add(int parent, int original, Vertex copy, Map<Integer, Integer> copies) {
        int vertex = builder.addChild(parent, copy);
        copies.put(original, vertex);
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
                                                        : old.rank(child)),
                        copies));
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
                isNode(vertex) ? nextRank(vertex) : rank,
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

    private int parentOf(int vertex) {
        return Inventory.parentOf(old, vertex);
    }

    private IntStream children(int vertex) {
        return Subjects.children(old, vertex);
    }
}
