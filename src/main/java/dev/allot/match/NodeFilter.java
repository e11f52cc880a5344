package dev.allot.match;

import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.constraint.Constraint;
import java.util.BitSet;

/** A constraint's verdict on each node, worked out when the search first meets that node. */
final class NodeFilter {
    private final Machine machine;
    private final Constraint constraint;
    private final BitSet judged = new BitSet();
    private final BitSet allowed = new BitSet();
    final boolean allowsAll;

    NodeFilter(Machine machine, Constraint constraint) {
        this.machine = machine;
        this.constraint = constraint;
        allowsAll = constraint.isAlways();
    }

    boolean isFor(Constraint other) {
        return constraint == other || constraint.equals(other);
    }

    boolean allows(int node) {
        if (allowsAll) {
            return true;
        }
        if (!judged.get(node)) {
            ResourceGraph graph = machine.graph;
            int vertex = machine.topology.vertex(node);
            judged.set(node);
            allowed.set(node, constraint.matches(graph.name(vertex), graph.rank(vertex), graph.properties(vertex)));
        }
        return allowed.get(node);
    }
}
