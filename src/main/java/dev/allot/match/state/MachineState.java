package dev.allot.match.state;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.match.rules.MatchRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the matcher reads: the structure, the calendar, and the current status and properties of the vertices. */
public final class MachineState {
    public final Topology topology;
    public final Calendar calendar;
    public final MatchRules rules;

    /** By position. */
    final BitSet down = new BitSet();

    private ResourceGraph graph;
    private NodeFilter lastFilter = NodeFilter.ANY_NODE;
    private @Nullable NodeDirectory directory;
    private int @Nullable [] nodesBefore;

    public MachineState(Topology topology, Calendar calendar, MatchRules rules) {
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
    public void statusChanged(ResourceGraph changed, int vertex) {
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

    public void propertiesChanged(ResourceGraph changed) {
        graph = changed;
        directory = null;
        lastFilter = NodeFilter.ANY_NODE;
    }

    public ResourceGraph graph() {
        return graph;
    }

    /** Returns whether something that is held is down, or lies beneath a vertex that is. */
    public boolean holdsAnythingDown(Holding holding) {
        return down.stream().anyMatch(position -> holding.hasItemWithin(position) || holding.shadows(position));
    }

    /** Returns the nodes that meet a constraint. */
    public NodeFilter filter(Constraint constraint) {
        if (constraint.isAlways()) {
            return NodeFilter.ANY_NODE;
        }
        if (!lastFilter.isFor(constraint)) {
            lastFilter = new NodeFilter(constraint, constraint.select(directory()), nodesBefore());
        }
        return lastFilter;
    }

    /** Returns the nodes in pre-order, indexed when a constraint first needs them. */
    private NodeDirectory directory() {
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
    private int[] nodesBefore() {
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

    public long score(int position) {
        int node = topology.nodeOf(topology.parent(position));
        return rules.policy().score(graph, topology.vertex(position), node < 0 ? -1 : topology.vertex(node));
    }
}
