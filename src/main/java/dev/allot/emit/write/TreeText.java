package dev.allot.emit.write;

import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The {@code simple} and {@code pretty_simple} formats: a line for each vertex, indented by its depth. */
final class TreeText implements Listing.Visitor {
    private final Topology topology;
    private final boolean pretty;
    private final List<String> lines = new ArrayList<>();

    private TreeText(Topology topology, boolean pretty) {
        this.topology = topology;
        this.pretty = pretty;
    }

    static String of(Topology topology, Listing listing, boolean pretty) {
        TreeText text = new TreeText(topology, pretty);
        listing.walk(text);
        if (pretty) {
            Collections.reverse(text.lines);
        }
        return String.join("", text.lines);
    }

    @Override
    public void vertex(int position, int depth, long amount, boolean exclusive, boolean parentExclusive) {
        String mode = pretty ? (exclusive ? "exclusive" : "shared") : (exclusive ? "x" : "s");
        String name = topology.graph().name(topology.vertex(position));
        lines.add("      " + "---".repeat(depth) + name + "[" + amount + ":" + mode + "]\n");
    }
}
