package dev.allot.graph.io;

import dev.allot.graph.ResourceGraph;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** Writes a whole graph as JGF (RFC 40), a node or an edge to a line, leaving out what readers take by default. */
final class JgfWriter {
    private final ResourceGraph graph;
    private final JsonGenerator json;
    private final boolean keepUniqIds;

    JgfWriter(ResourceGraph graph, JsonGenerator json) {
        this.graph = graph;
        this.json = json;
        keepUniqIds = hasDistinctUniqIds();
    }

    /** Attaching can repeat a uniq id, and JGF ids must be distinct. */
    private boolean hasDistinctUniqIds() {
        Set<Long> unusual = new HashSet<>();
        for (int v : graph.vertexSet()) {
            long uniqId = graph.uniqId(v);
            boolean isAnothers =
                    (int) uniqId == uniqId && graph.isPresent((int) uniqId) && graph.uniqId((int) uniqId) == uniqId;
            if (uniqId != v && (isAnothers || !unusual.add(uniqId))) {
                return false;
            }
        }
        return true;
    }

    /** Writes an object with the one key {@code graph}. */
    void write() {
        json.writeStartObject().writeObjectPropertyStart("graph").writeArrayPropertyStart("nodes");
        for (int v : graph.vertexSet()) {
            node(v);
        }
        json.writeEndArray().writeArrayPropertyStart("edges");
        for (int e : graph.edgeSet()) {
            json.writeStartObject()
                    .writeStringProperty("source", key(graph.edgeSource(e)))
                    .writeStringProperty("target", key(graph.edgeTarget(e)));
            if (!graph.edgeSubsystem(e).equals(ResourceGraph.CONTAINMENT)) {
                object("metadata", Map.of("subsystem", graph.edgeSubsystem(e)));
            }
            json.writeEndObject();
        }
        json.writeEndArray().writeEndObject().writeEndObject();
    }

    private void node(int v) {
        json.writeStartObject().writeStringProperty("id", key(v)).writeObjectPropertyStart("metadata");
        json.writeStringProperty("type", graph.type(v));
        unless("basename", graph.basename(v), graph.type(v));
        unless("name", graph.name(v), graph.basename(v) + graph.id(v));
        json.writeNumberProperty("id", graph.id(v));
        unless("rank", graph.rank(v), -1);
        unless("size", graph.size(v), 1);
        unless("unit", graph.unit(v), "");
        unless("status", graph.isUp(v) ? 0 : 1, 0);
        if (!graph.properties(v).isEmpty()) {
            object("properties", graph.properties(v));
        }
        object("paths", graph.paths(v));
        json.writeEndObject().writeEndObject();
    }

    private String key(int v) {
        return Long.toString(keepUniqIds ? graph.uniqId(v) : v);
    }

    private void unless(String key, String value, String usual) {
        if (!value.equals(usual)) {
            json.writeStringProperty(key, value);
        }
    }

    private void unless(String key, long value, long usual) {
        if (value != usual) {
            json.writeNumberProperty(key, value);
        }
    }

    private void object(String key, Map<String, String> entries) {
        json.writeObjectPropertyStart(key);
        entries.forEach(json::writeStringProperty);
        json.writeEndObject();
    }
}
