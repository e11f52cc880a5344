package dev.allot.graph.io;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.RProperties;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.VertexNames;
import dev.allot.graph.io.common.Problems;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds all that is wrong with a graph, where a plain load stops at the first error. */
public final class GraphCheck {
    /**
     * What a check found.
     *
     * @param graph null if there were errors
     * @param messages a line for each of the first errors and warnings
     * @param errors the number of faults that stop the file from loading
     * @param warnings the number of probable mistakes that do not
     */
    public record Result(@Nullable ResourceGraph graph, List<String> messages, long errors, long warnings) {}

    private static final Set<String> USUAL_TYPES =
            Set.of("cluster", "rack", "node", "storage_node", "socket", "core", "gpu", "memory", "ssd", "storage");

    private static final String BREAKS_HOSTLIST = " \t\n\u000B\f\r,[]";

    private final ResourceGraph graph;
    private final Problems problems;
    private final Location file;
    private final int firstNew;

    private GraphCheck(ResourceGraph graph, int firstNew, Problems problems, Location file) {
        this.firstNew = firstNew;
        this.graph = graph;
        this.problems = problems;
        this.file = file;
    }

    /** Checks files as {@link GraphFiles#load(List, LoadOptions)} takes them. */
    public static Result run(List<Path> files, LoadOptions options) {
        Problems problems = Problems.collect();
        ResourceGraph graph = null;
        try {
            graph = GraphFiles.checked(files, options, problems);
        } catch (InputException e) {
            problems.error(e.location(), e.reason());
        }
        return new Result(
                problems.errorCount() == 0 ? graph : null,
                problems.messages(),
                problems.errorCount(),
                problems.warningCount());
    }

    /** Warns of the probable mistakes in a graph that has loaded, as far as they touch the vertices from {@code firstNew}. */
    static void inspect(ResourceGraph graph, int firstNew, String source, Problems problems) {
        GraphCheck check = new GraphCheck(graph, firstNew, problems, Location.of(source));
        check.types();
        BitSet nodes = new BitSet();
        VertexNames.nodes(graph).forEach(nodes::set);
        check.nodes(nodes);
        NodeContents contents = new NodeContents(graph);
        nodes.stream().forEach(node -> check.ids(node, contents));
        check.reach();
    }

    /** Does the same for a tree whose reader numbered what is in its nodes. That is most of a machine, and is skipped. */
    static void inspectDownToNodes(ResourceGraph graph, String source, Problems problems) {
        GraphCheck check = new GraphCheck(graph, 0, problems, Location.of(source));
        check.types();
        BitSet nodes = new BitSet();
        check.visit(graph.root(ResourceGraph.CONTAINMENT), ResourceGraph.CONTAINMENT, new BitSet(), nodes);
        check.nodes(nodes);
    }

    /** Any text is a type, but one that only looks like a usual type will match no jobspec. */
    private void types() {
        for (int number = 0; number < graph.typeCount(); number++) {
            String type = graph.typeName(number);
            if (USUAL_TYPES.contains(type)) {
                continue;
            }
            // Unicode's tables take a while to load.
            String ascii =
                    US_ASCII.newEncoder().canEncode(type) ? type : Normalizer.normalize(type, Normalizer.Form.NFKC);
            String plain = ascii.toLowerCase(Locale.ROOT).replaceAll("\\W|s$", "");
            if (USUAL_TYPES.contains(plain) && isOfANewVertex(type)) {
                problems.warn(
                        file, "the type " + InputException.quote(type) + " is not " + InputException.quote(plain));
            }
        }
    }

    private boolean isOfANewVertex(String type) {
        return IntStream.range(firstNew, graph.vertexLimit())
                .anyMatch(v -> graph.isPresent(v) && graph.type(v).equals(type));
    }

    private void nodes(BitSet nodes) {
        Map<Integer, Integer> nodeOfRank = new HashMap<>();
        Set<Map.Entry<String, String>> properties = new HashSet<>();
        String soundName = "";
        for (int v = nodes.nextSetBit(0); v >= 0; v = nodes.nextSetBit(v + 1)) {
            Integer earlier = nodeOfRank.putIfAbsent(graph.rank(v), v);
            if (v < firstNew) {
                continue;
            }
            if (graph.rank(v) < 0) {
                problems.warn(file, describe(v) + " has no rank, so R cannot list it");
            } else if (earlier != null) {
                problems.warn(
                        file, "duplicate rank " + graph.rank(v) + ": " + describe(earlier) + " and " + describe(v));
            }
            String name = graph.hasOwnName(v) ? graph.name(v) : graph.basename(v);
            if (name.equals(soundName) || name.chars().allMatch(c -> BREAKS_HOSTLIST.indexOf(c) < 0)) {
                soundName = name;
            } else {
                problems.warn(file, "R's nodelist cannot hold the name " + InputException.quote(graph.name(v)));
            }
            for (Map.Entry<String, String> property : graph.properties(v).entrySet()) {
                if (properties.add(property)) {
                    property(v, property.getKey(), property.getValue());
                }
            }
        }
    }

