package dev.allot.inventory;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.jobspec.validate.MachineNames;
import dev.allot.notation.Hostlist;
import dev.allot.notation.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What each node of a machine has: its {@link NodeKind}, and its {@link Build}. Nodes are numbered in pre-order. It is built
 * once from the graph, and the replays of a study share it.
 */
public final class Inventory {
    /** A node's property that says how many threads each core has. */
    public static final String THREADS = "threads";

    /** A node's property by which lighter nodes are taken first. */
    public static final String WEIGHT = "weight";

    /** A node's property that says how often the graph has each of its cores, for so many jobs to share it. */
    public static final String JOBS_PER_CORE = "jobs_per_core";

    /** Begins the name of the property that says of which type a node's GPUs are. */
    public static final String GPU_TYPE = "gpu:";

    /** The types that stand outside the exclusivity of their ancestors, unless the user names others. */
    public static final Set<String> SPARED = Set.of("storage", "ssd");

    private final Topology topology;
    private final ResourceGraph graph;
    private final NodeIndex nodes;
    private final String memoryUnit;
    private final double mebibytesInUnit;
    private final NodeKind[] kinds;
    private final Build[] builds;
    private final List<Build> distinctBuilds;
    private final boolean isInRankOrder;
    private int kindCount;
    private @Nullable Hostlist hosts;
    private @Nullable NodeDirectory directory;

    /**
     * What one node has, as a site counts it. Like nodes share one.
     *
     * @param cores 1 for a node that has none, since it is then the processor itself
     * @param memory in MiB
     * @param gres by name, in all and by model
     */
    public record Build(
            int index, int cores, int threads, long memory, Map<String, Long> gres, long weight, int jobsPerCore) {
        public int cpus() {
            return cores * threads;
        }

        public int gpus() {
            return (int) amount(Gres.ANY_GPU);
        }

        /** Returns no less than one job can have. */
        public long amount(Gres wanted) {
            return gres.getOrDefault(wanted.path().get(0).equals(wanted.name()) ? wanted.name() : wanted.kind(), 0L);
        }
    }

    public Inventory(ResourceGraph graph) {
        this(new Topology(graph, ResourceGraph.CONTAINMENT, SPARED));
    }

    public Inventory(Topology topology) {
        this.topology = topology;
        graph = topology.graph();
        nodes = topology.nodes();
        List<String> units = topology.facts().of(graph.typeNamed("memory")).units();
        String unit = units.size() == 1 ? units.get(0) : "";
        memoryUnit = Units.convertible(unit, "MiB") ? unit : "";
        mebibytesInUnit = hasMemory() ? (double) Units.sizeOf(memoryUnit) / Units.sizeOf("MiB") : 0;
        kinds = new NodeKind[nodes.count()];
        builds = new Build[nodes.count()];
        Map<Long, List<NodeKind>> kindsByHash = new HashMap<>();
        Map<List<Object>, Build> distinct = new LinkedHashMap<>();
        for (int number = 0; number < kinds.length; number++) {
            int node = nodes.position(number);
            // Most nodes are like the one before.
            boolean isLikeLast = number > 0
                    && graph.properties(vertex(number)).equals(graph.properties(vertex(number - 1)))
                    && kinds[number - 1].describes(node, builds[number - 1].threads);
            builds[number] = isLikeLast ? builds[number - 1] : findBuild(node, distinct);
            kinds[number] = isLikeLast ? kinds[number - 1] : findKind(node, builds[number].threads, kindsByHash);
        }
        distinctBuilds = List.copyOf(distinct.values());
        boolean rises = nodes.areSelfContained();
        for (int number = 1; rises && number < kinds.length; number++) {
            rises = topology.rank(nodes.position(number - 1)) < topology.rank(nodes.position(number));
        }
        isInRankOrder = rises;
    }

    private NodeKind findKind(int node, int threads, Map<Long, List<NodeKind>> known) {
        long hash = NodeKind.hashOf(topology, node, threads);
        List<NodeKind> alike = known.getOrDefault(hash, new ArrayList<>());
        for (NodeKind kind : alike) {
            if (kind.describes(node, threads)) {
                return kind;
            }
        }
        NodeKind kind = new NodeKind(kindCount++, topology, node, threads, new BitSet());
        alike.add(kind);
        known.put(hash, alike);
        return kind;
    }

    private Build findBuild(int node, Map<List<Object>, Build> known) {
        SortedMap<String, String> properties = graph.properties(topology.vertex(node));
        int jobsPerCore = (int) Math.max(1, Math.min(1 << 16, number(properties, JOBS_PER_CORE, 1)));
        int cores = Math.max(1, count(node, "core") / jobsPerCore);
        long threadVertices = Math.max(count(node, "pu"), count(node, "thread"));
        int threads = (int) Math.max(1, Math.min(1024, number(properties, THREADS, threadVertices / cores)));
        long memory = mebibytes(topology.totals().beneath(node, graph.typeNamed("memory")));
        Map<String, Long> gres = gresOf(node, properties);
        long weight = number(properties, WEIGHT, 1);
        // A list, since a record's first hash costs start-up time.
        List<Object> key = List.of(cores, threads, memory, gres, weight, jobsPerCore);
        known.putIfAbsent(key, new Build(known.size(), cores, threads, memory, gres, weight, jobsPerCore));
        return requireNonNull(known.get(key));
    }

