package dev.allot.emit.write;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import java.util.Map;

/** A listing as JSON Graph Format, leaving out the values that a reader would assume. */
final class JgfText implements Listing.Visitor {
    private final Topology topology;
    private final ResourceGraph graph;
    private final Listing listing;
    private final boolean shorthand;
    private final boolean units;
    private final StringBuilder nodes = new StringBuilder("[");
    private final StringBuilder edges = new StringBuilder("[");
    private boolean shortened;

    JgfText(Topology topology, ResourceGraph graph, Listing listing, boolean shorthand, boolean units) {
        this.topology = topology;
        this.graph = graph;
        this.listing = listing;
        this.shorthand = shorthand;
        this.units = units;
        listing.walk(this);
    }

    boolean isEmpty() {
        return nodes.length() == 1;
    }

    StringBuilder appendTo(StringBuilder out) {
        out.append("{\"graph\": {\"nodes\": ")
                .append(nodes)
                .append("], \"edges\": ")
                .append(edges)
                .append("]}");
        if (shortened) {
            Json.field(out, "writer", "fluxion:jgf_shorthand");
        }
        return out.append('}');
    }

    @Override
    public void vertex(int position, int depth, long amount, boolean exclusive, boolean parentExclusive) {
        if (shorthand && parentExclusive) {
            shortened = true;
            return;
        }
        int vertex = topology.vertex(position);
        Json.field(Json.next(nodes).append('{'), "id", Long.toString(graph.uniqId(vertex)));
        Json.key(nodes, "metadata").append('{');
        describe(vertex, amount, exclusive);
        for (Map.Entry<String, Map<String, String>> note :
                listing.annotations(position).entrySet()) {
            Json.object(nodes, note.getKey(), note.getValue());
        }
        nodes.append("}}");
        if (position != Topology.ROOT && !topology.isFeed(position)) {
            int parent = topology.vertex(topology.parent(position));
            Json.field(Json.next(edges).append('{'), "source", Long.toString(graph.uniqId(parent)));
            Json.field(edges, "target", Long.toString(graph.uniqId(vertex)));
            if (!topology.subsystem().equals(ResourceGraph.CONTAINMENT)) {
                Json.object(edges, "metadata", Map.of("subsystem", topology.subsystem()));
            }
            edges.append('}');
        }
    }

    private void describe(int vertex, long amount, boolean exclusive) {
        String basename = graph.basename(vertex);
        String name = graph.name(vertex);
        Json.field(nodes, "type", graph.type(vertex));
        if (!basename.equals(graph.type(vertex))) {
            Json.field(nodes, "basename", basename);
        }
        if (!name.equals(basename + graph.id(vertex))) {
            Json.field(nodes, "name", name);
        }
        Json.key(nodes, "id").append(graph.id(vertex));
        Json.key(nodes, "rank").append(graph.rank(vertex));
        Json.object(nodes, "properties", Printer.visible(graph.properties(vertex)));
        if (units && !graph.unit(vertex).isEmpty()) {
            Json.field(nodes, "unit", graph.unit(vertex));
        }
        if (exclusive) {
            Json.key(nodes, "exclusive").append(true);
        }
        if (amount != 1) {
            Json.key(nodes, "size").append(amount);
        }
        Json.object(nodes, "paths", graph.paths(vertex));
    }
}