    private void ids(int node, NodeContents contents) {
        int[] inside = contents.beneath(node);
        for (String type : NodeContents.TYPES_IN_R) {
            int[] own = contents.ofType(inside, type);
            IdSet ids = contents.ids(own);
            if (ids.size() < own.length && Arrays.stream(own).anyMatch(v -> v >= firstNew)) {
                problems.warn(
                        file,
                        "the " + own.length + " " + type + "s of " + describe(node)
                                + " do not each have their own id, so R lists them as " + ids);
            }
        }
    }

    private void property(int node, String key, String value) {
        boolean hasName = RProperties.isAllowed(key);
        if (!hasName || !(value.isEmpty() || RProperties.isAllowed(value))) {
            problems.warn(
                    file,
                    "R leaves out " + (hasName ? "the value of " : "") + "the property "
                            + InputException.quote(value.isEmpty() ? key : key + "=" + value) + " of " + describe(node)
                            + ": RFC 20 forbids "
                            + (key.isEmpty() ? "an empty name" : "any of " + RProperties.FORBIDDEN));
        }
    }

    /** Reports the tops of what no root leads to, and siblings that share a path. */
    private void reach() {
        BitSet reached = new BitSet();
        for (String subsystem : graph.subsystems()) {
            if (graph.root(subsystem) >= 0) {
                BitSet seen = new BitSet();
                visit(graph.root(subsystem), subsystem, seen, null);
                reached.or(seen);
            } else if (firstNew == 0) {
                problems.warn(file, "the " + subsystem + " subsystem has no root");
            }
        }
        for (int v = reached.nextClearBit(firstNew); v < graph.vertexLimit(); v = reached.nextClearBit(v + 1)) {
            if (graph.isPresent(v)
                    && (graph.parentCount(v) == 0 || reached.get(graph.edgeSource(graph.parentEdge(v, 0))))) {
                problems.warn(
                        file,
                        "orphan: no edges lead from a root to " + describe(v)
                                + (graph.childCount(v) > 0 ? " or what is in it" : ""));
            }
        }
    }

    /** With a set for the {@code nodes}, it goes no further than to them. */
    private void visit(int v, String subsystem, BitSet seen, @Nullable BitSet nodes) {
        seen.set(v);
        boolean stops = nodes != null && Topology.isNodeType(graph.type(v));
        if (stops) {
            requireNonNull(nodes).set(v);
        }
        if (stops || graph.childCount(v) == 0) {
            return;
        }
        Set<String> names = areNumberedInTurn(v) ? null : new HashSet<>();
        for (int i = 0; i < graph.childCount(v); i++) {
            int e = graph.childEdge(v, i);
            int child = graph.edgeTarget(e);
            if (graph.edgeSubsystem(e).equals(subsystem) && !seen.get(child)) {
                String path = names == null || names.add(graph.name(child)) || child < firstNew
                        ? null
                        : graph.path(child, subsystem);
                if (path != null && graph.find(path).length > 1) {
                    problems.warn(file, "duplicate path " + path);
                }
                visit(child, subsystem, seen, nodes);
            }
        }
    }

    /** Such children, which most are, differ without their names being spelt out. */
    private boolean areNumberedInTurn(int parent) {
        Set<String> basenames = new HashSet<>();
        int last = -1;
        for (int i = 0; i < graph.childCount(parent); i++) {
            int child = graph.edgeTarget(graph.childEdge(parent, i));
            boolean continues = last >= 0 && graph.basename(child).equals(graph.basename(last));
            if (graph.hasOwnName(child)
                    || (continues ? graph.id(child) <= graph.id(last) : !basenames.add(graph.basename(child)))) {
                return false;
            }
            last = child;
        }
        return true;
    }

    private String describe(int v) {
        String path = graph.path(v, ResourceGraph.CONTAINMENT);
        return path != null ? path : graph.name(v);
    }
}
