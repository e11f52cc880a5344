package dev.allot.site.machine;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.notation.Hostlist;
import dev.allot.notation.Units;
import dev.allot.site.Limits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each node of a machine has, in counts. Nodes are numbered as the scheduler numbers them. It is built once from the
 * graph, and the replays of a study share it.
 */
public final class Inventory {
    /** A node's property that says how many threads each core has. */
    public static final String THREADS = "threads";

    /** A node's property by which lighter nodes are taken first. */
    public static final String WEIGHT = "weight";

    /** The types that {@link #amounts} has for each node. */
    public static final List<String> PARTS = List.of("core", "gpu", "memory");

    private final ResourceGraph graph;
    private final int[] vertices;
    private final Build[] builds;
    private final List<Build> distinctBuilds;
    private final int[] numbers;
    private final int[][] ancestors;
    private final long[] amounts;
    private final List<String> levels;
    private final int[] ranks;
    private @Nullable NodeDirectory directory;
    private final String memoryUnit;

    /**
     * What one node has. Like nodes share one.
     *
     * @param cores 1 for a node that has none, since it is then the processor itself
     * @param memory in MiB
     * @param gpuType empty if unknown
     */
    public record Build(int index, int cores, int threads, long memory, int gpus, String gpuType, long weight) {
        public int cpus() {
            return cores * threads;
        }

        private Build numbered(int number) {
            return new Build(number, cores, threads, memory, gpus, gpuType, weight);
        }
    }

    public Inventory(ResourceGraph graph) {
        this.graph = graph;
        Topology topology = new Topology(graph, ResourceGraph.CONTAINMENT, Set.of());
        List<String> units = topology.facts().of(graph.typeNamed("memory")).units();
        String unit = units.size() == 1 ? units.get(0) : "";
        memoryUnit = Units.convertible(unit, "MiB") ? unit : "";
        vertices = new int[topology.nodes().count()];
        builds = new Build[vertices.length];
        ancestors = new int[vertices.length][];
        ranks = new int[vertices.length];
        amounts = new long[vertices.length * PARTS.size()];
        numbers = new int[graph.vertexLimit()];
        Arrays.fill(numbers, -1);
        int[] types = PARTS.stream().mapToInt(graph::typeNamed).toArray();
        Map<Build, Build> distinct = new LinkedHashMap<>();
        Set<String> above = new LinkedHashSet<>();
        for (int number = 0, last = Topology.TOP; number < vertices.length; number++) {
            int position = topology.nodes().position(number);
            vertices[number] = topology.vertex(position);
            ranks[number] = topology.rank(position);
            numbers[vertices[number]] = topology.nodes().before(topology.positionOf(vertices[number]));
            for (int part = 0; part < types.length; part++) {
                amounts[number * types.length + part] = topology.totals().beneath(position, types[part]);
            }
            // Most nodes are like the one before, and have its parent.
            builds[number] = number > 0 && isLike(topology, position, last)
                    ? builds[number - 1]
                    : distinct.computeIfAbsent(buildAt(topology, position), build -> build.numbered(distinct.size()));
            ancestors[number] = number > 0 && topology.parent(position) == topology.parent(last)
                    ? ancestors[number - 1]
                    : ancestorsOf(topology, position, above);
            last = position;
        }
        distinctBuilds = List.copyOf(distinct.values());
        levels = List.copyOf(above);
    }

    private boolean isLike(Topology topology, int node, int other) {
        for (int type = 0; type < graph.typeCount(); type++) {
            if (topology.totals().beneath(node, type) != topology.totals().beneath(other, type)) {
                return false;
            }
        }
        return graph.properties(topology.vertex(node)).equals(graph.properties(topology.vertex(other)));
    }

    private int[] ancestorsOf(Topology topology, int node, Set<String> levelsSeen) {
        int[] above = IntStream.iterate(topology.parent(node), at -> at != Topology.TOP, topology::parent)
                .toArray();
        for (int i = above.length - 2; i >= 0; i--) {
            if (!topology.isNode(above[i])) {
                levelsSeen.add(graph.type(topology.vertex(above[i])));
            }
        }
        return Arrays.stream(above).map(topology::vertex).toArray();
    }

