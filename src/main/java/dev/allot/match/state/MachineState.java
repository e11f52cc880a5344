package dev.allot.match.state;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.jobspec.validate.MachineNames;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.WholeNodes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the matcher reads: the structure, the calendar, and the current status and properties of the vertices. */
public final class MachineState {
    private static final int FILTERS_KEPT = 1024;

    public final Topology topology;
    public final Calendar calendar;
    public final MatchRules rules;
    public final WholeNodes wholeNodes;

    /** By position. */
    final BitSet down = new BitSet();

    /** By number: the nodes that are down, or lie beneath a vertex that is. */
    private final long[] nodesCutOff;

    private final NodeFilter anyNode;
    private final IdentityHashMap<Constraint, NodeFilter> filters = new IdentityHashMap<>();
    /** By number: the nodes in which something is down, and those of their layouts that have been worked out. */
    private final BitSet impaired = new BitSet();

    private final Map<Integer, NodeLayout> impairedLayouts = new HashMap<>();
    private ResourceGraph graph;
    private @Nullable NodeDirectory directory;

    public MachineState(Topology topology, ResourceGraph graph, Calendar calendar, MatchRules rules) {
        this.topology = topology;
        this.calendar = calendar;
        this.rules = rules;
        this.graph = graph;
        wholeNodes = rules.wholeNodes(graph);
        anyNode = new NodeFilter(topology.nodes(), null);
        nodesCutOff = new long[topology.nodes().count() / Long.SIZE + 1];
        for (int position = Topology.ROOT; position < topology.count(); position++) {
            if (!graph.isUp(topology.vertex(position))) {
                setDown(position, true);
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
            setDown(position, !up);
            calendar.changes().add(position, 1, up);
            position = topology.nextTwin(position);
        } while (position != first);
    }

    private void setDown(int position, boolean isDown) {
        down.set(position, isDown);
        NodeIndex nodes = topology.nodes();
        if (topology.isWithinNode(topology.parent(position))) {
            int node = topology.nodeOf(topology.parent(position));
            impaired.set(
                    nodes.before(node),
                    isDown || !down.get(node + 1, topology.end(node)).isEmpty());
            impairedLayouts.remove(nodes.before(node));
        }
        for (int number = nodes.before(position); number < nodes.before(topology.end(position)); number++) {
            int at = nodes.position(number);
            while (at != Topology.TOP && !down.get(at)) {
                at = topology.parent(at);
            }
            long others = nodesCutOff[number >>> 6] & ~(1L << number);
            nodesCutOff[number >>> 6] = at == Topology.TOP ? others : others | 1L << number;
        }
    }

    public void propertiesChanged(ResourceGraph changed) {
        graph = changed;
        directory = null;
        filters.clear();
    }

    public ResourceGraph graph() {
        return graph;
    }

    /** Returns the bits of those of 64 nodes that are up, as is all above them. */
    public long nodesUp(int word) {
        return ~nodesCutOff[word];
    }

    public boolean isNodeUp(int number) {
        return !Bits.get(nodesCutOff, number);
    }

    /** Returns a node's layout less what is down inside it, so that counts of it stay exact. */
    public NodeLayout layoutAsUp(NodeSheets sheets, int number) {
        return !impaired.get(number)
                ? sheets.layout(number)
                : impairedLayouts.computeIfAbsent(number, same -> {
                    int node = topology.nodes().position(number);
                    BitSet offsets = new BitSet();
                    down.get(node + 1, topology.end(node)).stream()
                            .forEach(at -> offsets.set(at + 1, topology.end(node + at + 1) - node));
                    return sheets.layoutWithout(number, offsets);
                });
    }

    /** Returns whether a position lies in a node in which something is down. */
    public boolean isImpairedAround(int position) {
        return topology.isWithinNode(position) && impaired.get(topology.nodes().around(position));
    }

    public boolean isAnyNodeImpaired() {
        return !impaired.isEmpty();
    }

    /** Returns whether a node's sheet and pools tell all that is held inside it: nothing there is held shared. */
    boolean isPlain(int node) {
        return !(calendar.hasSharedHolds() && calendar.hasHoldsBeneath(node));
    }

    /** Returns whether something that is held is down, or lies beneath a vertex that is. */
    public boolean holdsAnythingDown(Holding holding) {
        return down.stream().anyMatch(position -> holding.hasItemWithin(position) || holding.shadows(position));
    }

    /** Returns the nodes that meet a constraint. */
    public NodeFilter filter(Constraint constraint) {
        if (constraint.isAlways()) {
            return anyNode;
        }
        NodeFilter filter = filters.get(constraint);
        if (filter == null) {
            if (filters.size() == FILTERS_KEPT) {
                filters.clear();
            }
            filter = new NodeFilter(topology.nodes(), constraint.select(directory()));
            filters.put(constraint, filter);
        }
        return filter;
    }

    /** Returns the nodes in pre-order, indexed when a constraint first needs them. */
    public NodeDirectory directory() {
        if (directory == null) {
            directory = MachineNames.directory(topology, graph);
        }
        return directory;
    }

    public long score(int position) {
        int node = topology.nodeOf(topology.parent(position));
        return rules.policy().score(graph, topology.vertex(position), node < 0 ? -1 : topology.vertex(node));
    }
}
