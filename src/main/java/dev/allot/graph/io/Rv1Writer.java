package dev.allot.graph.io;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.RProperties;
import dev.allot.graph.index.Topology;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** Writes a whole graph as an R (RFC 20): cores and GPUs by rank, and the rest in a JGF under {@code scheduling}. */
final class Rv1Writer {
    private final ResourceGraph graph;
    private final NodeContents contents;
    private final SortedMap<Integer, Integer> nodeOfRank = new TreeMap<>();
    private final Map<Map<String, IdSet>, IdSet.Builder> ranksOfShape = new LinkedHashMap<>();
    private final Map<String, IdSet.Builder> ranksOfProperty = new TreeMap<>();
    private final List<String> hosts = new ArrayList<>();

    /** Gathers the ranks, or throws {@link InputException} if R cannot express them. */
    Rv1Writer(ResourceGraph graph) {
        this.graph = graph;
        contents = new NodeContents(graph);
        for (int v : graph.vertexSet()) {
            if (Topology.isNodeType(graph.type(v)) && graph.rank(v) >= 0 && nodeOfRank.put(graph.rank(v), v) != null) {
                throw new InputException("cannot write R: two nodes have the rank " + graph.rank(v));
            }
        }
        if (nodeOfRank.isEmpty()) {
            throw new InputException("cannot write R: the graph has no node with a rank");
        }
        nodeOfRank.forEach(this::gather);
    }

    private void gather(int rank, int node) {
        int[] inside = contents.beneath(node);
        Map<String, IdSet> shape = new TreeMap<>();
        for (String type : NodeContents.TYPES_IN_R) {
            IdSet ids = contents.ids(contents.ofType(inside, type));
            if (!ids.isEmpty() || type.equals(NodeContents.CORE)) {
                shape.put(type, ids);
            }
        }
        ranksOfShape.computeIfAbsent(shape, unused -> new IdSet.Builder()).add(rank);
        hosts.add(graph.name(node));
        for (String name : RProperties.of(graph.properties(node))) {
            ranksOfProperty.computeIfAbsent(name, unused -> new IdSet.Builder()).add(rank);
        }
    }

    void write(JsonGenerator json) {
        json.writeStartObject().writeNumberProperty("version", 1).writeObjectPropertyStart("execution");
        json.writeArrayPropertyStart("R_lite");
        ranksOfShape.forEach((shape, ranks) -> {
            json.writeStartObject().writeStringProperty("rank", ranks.build().toString());
            json.writeObjectPropertyStart("children");
            shape.forEach((type, ids) -> json.writeStringProperty(type, ids.toString()));
            json.writeEndObject().writeEndObject();
        });
        json.writeEndArray();
        json.writeArrayPropertyStart("nodelist")
                .writeString(Hostlist.of(hosts).toString())
                .writeEndArray();
        if (!ranksOfProperty.isEmpty()) {
            json.writeObjectPropertyStart("properties");
            ranksOfProperty.forEach((name, ranks) ->
                    json.writeStringProperty(name, ranks.build().toString()));
            json.writeEndObject();
        }
        json.writeNumberProperty("starttime", 0)
                .writeNumberProperty("expiration", 0)
                .writeEndObject();
        json.writeName("scheduling");
        new JgfWriter(graph, json).write();
        json.writeEndObject();
    }
}
