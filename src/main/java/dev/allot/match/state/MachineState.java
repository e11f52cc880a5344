package dev.allot.match.state;

import dev.allot.calendar.Calendar;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.jobspec.validate.MachineNames;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.WholeNodes;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** What the matcher reads: the structure, the calendar, and the current status and properties of the vertices. */
public final class MachineState {
    private static final int FILTERS_KEPT = 1024;

    public final Topology topology;
    public final Calendar calendar;
    public final MatchRules rules;
    public final WholeNodes wholeNodes;

    private final NodeFilter anyNode;
    private final IdentityHashMap<Constraint, NodeFilter> filters = new IdentityHashMap<>();

    private ResourceGraph graph;
    private @Nullable NodeDirectory directory;

    public MachineState(ResourceGraph graph, Calendar calendar, MatchRules rules) {
        topology = calendar.inventory().topology();
        this.calendar = calendar;
        this.rules = rules;
        this.graph = graph;
        wholeNodes = rules.wholeNodes(graph);
        anyNode = new NodeFilter(topology.nodes(), null);
    }

    /** Takes over a graph of the same structure and properties, in which the status of vertices may differ. */
    public void statusChanged(ResourceGraph changed) {
        graph = changed;
    }

    public void propertiesChanged(ResourceGraph changed) {
        graph = changed;
        directory = null;
        filters.clear();
    }

    public ResourceGraph graph() {
        return graph;
    }

    /** Returns whether a node's sheet tells all that is held inside it: nothing there is held shared. */
    boolean isPlain(int node) {
        return !(calendar.hasSharedHolds() && calendar.hasHoldsOffSheetBeneath(node));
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
