package dev.allot.graph.io;

import static org.jgrapht.nio.DefaultAttribute.createAttribute;

import dev.allot.graph.ResourceGraph;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.AttributeType;
import org.jgrapht.nio.ExportException;
import org.jgrapht.nio.dot.DOTExporter;
import org.jgrapht.nio.graphml.GraphMLExporter;
import org.jgrapht.nio.graphml.GraphMLExporter.AttributeCategory;

/** Exports a graph for Graphviz and for GraphML tools, through JGraphT. Neither format can be loaded back. */
final class Drawings {
    private Drawings() {}

    static void writeDot(ResourceGraph graph, Writer out) {
        DOTExporter<Integer, Integer> exporter = new DOTExporter<>(String::valueOf);
        exporter.setVertexAttributeProvider(v -> {
            String amount =
                    graph.size(v) == 1 && graph.unit(v).isEmpty() ? "" : (" " + graph.size(v) + " " + graph.unit(v));
            return Map.of(
                    "label", createAttribute((graph.name(v) + amount).strip().replace("\\", "\\\\")));
        });
        exporter.setEdgeAttributeProvider(e -> graph.edgeSubsystem(e).equals(ResourceGraph.CONTAINMENT)
                ? Map.of()
                : Map.of("label", createAttribute(graph.edgeSubsystem(e).replace("\\", "\\\\"))));
        exporter.exportGraph(graph, out);
    }

    static void writeGraphml(ResourceGraph graph, Writer out) throws IOException {
        GraphMLExporter<Integer, Integer> exporter = new GraphMLExporter<>(v -> "n" + v);
        for (String key : List.of("type", "basename", "name", "unit", "status", "properties", "paths")) {
            exporter.registerAttribute(key, AttributeCategory.NODE, AttributeType.STRING);
        }
        for (String key : List.of("id", "rank", "size")) {
            exporter.registerAttribute(key, AttributeCategory.NODE, AttributeType.LONG);
        }
        exporter.registerAttribute("subsystem", AttributeCategory.EDGE, AttributeType.STRING);
        exporter.setVertexAttributeProvider(v -> attributes(graph, v));
        exporter.setEdgeAttributeProvider(e -> Map.of("subsystem", createAttribute(graph.edgeSubsystem(e))));
        try {
            exporter.exportGraph(graph, out);
        } catch (ExportException e) {
            throw new IOException(
                    e.getCause() == null ? e.getMessage() : e.getCause().getMessage(), e);
        }
    }

    private static Map<String, Attribute> attributes(ResourceGraph graph, int v) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        attributes.put("type", createAttribute(graph.type(v)));
        attributes.put("basename", createAttribute(graph.basename(v)));
        attributes.put("name", createAttribute(graph.name(v)));
        attributes.put("unit", createAttribute(graph.unit(v)));
        attributes.put("status", createAttribute(graph.isUp(v) ? "up" : "down"));
        attributes.put("properties", pairs(graph.properties(v)));
        attributes.put("paths", pairs(graph.paths(v)));
        attributes.put("id", createAttribute(graph.id(v)));
        attributes.put("rank", createAttribute((long) graph.rank(v)));
        attributes.put("size", createAttribute(graph.size(v)));
        return attributes;
    }

    private static Attribute pairs(Map<String, String> map) {
        return createAttribute(map.entrySet().stream().map(Object::toString).collect(Collectors.joining(",")));
    }
}
