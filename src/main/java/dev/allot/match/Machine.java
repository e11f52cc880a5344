package dev.allot.match;

import dev.allot.calendar.Calendar;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import java.util.BitSet;

/** What the matcher reads: the structure, the calendar, and the current status and properties of the vertices. */
final class Machine {
    final Topology topology;
    final Calendar calendar;
    final MatchRules rules;

    /** By position. */
    final BitSet down = new BitSet();

    ResourceGraph graph;

    Machine(Topology topology, Calendar calendar, MatchRules rules) {
        this.topology = topology;
        this.calendar = calendar;
        this.rules = rules;
        graph = topology.graph();
        for (int position = Topology.ROOT; position < topology.count(); position++) {
            if (!graph.isUp(topology.vertex(position))) {
                down.set(position);
            }
        }
    }

    /** Takes over a graph of the same structure in which one vertex's status may differ. */
    void statusChanged(ResourceGraph changed, int vertex) {
        graph = changed;
        int first = topology.positionOf(vertex);
        if (first < 0) {
            return;
        }
        boolean up = changed.isUp(vertex);
        int position = first;
        do {
            down.set(position, !up);
            calendar.changes().add(position, up);
            position = topology.nextTwin(position);
        } while (position != first);
    }

    long score(int position) {
        int node = topology.nodeOf(topology.parent(position));
        return rules.policy().score(graph, topology.vertex(position), node < 0 ? -1 : topology.vertex(node));
    }
}
