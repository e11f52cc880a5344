package dev.allot.graph.io.descriptor;

import dev.allot.graph.index.Topology;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The ids and ranks that vertices get when a descriptor gives none, handed out as the machine is walked in order.
 *
 * <p>Inside a node each type counts from 0. Outside, nodes and the types that contain something (racks, chassis) count
 * across the machine, and the rest count from 0 within their parent. Ranks count the nodes.
 */
final class Numbering {
    /** The counters in force beneath one vertex. */
    record Scope(Map<String, long[]> counters, boolean inNode) {}

    private final Set<String> containers = new HashSet<>();
    private final Map<String, long[]> machine = new HashMap<>();
    private int nodes;

    /** Notes a type that contains something outside any node. All must be noted before the walk. */
    void noteContainer(String type) {
        containers.add(type);
    }

    static Scope top() {
        return new Scope(new HashMap<>(), false);
    }

    /** Returns the scope beneath a vertex. */
    static Scope beneath(Scope outer, String type) {
        boolean node = Topology.isNodeType(type);
        return outer.inNode() && !node ? outer : new Scope(new HashMap<>(), node);
    }

    /** Returns the first of {@code count} consecutive ids. */
    long takeIds(Scope scope, String type, long count) {
        boolean machineWide = Topology.isNodeType(type) || (!scope.inNode() && containers.contains(type));
        long[] counter = (machineWide ? machine : scope.counters()).computeIfAbsent(type, unused -> new long[1]);
        counter[0] += count;
        return counter[0] - count;
    }

    int takeRank() {
        return nodes++;
    }
}
