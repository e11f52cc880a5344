package dev.allot.graph.io.descriptor;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.common.Hosts;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Writes a containment tree as a YAML descriptor.
 *
 * <p>Subtrees that differ only in names, ids and ranks have one shape, and neighbours of one shape fold into one entry.
 * Names, ids and ranks are then written only for the entries where the defaults would be wrong.
 */
public final class DescriptorWriter {
    private final ResourceGraph graph;
    private final TreeShapes shapes;
    private final Numbering numbering = new Numbering();
    private final Map<String, List<String>> hostProperties = new TreeMap<>();
    private final Set<String> hosts = new HashSet<>();
    private final Set<Integer> ranks = new HashSet<>();

    /** The vertices that one entry stands for. */
    private static final class Fold {
        private final int count;
        private final IntStream.Builder vertices = IntStream.builder();
        private final List<Fold> with = new ArrayList<>();
        private boolean defaultIds = true;
        private boolean defaultRanks = true;

        Fold(int count) {
            this.count = count;
        }
    }

    private DescriptorWriter(ResourceGraph graph) {
        this.graph = graph;
        shapes = new TreeShapes(graph);
    }

    /** Writes the descriptor, or throws {@link InputException} if no descriptor has this graph. */
    public static void write(ResourceGraph graph, Writer out) throws IOException {
        DescriptorWriter writer = new DescriptorWriter(graph);
        int root = graph.root(ResourceGraph.CONTAINMENT);
        Fold top = writer.plan(root, 1, false);
        writer.walk(root, top, -1, Numbering.top());
        StringBuilder text = new StringBuilder();
        writer.entry(top, "", "", text);
        if (!writer.hostProperties.isEmpty()) {
            text.append("host_properties:\n");
            writer.hostProperties.forEach((name, named) -> text.append(
                    "  " + scalar(name) + ": " + scalar(Hostlist.of(named).toString()) + "\n"));
        }
        out.append(text);
    }

    private Fold plan(int sample, int count, boolean inNode) {
        Fold fold = new Fold(count);
        if (graph.childCount(sample) > 0 && !inNode) {
            numbering.noteContainer(graph.type(sample));
        }
        int first = 0;
        for (int length : shapes.runs(sample)) {
            fold.with.add(plan(shapes.child(sample, first), length, inNode || Topology.isNodeType(graph.type(sample))));
            first += length;
        }
        return fold;
    }

    /** Visits the vertices as the reader would make them, to learn where its defaults hold. */
    private void walk(int v, Fold fold, int nodeRank, Numbering.Scope scope) {
        String type = graph.type(v);
        boolean node = Topology.isNodeType(type);
        fold.vertices.add(v);
        fold.defaultIds &= graph.id(v) == numbering.takeIds(scope, type, 1);
        // A vertex without a rank has its node's in effect.
        fold.defaultRanks &=
                node ? graph.rank(v) == numbering.takeRank() : graph.rank(v) == nodeRank || graph.rank(v) < 0;
        if (node) {
            noteHost(v, scope);
        }
        Numbering.Scope inner = fold.with.isEmpty() ? scope : Numbering.beneath(scope, type);
        int next = 0;
        for (Fold child : fold.with) {
            for (int i = 0; i < child.count; i++) {
                walk(shapes.child(v, next++), child, node ? graph.rank(v) : nodeRank, inner);
            }
        }
    }

    private void noteHost(int v, Numbering.Scope scope) {
        String host = graph.name(v);
        if (scope.inNode() || !hosts.add(host) || (graph.rank(v) >= 0 && !ranks.add(graph.rank(v)))) {
            throw TreeShapes.unwritable("the node " + host + " is inside another, or shares its name or rank");
        }
        graph.properties(v).forEach((name, value) -> {
            if (shapes.isHostProperty(v, value)) {
                hostProperties
                        .computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(host);
            }
        });
    }

    private void entry(Fold fold, String lead, String indent, StringBuilder text) {
        int[] vertices = fold.vertices.build().toArray();
        int sample = vertices[0];
        List<String> fields = new ArrayList<>(List.of("type: " + scalar(graph.type(sample))));
        if (fold.count != 1) {
            fields.add("count: " + fold.count);
        }
        identity(fold, vertices, fields);
        if (graph.size(sample) != 1) {
            fields.add("size: " + graph.size(sample));
        }
        if (!graph.unit(sample).isEmpty()) {
            fields.add("unit: " + scalar(graph.unit(sample)));
        }
        if (!graph.isUp(sample)) {
            fields.add("status: down");
        }
        Map<String, String> properties = shapes.entryProperties(sample);
        if (!properties.isEmpty()) {
            fields.add(properties.entrySet().stream()
                    .map(property -> scalar(property.getKey()) + ": " + scalar(property.getValue()))
                    .collect(Collectors.joining(", ", "properties: {", "}")));
        }
        if (fold.with.isEmpty() && !lead.isEmpty()) {
            text.append(lead).append("{").append(String.join(", ", fields)).append("}\n");
            return;
        }
        text.append(lead)
                .append(String.join("\n" + indent, fields))
                .append(fold.with.isEmpty() ? "\n" : "\n" + indent + "with:\n");
        for (Fold child : fold.with) {
            entry(child, indent + "  - ", indent + "    ", text);
        }
    }

    /** Adds the fields that give the vertices their names, ids and ranks. */
    private void identity(Fold fold, int[] vertices, List<String> fields) {
        int sample = vertices[0];
        boolean defaultNames = Arrays.stream(vertices)
                .allMatch(v -> graph.name(v).equals(graph.basename(v) + graph.id(v)) && graph.id(v) != -1);
        boolean plain = defaultNames
                && fold.defaultIds
                && Arrays.stream(vertices).allMatch(v -> graph.basename(v).equals(graph.type(v)));
        boolean needsIds = !fold.defaultIds;
        if (shapes.isNamedAsHost(sample)) {
            if (!plain) {
                fields.add("hosts: " + scalar(Hostlist.of(names(vertices)).toString()));
                needsIds = Arrays.stream(vertices).anyMatch(v -> graph.id(v) != Hosts.id(graph.name(v)));
            }
        } else {
            if (!graph.basename(sample).equals(graph.type(sample))) {
                fields.add("basename: " + scalar(graph.basename(sample)));
            }
            if (!defaultNames) {
                List<String> names =
                        names(vertices).stream().map(DescriptorWriter::scalar).toList();
                fields.add("name: " + (names.size() == 1 ? names.get(0) : names.toString()));
            }
        }
        if (needsIds) {
            fields.add("ids: " + cycle(vertices, graph::id));
        }
        if (!fold.defaultRanks) {
            fields.add("ranks: " + cycle(vertices, graph::rank));
        }
    }

    private List<String> names(int[] vertices) {
        return Arrays.stream(vertices).mapToObj(graph::name).toList();
    }

    /** Spells the shortest run of values that, repeated, gives them all. */
    private static String cycle(int[] vertices, IntToLongFunction value) {
        long[] values = Arrays.stream(vertices).mapToLong(value).toArray();
        int period = 1;
        while (values.length % period != 0
                || !Arrays.equals(values, 0, values.length - period, values, period, values.length)) {
            period++;
        }
        return Numbers.spell(Arrays.copyOf(values, period));
    }

    /** Quotes text unless it is a plain word. A JSON string is a YAML string. */
    private static String scalar(String text) {
        if (text.matches("[A-Za-z][\\w-]*") && !text.matches("(?i)true|false|null|yes|no|on|off")) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }
}
