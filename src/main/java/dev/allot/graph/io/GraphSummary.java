package dev.allot.graph.io;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.notation.Hostlist;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Describes a machine in a few lines: how much of each type, the distinct kinds of node, and the properties. */
public final class GraphSummary {
    private static final int MAX_HOSTLIST_LENGTH = 60;
    private static final int MOST_ROWS = 40;

    /** The vertices of one type, and the amount in them by unit. */
    private static final class Tally {
        private long count;
        private long down;
        private final Map<String, BigInteger> amounts = new TreeMap<>();

        void add(ResourceGraph graph, int v) {
            count++;
            down += graph.isUp(v) ? 0 : 1;
            if (graph.size(v) != 1 || !graph.unit(v).isEmpty()) {
                amounts.merge(graph.unit(v), BigInteger.valueOf(graph.size(v)), BigInteger::add);
            }
        }

        String amount() {
            List<String> parts = new ArrayList<>();
            amounts.forEach((unit, amount) -> parts.add(amount + " " + (unit.isEmpty() ? "in pools" : unit)));
            return String.join(" + ", parts);
        }
    }

    private final ResourceGraph graph;
    private final List<String> lines = new ArrayList<>();
    private final Map<String, Tally> types = new LinkedHashMap<>();
    private final Map<String, List<String>> shapes = new LinkedHashMap<>();
    private final Map<String, List<String>> properties = new TreeMap<>();
    private final BitSet inThisNode = new BitSet();

    private GraphSummary(ResourceGraph graph) {
        this.graph = graph;
    }

    /** Returns the lines of the summary. */
    public static List<String> of(ResourceGraph graph) {
        GraphSummary summary = new GraphSummary(graph);
        for (int v : graph.vertexSet()) {
            summary.count(v);
        }
        summary.lines.add(graph.vertexSet().size() + " vertices, "
                + graph.edgeSet().size() + " edges; subsystems: " + String.join(", ", graph.subsystems()));
        summary.addTypes();
        summary.addGroups(List.of("NODES", "SHAPE", "HOSTS"), summary.shapes);
        summary.addGroups(List.of("COUNT", "PROPERTY", "ON"), summary.properties);
        return summary.lines;
    }

    private void count(int v) {
        types.computeIfAbsent(graph.type(v), unused -> new Tally()).add(graph, v);
        if (Topology.isNodeType(graph.type(v))) {
            shapes.computeIfAbsent(shape(v), unused -> new ArrayList<>()).add(graph.name(v));
        }
        for (Map.Entry<String, String> property : graph.properties(v).entrySet()) {
            String label = property.getValue().isEmpty() ? property.getKey() : property.toString();
            properties.computeIfAbsent(label, unused -> new ArrayList<>()).add(graph.name(v));
        }
    }

    private String shape(int node) {
        List<Integer> inside = new ArrayList<>();
        gather(node, inside);
        Map<String, Tally> tallies = new TreeMap<>();
        for (int v : inside) {
            inThisNode.clear(v);
            tallies.computeIfAbsent(graph.type(v), unused -> new Tally()).add(graph, v);
        }
        List<String> parts = new ArrayList<>();
        tallies.forEach((type, tally) ->
                parts.add(tally.count + " " + type + (tally.amounts.isEmpty() ? "" : " (" + tally.amount() + ")")));
        return parts.isEmpty() ? "empty" : String.join(", ", parts);
    }

    private void gather(int parent, List<Integer> inside) {
        for (int i = 0; i < graph.childCount(parent); i++) {
            int e = graph.childEdge(parent, i);
            int v = graph.edgeTarget(e);
            if (graph.edgeSubsystem(e).equals(ResourceGraph.CONTAINMENT) && !inThisNode.get(v)) {
                inThisNode.set(v);
                inside.add(v);
                gather(v, inside);
            }
        }
    }

    private void addTypes() {
        List<List<String>> rows = new ArrayList<>();
        types.forEach((type, tally) -> rows.add(List.of(
                Long.toString(tally.count),
                type,
                (tally.amount() + (tally.down == 0 ? "" : " (" + tally.down + " down)")).strip())));
        addTable(List.of("COUNT", "TYPE", "AMOUNT"), rows);
    }

    private void addGroups(List<String> heading, Map<String, List<String>> groups) {
        List<List<String>> rows = new ArrayList<>();
        groups.forEach((label, names) -> {
            String list = Hostlist.of(names).toString();
            String shown = list.length() > MAX_HOSTLIST_LENGTH ? list.substring(0, MAX_HOSTLIST_LENGTH) + "..." : list;
            rows.add(List.of(Integer.toString(names.size()), label, shown));
        });
        addTable(heading, rows);
    }

    /** Adds rows of a number and two texts, unless there are none. */
    private void addTable(List<String> heading, List<List<String>> body) {
        if (body.isEmpty()) {
            return;
        }
        List<List<String>> rows = new ArrayList<>(List.of(heading));
        rows.addAll(body.subList(0, Math.min(body.size(), MOST_ROWS)));
        int numberWidth =
                rows.stream().mapToInt(row -> row.get(0).length()).max().orElse(0);
        int labelWidth =
                rows.stream().mapToInt(row -> row.get(1).length()).max().orElse(0);
        lines.add("");
        for (List<String> row : rows) {
            lines.add((" ".repeat(numberWidth - row.get(0).length()) + row.get(0) + "  " + row.get(1)
                            + " ".repeat(labelWidth - row.get(1).length() + 2) + row.get(2))
                    .stripTrailing());
        }
        if (body.size() > MOST_ROWS) {
            lines.add("and " + (body.size() - MOST_ROWS) + " more");
        }
    }
}