    private Build buildAt(Topology topology, int node) {
        ToIntFunction<String> count =
                type -> (int) Math.min(1 << 20, topology.totals().beneath(node, graph.typeNamed(type)));
        Map<String, String> properties = graph.properties(topology.vertex(node));
        int cores = Math.max(1, count.applyAsInt("core"));
        long threadVertices = Math.max(count.applyAsInt("pu"), count.applyAsInt("thread"));
        String typed = Limits.gpuOfType("");
        return new Build(
                0,
                cores,
                (int) Math.max(1, Math.min(1024, number(properties, THREADS, threadVertices / cores))),
                mebibytes(topology.totals().beneath(node, graph.typeNamed("memory"))),
                count.applyAsInt("gpu"),
                properties.keySet().stream()
                        .filter(name -> name.startsWith(typed))
                        .map(name -> name.substring(typed.length()))
                        .findFirst()
                        .orElse(""),
                number(properties, WEIGHT, 1));
    }

    private static long number(Map<String, String> properties, String name, long otherwise) {
        String text = properties.get(name);
        return text != null && text.matches("[0-9]{1,15}") ? Long.parseLong(text) : otherwise;
    }

    public ResourceGraph graph() {
        return graph;
    }

    public int count() {
        return vertices.length;
    }

    public Build build(int number) {
        return builds[number];
    }

    /** Returns each build once, by its index. */
    public List<Build> builds() {
        return distinctBuilds;
    }

    public int vertex(int number) {
        return vertices[number];
    }

    /** Returns the number of a node's vertex, or -1. One with several parents has further numbers, which are not counted. */
    public int numberOf(int vertex) {
        return numbers[vertex];
    }

    /** Returns the vertices above a node, the nearest first. The array must not be changed. */
    public int[] ancestors(int number) {
        return ancestors[number];
    }

    /** Returns the nodes that meet a constraint, as a new set. */
    public BitSet select(Constraint constraint) {
        return constraint.select(directory());
    }

    /** Most replays have no constraint, and need no names. */
    private synchronized NodeDirectory directory() {
        if (directory == null) {
            directory = new NodeDirectory(
                    Arrays.stream(vertices).mapToObj(graph::name).toList(),
                    ranks,
                    Arrays.stream(vertices).mapToObj(graph::properties).toList());
        }
        return directory;
    }

    /** Returns by node and then by part how much there is, in the graph's own units. The array must not be changed. */
    public long[] amounts() {
        return amounts;
    }

    /** Returns the types of the vertices between the root and the nodes, outermost first. */
    public List<String> levels() {
        return levels;
    }

    /** Returns the first vertex that contains another, or -1. */
    public static int parentOf(ResourceGraph graph, int vertex) {
        for (int i = 0; i < graph.parentCount(vertex); i++) {
            if (graph.edgeSubsystem(graph.parentEdge(vertex, i)).equals(ResourceGraph.CONTAINMENT)) {
                return graph.edgeSource(graph.parentEdge(vertex, i));
            }
        }
        return -1;
    }

    /** Returns the names of some nodes. */
    public Hostlist hosts(BitSet nodes) {
        return Hostlist.of(
                nodes.stream().mapToObj(node -> graph.name(vertices[node])).toList());
    }

    /** Returns how many of some nodes there are of each build. */
    public Map<Build, Integer> census(BitSet nodes) {
        int[] counts = new int[distinctBuilds.size()];
        nodes.stream().forEach(number -> counts[builds[number].index]++);
        Map<Build, Integer> census = new LinkedHashMap<>();
        distinctBuilds.stream()
                .filter(build -> counts[build.index] > 0)
                .forEach(build -> census.put(build, counts[build.index]));
        return census;
    }

    /** Returns whether memory is in one unit of bytes. If not, every node counts as having none. */
    public boolean hasMemory() {
        return !memoryUnit.isEmpty();
    }

    /** Converts an amount of the graph's memory, rounding down. */
    public long mebibytes(long amount) {
        return hasMemory() ? (long) ((double) amount * Units.sizeOf(memoryUnit) / Units.sizeOf("MiB")) : 0;
    }

    public String memoryUnit() {
        return memoryUnit;
    }

    public boolean hasCores() {
        return graph.typeNamed("core") >= 0;
    }
}
