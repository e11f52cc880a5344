package dev.allot.emit.write;

import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.notation.InputException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Prints listings of one graph in any format but the canonical one, which needs a selection. Safe to share. */
public final class Printer {
    private final Topology topology;
    private final ResourceGraph graph;
    private final boolean units;

    /** Written without a lock: two threads can only store the same string. */
    private final @Nullable String[] wholeNodes;

    /**
     * What R says about a job beyond its vertices.
     *
     * @param slots the number of innermost slots; not printed if 0
     */
    public record Header(
            long start, long end, int slots, @Nullable String queue) {}

    /** JGF leaves out the vertices' units unless {@code units} is set. */
    public Printer(Topology topology, boolean units) {
        this(topology, topology.graph(), units, new String[topology.rowCount()]);
    }

    private Printer(Topology topology, ResourceGraph graph, boolean units, @Nullable String[] wholeNodes) {
        this.topology = topology;
        this.graph = graph;
        this.units = units;
        this.wholeNodes = wholeNodes;
    }

    /** Returns a printer for the same structure with other properties. */
    public Printer withGraph(ResourceGraph changed) {
        return new Printer(topology, changed, units, wholeNodes);
    }

    /** Prints what a job holds. The text ends with a line break. */
    public String grant(Listing listing, Format format, Header header) {
        return print(listing, format, header, true, true);
    }

    /** Prints what a search of the graph found: nothing if the format would have nothing to list. */
    public String findings(Listing listing, Format format, boolean keepsBareNodes) {
        return print(listing, format, new Header(0, 0, 0, null), false, keepsBareNodes);
    }

    private String print(Listing listing, Format format, Header header, boolean isGrant, boolean keepsBareNodes) {
        if (format == Format.SIMPLE || format == Format.PRETTY_SIMPLE) {
            return TreeText.of(topology, listing, format == Format.PRETTY_SIMPLE);
        }
        if (format == Format.CANONICAL) {
            throw new InputException("only a matched jobspec can be printed as canonical R");
        }
        StringBuilder out = new StringBuilder(256);
        if (format == Format.JGF || format == Format.JGF_SHORTHAND) {
            JgfText jgf = new JgfText(topology, graph, listing, format == Format.JGF_SHORTHAND, units);
            return jgf.isEmpty() ? "" : jgf.appendTo(out).append('\n').toString();
        }
        Execution execution = new Execution(topology, graph, listing, wholeNodes, keepsBareNodes);
        if (execution.isEmpty() && !isGrant) {
            return "";
        }
        if (format == Format.RLITE) {
            return execution.appendRLite(out).append('\n').toString();
        }
        execution.appendTo(
                out.append("{\"version\": 1, \"execution\": "), header.slots(), header.start(), header.end());
        if (format != Format.RV1_NOSCHED) {
            new JgfText(topology, graph, listing, format == Format.RV1_SHORTHAND, units)
                    .appendTo(Json.key(out, "scheduling"));
            if (header.queue() != null && !header.queue().isEmpty()) {
                out.append(", \"attributes\": {\"system\": {\"scheduler\": {");
                Json.field(out, "queue", header.queue()).append("}}}");
            }
        }
        return out.append("}\n").toString();
    }

    /** A property that starts with {@code +} is for matching only. */
    static Map<String, String> visible(Map<String, String> all) {
        Map<String, String> visible = all;
        for (String key : all.keySet()) {
            if (key.startsWith("+")) {
                visible = new TreeMap<>(visible);
                visible.remove(key);
            }
        }
        return visible;
    }
}
