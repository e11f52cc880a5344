package dev.allot.graph.io.descriptor;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.common.Hosts;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Numbers the subtrees of a containment tree so that those one descriptor entry can stand for have one number. */
final class TreeShapes {
    private static final Pattern HOST = Pattern.compile("[\\w.-]{0,200}[A-Za-z_.-]\\d{0,18}");

    private final ResourceGraph graph;
    private final int[] shapeOf;
    private final Map<List<Object>, Integer> numbers = new HashMap<>();
    private int reached;

    /** Throws {@link InputException} unless the graph is one tree. */
    TreeShapes(ResourceGraph graph) {
        this.graph = graph;
        shapeOf = new int[graph.vertexLimit()];
        int root = graph.root(ResourceGraph.CONTAINMENT);
        if (graph.subsystems().size() > 1) {
            throw unwritable("the graph has the subsystem " + graph.subsystems().get(1));
        }
        if (root >= 0) {
            classify(root);
        }
        if (root < 0 || reached < graph.vertexSet().size()) {
            throw unwritable("some vertices are not beneath the root");
        }
    }

    static InputException unwritable(String cause) {
        return new InputException("cannot write a descriptor: " + cause + "; JGF can hold any graph");
    }

    private void classify(int v) {
        if (shapeOf[v] != 0) {
            throw unwritable(graph.name(v) + " has several parents");
        }
        if (!isName(graph.type(v)) || !isName(graph.basename(v)) || !isName(graph.name(v))) {
            throw unwritable("the name " + InputException.quote(graph.name(v)) + " is empty or has a slash");
        }
        reached++;
        List<Object> key = new ArrayList<>(List.of(
                graph.type(v),
                isNamedAsHost(v) ? "" : graph.basename(v),
                graph.size(v),
                graph.unit(v),
                graph.isUp(v),
                entryProperties(v)));
        Set<String> names = new HashSet<>();
        for (int i = 0; i < graph.childCount(v); i++) {
            classify(child(v, i));
            if (!names.add(graph.name(child(v, i)))) {
                throw unwritable("two vertices in " + graph.name(v) + " are named " + graph.name(child(v, i)));
            }
            key.add(shapeOf[child(v, i)]);
        }
        shapeOf[v] = numbers.computeIfAbsent(key, unused -> numbers.size() + 1);
    }

    private static boolean isName(String text) {
        return !text.isEmpty() && text.indexOf('/') < 0;
    }

    int child(int v, int i) {
        return graph.edgeTarget(graph.childEdge(v, i));
    }

    /** Returns the length of each run of neighbouring children with one shape. */
    List<Integer> runs(int v) {
        List<Integer> lengths = new ArrayList<>();
        int start = 0;
        for (int i = 1; i <= graph.childCount(v); i++) {
            if (i == graph.childCount(v) || shapeOf[child(v, i)] != shapeOf[child(v, start)]) {
                lengths.add(i - start);
                start = i;
            }
        }
        return lengths;
    }

    /** Returns whether {@code hosts} would give this vertex its name and basename. */
    boolean isNamedAsHost(int v) {
        return isHost(v) && Hosts.basename(graph.name(v)).equals(graph.basename(v));
    }

    /** Returns whether a property with this value goes under {@code host_properties}, where it splits no entry. */
    boolean isHostProperty(int v, String value) {
        return value.isEmpty() && isHost(v);
    }

    private boolean isHost(int v) {
        return Topology.isNodeType(graph.type(v)) && HOST.matcher(graph.name(v)).matches();
    }

    /** Returns the properties that go in the vertex's entry. */
    Map<String, String> entryProperties(int v) {
        if (graph.properties(v).isEmpty()) {
            return Map.of();
        }
        Map<String, String> properties = new TreeMap<>(graph.properties(v));
        properties.values().removeIf(value -> isHostProperty(v, value));
        return properties;
    }
}
