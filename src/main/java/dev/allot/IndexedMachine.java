package dev.allot;

import dev.allot.calendar.Calendar;
import dev.allot.emit.write.Printer;
import dev.allot.find.Census;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.Matcher;
import dev.allot.match.Verdict;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.WholeNodes;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** A graph with everything that is built on its structure. Attaching or removing vertices makes a new one. */
final class IndexedMachine {
    private final Settings settings;
    private final Topology topology;
    private final Calendar calendar;
    private final Matcher matcher;
    private final WholeNodes wholeNodes;
    private ResourceGraph graph;
    private Printer printer;

    /** The graph must have the topology's structure. */
    IndexedMachine(Topology topology, ResourceGraph graph, Settings settings, Calendar calendar) {
        this.topology = topology;
        this.graph = graph;
        this.settings = settings;
        this.calendar = calendar;
        MatchRules rules = settings.rules();
        matcher = new Matcher(topology, graph, calendar, rules);
        wholeNodes = rules.wholeNodes(graph);
        printer = new Printer(topology, settings.jgfUnits()).withGraph(graph);
    }

    static IndexedMachine of(ResourceGraph graph, Settings settings, long now) {
        Topology topology = new Topology(graph, settings.subsystem(), settings.spared());
        return new IndexedMachine(topology, graph, settings, new Calendar(topology, now));
    }

    Settings settings() {
        return settings;
    }

    Topology topology() {
        return topology;
    }

    Calendar calendar() {
        return calendar;
    }

    Matcher matcher() {
        return matcher;
    }

    WholeNodes wholeNodes() {
        return wholeNodes;
    }

    ResourceGraph graph() {
        return graph;
    }

    Printer printer() {
        return printer;
    }

    Census census() {
        return new Census(topology, graph, calendar, settings.emit());
    }

    Outcome outcome(Verdict verdict, long jobId, Jobspec jobspec) {
        if (verdict instanceof Verdict.Fits fits) {
            return new Outcome.Granted(new Allocation(jobId, fits.selection(), jobspec, printer, settings));
        }
        if (verdict == Verdict.Refusal.BUSY) {
            return new Outcome.Busy();
        }
        return verdict == Verdict.Refusal.NEVER ? new Outcome.Unsatisfiable() : new Outcome.GaveUp();
    }

    void setStatus(String path, boolean up) {
        for (int vertex : verticesAt(path)) {
            graph = graph.withStatus(vertex, up);
            matcher.statusChanged(graph, vertex);
        }
    }

    void setProperty(String path, String key, String value) {
        for (int vertex : verticesAt(path)) {
            graph = graph.withProperty(vertex, key, value);
        }
        propertiesChanged();
    }

    void removeProperty(String path, String key) {
        ResourceGraph changed = graph;
        boolean isFound = false;
        for (int vertex : verticesAt(path)) {
            Map<String, String> rest = new TreeMap<>(graph.properties(vertex));
            isFound |= rest.remove(key) != null;
            changed = changed.withProperties(vertex, rest);
        }
        if (!isFound) {
            throw new InputException(path + " has no property " + InputException.quote(key));
        }
        graph = changed;
        propertiesChanged();
    }

    private void propertiesChanged() {
        matcher.propertiesChanged(graph);
        printer = printer.withGraph(graph);
    }

    int[] verticesAt(String path) {
        return VertexNames.find(graph, path);
    }

    BitSet positionsAt(String path) {
        BitSet positions = new BitSet();
        for (int vertex : verticesAt(path)) {
            positions.set(positionOf(vertex));
        }
        return positions;
    }

    private int positionOf(int vertex) {
        int position = topology.positionOf(vertex);
        if (position < 0) {
            throw new InputException(graph.name(vertex) + " is not in the subsystem " + topology.subsystem());
        }
        return position;
    }

    /** Returns the positions of the nodes with these ranks, all of which must exist. */
    BitSet nodesOf(IdSet ranks) {
        BitSet nodes = new BitSet();
        IdSet.Builder found = new IdSet.Builder();
        for (int position = Topology.ROOT; position < topology.count(); ) {
            boolean isNode = topology.isNode(position);
            if (isNode && ranks.contains(topology.rank(position))) {
                nodes.set(position);
                found.add(topology.rank(position));
            }
            position = isNode ? topology.end(position) : position + 1;
        }
        IdSet present = found.build();
        ranks.stream().filter(rank -> !present.contains(rank)).findFirst().ifPresent(rank -> {
            throw new InputException("the graph has no rank " + rank);
        });
        return nodes;
    }
}
