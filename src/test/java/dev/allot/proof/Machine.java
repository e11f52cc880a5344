package dev.allot.proof;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The model's own picture of a machine. A type and an id name one part within a node, and one among those outside
 * nodes.
 */
final class Machine {
    /** Stands above the root, so that a request may name the root as it names any other part. */
    final Part top = new Part("", 0);

    final Part root;

    Machine(String rootType) {
        root = add(top, rootType, 0);
    }

    static Part add(Part parent, String type, int id) {
        Part part = new Part(type, id);
        part.path = parent.path + "/" + part.name;
        part.rank = part.isNode() ? id : parent.rank;
        link(parent, part);
        return part;
    }

    static void link(Part parent, Part child) {
        parent.children.add(child);
        child.parents.add(parent);
        parent.childrenChanged();
    }

    List<Part> parts() {
        return new ArrayList<>(top.beneath());
    }

    /** Takes a part out, with all that can be reached only through it. */
    void remove(Part part) {
        part.parents.forEach(parent -> parent.children.remove(part));
        part.parents.forEach(Part::childrenChanged);
        List<Part> left = parts();
        left.forEach(survivor -> survivor.parents.removeIf(parent -> parent != top && !left.contains(parent)));
    }

    ResourceGraph toGraph() {
        GraphBuilder builder = new GraphBuilder();
        Map<Part, Integer> numbers = new HashMap<>();
        for (Part part : parts()) {
            numbers.put(part, builder.addVertex(vertexOf(part)));
        }
        builder.setRoot(ResourceGraph.CONTAINMENT, numbers.get(root));
        for (Part part : parts()) {
            if (part != root) {
                part.parents.forEach(parent -> builder.addEdge(numbers.get(parent), numbers.get(part)));
            }
        }
        return builder.build();
    }

    static Vertex vertexOf(Part part) {
        return new Vertex(
                part.type, part.type, part.name, part.id, part.rank, part.size, part.unit, part.up, part.properties);
    }

    /** Returns a JGF of these parts and the edges between them. */
    static String toJgf(Collection<Part> parts) {
        StringJoiner nodes = new StringJoiner(",");
        StringJoiner edges = new StringJoiner(",");
        for (Part part : parts) {
            nodes.add("{'id':'" + part + "','metadata':{'type':'" + part.type + "','id':" + part.id + ",'uniq_id':"
                    + Integer.toUnsignedLong(part.path.hashCode()) + ",'rank':"
                    + part.rank + ",'size':" + part.size + ",'unit':'" + part.unit + "','paths':{'containment':'"
                    + part + "'}}}");
            for (Part child : part.children) {
                if (parts.contains(child)) {
                    edges.add("{'source':'" + part + "','target':'" + child + "'}");
                }
            }
        }
        return ("{'graph':{'nodes':[" + nodes + "],'edges':[" + edges + "]}}").replace('\'', '"');
    }

    /** Returns an R that names just a node's rank. */
    static String toRv1(Part node) {
        return ("{'version':1,'execution':{'R_lite':[{'rank':'" + node.rank + "','children':{}}],'nodelist':['"
                        + node.name + "']}}")
                .replace('\'', '"');
    }

    static String describe(Part part) {
        StringBuilder text = new StringBuilder(part.name);
        text.append(part.isPool() ? ":" + part.size + part.unit : "");
        text.append(part.properties.isEmpty() ? "" : part.properties).append(part.up ? "" : "(down)");
        StringJoiner children = new StringJoiner(" ", "[", "]").setEmptyValue("");
        part.children.forEach(child -> children.add(describe(child)));
        return text.append(children).toString();
    }
}
