package dev.allot.match;

import dev.allot.calendar.Calendar;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.NodeDirectory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the matcher reads: the structure, the calendar, and the current status and properties of the vertices. */
final class Machine {
    final Topology topology;
    final Calendar calendar;
    final MatchRules rules;

    /** By position. */
    final BitSet down = new BitSet();

    ResourceGraph graph;

    private @Nullable NodeDirectory directory;
    private int @Nullable [] nodesBefore;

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

    void propertiesChanged(ResourceGraph changed) {
        graph = changed;
        directory = null;
    }

    /** Returns the nodes in pre-order, indexed when a constraint first needs them. */
    NodeDirectory directory() {
        if (directory == null) {
            int[] before = nodesBefore();
            int[] ranks = new int[before[topology.count()]];
            List<String> names = new ArrayList<>();
            List<Map<String, String>> properties = new ArrayList<>();
            for (int position = Topology.ROOT; position < topology.count(); position = nextTowardNodes(position)) {
                if (topology.isNode(position)) {
                    int vertex = topology.vertex(position);
                    ranks[names.size()] = graph.rank(vertex);
                    names.add(graph.name(vertex));
                    properties.add(graph.properties(vertex));
                }
            }
            directory = new NodeDirectory(names, ranks, properties);
        }
        return directory;
    }

    /** Returns for each position, and for the end, how many nodes come before it: a node's number in the directory. */
    int[] nodesBefore() {
        if (nodesBefore == null) {
            nodesBefore = new int[topology.count() + 1];
            for (int position = Topology.ROOT, nodes = 0; position < topology.count(); ) {
                int next = nextTowardNodes(position);
                nodes += topology.isNode(position) ? 1 : 0;
                Arrays.fill(nodesBefore, position + 1, next + 1, nodes);
                position = next;
            }
        }
        return nodesBefore;
    }

    private int nextTowardNodes(int position) {
        return topology.hasNodeBeneath(position) ? position + 1 : topology.end(position);
    }

    long score(int position) {
        int node = topology.nodeOf(topology.parent(position));
        return rules.policy().score(graph, topology.vertex(position), node < 0 ? -1 : topology.vertex(node));
    }
}
