package dev.allot.graph.io.hwloc;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.Vertex;
import dev.allot.graph.io.common.Element;
import dev.allot.graph.io.common.Hosts;
import dev.allot.graph.io.common.Problems;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The node that an hwloc file describes, ready to be added to a graph any number of times. Immutable. */
public final class NodeTemplate {
    /** A vertex inside the node, with the index of its parent among the parts. */
    public record Part(int parent, Vertex vertex) {
        /** The parent of a part that is directly inside the node. */
        public static final int IN_NODE = -1;
    }

    private final String host;
    private final Location location;
    private final List<Part> parts;
    private final boolean hasNode;
    private final boolean fluxion;

    private NodeTemplate(HwlocTree topology, Path file, Set<String> allowlist, boolean fluxion, Problems problems) {
        NodeShaper shaper = new NodeShaper(topology, allowlist, fluxion, problems);
        this.fluxion = fluxion;
        host = topology.host().isEmpty() ? hostNamedAfter(file) : topology.host();
        location = topology.machine.element.location();
        parts = List.copyOf(shaper.parts());
        hasNode = !fluxion || shaper.allows("node");
    }

    /** Reads a file; see {@link #of}. */
    public static NodeTemplate read(Path file, Set<String> allowlist, boolean fluxion, Problems problems) {
        try (InputStream in = Inputs.open(file)) {
            return of(Element.read(in, Inputs.name(file)), file, allowlist, fluxion, problems);
        } catch (IOException e) {
            throw Inputs.failure(Inputs.name(file), e);
        }
    }

    /** Shapes the document in {@code file}, keeping the types in {@code allowlist}, or the usual ones if it is empty. */
    public static NodeTemplate of(
            Element document, Path file, Set<String> allowlist, boolean fluxion, Problems problems) {
        for (String type : new TreeSet<>(allowlist)) {
            // Fluxion's own scripts list types that hwloc never gives, such as cluster.
            if (!fluxion && !NodeShaper.TYPES.contains(type) && !type.equals("cluster")) {
                throw new InputException("the allowlist names " + InputException.quote(type) + ", which is not one of "
                        + String.join(", ", NodeShaper.TYPES) + Suggestions.hint(type, NodeShaper.TYPES));
            }
        }
        return new NodeTemplate(new HwlocTree(document), file, allowlist, fluxion, problems);
    }

    private static String hostNamedAfter(Path file) {
        String name = String.valueOf(file.getFileName()).replaceFirst("(?i)(\\.xml)?(\\.gz)?$", "");
        return Inputs.isStandardInput(file) || name.isEmpty() ? "node0" : name;
    }

    /** Returns the file's HostName, or else its name without the extension. */
    public String host() {
        return host;
    }

    /** Returns what is inside the node, parents first. */
    public List<Part> parts() {
        return parts;
    }

    /** Adds the node and its inside beneath {@code parent}. */
    public void addNode(GraphBuilder builder, int parent, int rank) {
        try {
            int node = hasNode ? Hosts.addNode(builder, parent, host, rank) : parent;
            addInside(builder, kindsIn(builder), node, fluxion ? -1 : rank);
        } catch (InputException e) {
            throw e.at(location);
        }
    }

    /** Returns the builder's handle for each part's kind, so that many copies need look them up only once. */
    public int[] kindsIn(GraphBuilder builder) {
        int[] kinds = new int[parts.size()];
        for (int i = 0; i < kinds.length; i++) {
            Vertex vertex = parts.get(i).vertex();
            kinds[i] = builder.kind(vertex.type(), vertex.basename(), vertex.unit(), vertex.size());
        }
        return kinds;
    }

    /** Adds the inside to a node that exists. */
    public void addInside(GraphBuilder builder, int[] kinds, int node, int rank) {
        int first = builder.vertexLimit();
        for (int i = 0; i < kinds.length; i++) {
            Part part = parts.get(i);
            int v = builder.addVertex(kinds[i], part.vertex().id(), rank);
            builder.addEdge(part.parent() == Part.IN_NODE ? node : first + part.parent(), v);
            if (fluxion) {
                builder.setProperties(v, part.vertex().properties());
            }
        }
    }
}