    private int count(int node, String type) {
        return (int) Math.min(1 << 20, topology.totals().beneath(node, graph.typeNamed(type)));
    }

    private Map<String, Long> gresOf(int node, Map<String, String> properties) {
        Map<String, Long> gres = new TreeMap<>();
        for (int type = 0; type < graph.typeCount(); type++) {
            String name = graph.typeName(type);
            if (Gres.isOne(name)
                    && name.equals(Gres.kindOf(name))
                    && topology.totals().beneath(node, type) > 0) {
                gres.put(name, topology.totals().beneath(node, type));
            }
        }
        int kinds = gres.size();
        for (int child = node + 1; kinds > 0 && child < topology.end(node); child = topology.end(child)) {
            String name = graph.typeName(topology.type(child));
            if (Gres.isOne(name) && !name.equals(Gres.kindOf(name))) {
                gres.put(name, topology.totals().beneath(child, graph.typeNamed(Gres.kindOf(name))));
            }
        }
        for (String name : properties.keySet()) {
            if (name.startsWith(GPU_TYPE) && gres.containsKey(Gres.GPU)) {
                gres.putIfAbsent(name.toLowerCase(Locale.ROOT), requireNonNull(gres.get(Gres.GPU)));
            }
        }
        return Collections.unmodifiableMap(gres);
    }

    /** Returns the size of each pool of licences, by its type. */
    public Map<String, Long> licences() {
        Map<String, Long> sizes = new TreeMap<>();
        for (int type = 0; type < graph.typeCount(); type++) {
            if (graph.typeName(type).startsWith(Gres.LICENCE)) {
                sizes.put(graph.typeName(type), topology.totals().beneath(Topology.ROOT, type));
            }
        }
        return sizes;
    }

    /** Returns the most of a generic resource that one job can have of any node. */
    public long most(Gres gres) {
        return Arrays.stream(kinds)
                .distinct()
                .mapToLong(kind -> kind.stock(gres).free(new long[kind.width()]))
                .max()
                .orElse(0);
    }

    /** Returns a property that is a whole number of up to 15 digits. */
    public static long number(Map<String, String> properties, String name, long otherwise) {
        String text = properties.getOrDefault(name, "");
        boolean isNumber = !text.isEmpty() && text.length() <= 15;
        for (int i = 0; isNumber && i < text.length(); i++) {
            isNumber = text.charAt(i) >= '0' && text.charAt(i) <= '9';
        }
        return isNumber ? Long.parseLong(text) : otherwise;
    }

    public Topology topology() {
        return topology;
    }

    /** Returns the graph as it was indexed. Its status and properties may be out of date. */
    public ResourceGraph graph() {
        return graph;
    }

    public int count() {
        return kinds.length;
    }

    public NodeKind kind(int number) {
        return kinds[number];
    }

    public int kindCount() {
        return kindCount;
    }

    public Build build(int number) {
        return builds[number];
    }

    /** Returns each build once, by its index. */
    public List<Build> builds() {
        return distinctBuilds;
    }

    public int vertex(int number) {
        return topology.vertex(nodes.position(number));
    }

    /** Returns the number of a node's vertex, or -1. One with several parents has further numbers, which are not counted. */
    public int numberOf(int vertex) {
        int position = topology.positionOf(vertex);
        return position >= 0 && topology.isNode(position) ? nodes.before(position) : -1;
    }

    /** Returns the position of the vertex that a node lies in. */
    public int parent(int number) {
        return topology.parent(nodes.position(number));
    }

    /** Returns the nodes that meet a constraint, as a new set. */
    public BitSet select(Constraint constraint) {
        return constraint.select(directory());
    }

    /** Most replays have no constraint, and need no names. */
    private synchronized NodeDirectory directory() {
        if (directory == null) {
            directory = MachineNames.directory(topology, graph);
        }
        return directory;
    }

    /** Returns the types of the vertices between the root and the nodes, outermost first. */
    public List<String> levels() {
        Set<String> levels = new LinkedHashSet<>();
        for (int row = 1; row < topology.rowCount(); row++) {
            int position = topology.positionOfRow(row);
            if (position != Topology.ROOT && topology.hasNodeBeneath(position) && !topology.isNode(position)) {
                levels.add(graph.type(topology.vertex(position)));
            }
        }
        return List.copyOf(levels);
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
        return allHosts().select(nodes);
    }

    private synchronized Hostlist allHosts() {
        if (hosts == null) {
            List<String> names = new ArrayList<>(count());
            for (int number = 0; number < count(); number++) {
                names.add(graph.name(vertex(number)));
            }
            hosts = Hostlist.of(names);
        }
        return hosts;
    }

    /** Returns whether there is one number for each node, and ranks rise with the numbers. */
    public boolean isInRankOrder() {
        return isInRankOrder;
    }

    /** Returns how many of some nodes there are of each build. */
    public Map<Build, Integer> census(BitSet nodes) {
        int[] counts = new int[distinctBuilds.size()];
        for (int first = nodes.nextSetBit(0); first >= 0; ) {
            int end = nodes.nextClearBit(first);
            for (int number = first; number < end; number++) {
                counts[builds[number].index]++;
            }
            first = nodes.nextSetBit(end);
        }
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
        return (long) (amount * mebibytesInUnit);
    }

    public String memoryUnit() {
        return memoryUnit;
    }
}
