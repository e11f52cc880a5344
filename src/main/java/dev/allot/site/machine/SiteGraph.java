package dev.allot.site.machine;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.io.common.Hosts;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.io.Document;
import dev.allot.notation.InputException;
import dev.allot.site.Hardware;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a site's machine. Nodes are in order of name, as Slurm keeps them, and switches are the levels above. */
public final class SiteGraph {
    /** Roughly what a vertex costs in a simulation. */
    private static final int VERTEX_BYTES = 120;

    /** Orders {@code n9} before {@code n10}. */
    public static final Comparator<String> BY_NAME =
            Comparator.comparing(Hosts::basename).thenComparingLong(Hosts::id).thenComparing(name -> name);

    private final Hardware hardware;
    private final GraphBuilder graph = new GraphBuilder();
    private final Map<String, Hardware.NodeGroup> groups = new HashMap<>();
    private final Map<String, String> switchOfNode = new HashMap<>();
    private final Map<String, String> switchAbove = new HashMap<>();
    private final Map<String, Integer> heights = new HashMap<>();
    private final Map<String, Integer> switchVertices = new HashMap<>();
    private final Map<String, Integer> switchesOfType = new HashMap<>();
    private final int cluster = Hosts.addCluster(graph);

    /** Whether any node has GPUs of several models, so that all must say theirs. */
    private final boolean mixesGpus;

    private SiteGraph(Hardware hardware) {
        this.hardware = hardware;
        mixesGpus = hardware.nodes().stream()
                .anyMatch(group ->
                        group.gres().keySet().stream().filter(SiteGraph::isGpu).count() > 1);
    }

    /**
     * Returns the graph.
     *
     * @throws InputException if it is too large, a node is listed twice, or the switches form a loop
     */
    public static ResourceGraph of(Hardware hardware) {
        return new SiteGraph(hardware).build();
    }

    private ResourceGraph build() {
        listNodes();
        linkSwitches();
        List<String> hosts = groups.keySet().stream().sorted(BY_NAME).toList();
        if (!hardware.placesBySwitch() && switchesReorder(hosts)) {
            switchOfNode.clear();
        }
        for (int rank = 0; rank < hosts.size(); rank++) {
            String host = hosts.get(rank);
            addNode(vertexOf(switchOfNode.get(host)), host, rank, requireNonNull(groups.get(host)));
        }
        return graph.build();
    }

    private void listNodes() {
        double vertices = 0;
        long heap = Runtime.getRuntime().maxMemory();
        for (Hardware.NodeGroup group : hardware.nodes()) {
            vertices += (double) group.hosts().size()
                    * (4
                            + group.sockets()
                            + group.cores()
                            + 2 * gpusIn(group)
                            + 2L * group.gres().size());
            if (vertices > Math.min(GraphBuilder.MAX_VERTICES, heap / VERTEX_BYTES)) {
                throw new InputException(
                        group.location(), "the machine is too large for a heap of " + (heap >> 20) + " MiB");
            }
            for (String host : group.hosts()) {
                if (groups.put(Document.of(host, group.location()).as(SiteGraph::checked), group) != null) {
                    throw new InputException(group.location(), "the node " + host + " is listed twice");
                }
            }
        }
    }

    private static String checked(String host) {
        Hosts.id(host);
        return Hosts.checkName(host);
    }

    /** Whatever hangs from several switches goes with the first. */
    private void linkSwitches() {
        hardware.switches().forEach((name, entry) -> {
            entry.switches().forEach(below -> switchAbove.putIfAbsent(below, name));
            for (String host : entry.nodes()) {
                if (!groups.containsKey(host)) {
                    throw new InputException(entry.location(), "the switch " + name + " has the unknown node " + host);
                }
                switchOfNode.putIfAbsent(host, name);
            }
        });
        for (String leaf : new TreeSet<>(switchOfNode.values())) {
            int height = 1;
            for (String at = leaf; at != null; at = switchAbove.get(at)) {
                if (height > GraphBuilder.MAX_DEPTH / 2) {
                    throw new InputException(
                            requireNonNull(hardware.switches().get(at)).location(),
                            "the switch " + at + " hangs from itself");
                }
                heights.merge(at, height++, Math::max);
            }
        }
        List<String> tops = heights.keySet().stream()
                .filter(name -> !switchAbove.containsKey(name))
                .toList();
        if (tops.size() == 1 && switchOfNode.size() == groups.size()) {
            switchVertices.put(tops.get(0), cluster);
        }
    }

    /** Nodes are tried in the graph's order, which switches that place no job must not change. */
    private boolean switchesReorder(List<String> hosts) {
        Map<String, Integer> lastRanks = new HashMap<>();
        for (int rank = 0; rank < hosts.size(); rank++) {
            for (String at = switchOfNode.get(hosts.get(rank)); at != null; at = switchAbove.get(at)) {
                Integer last = lastRanks.put(at, rank);
                if (last != null && last != rank - 1) {
                    return true;
                }
            }
        }
        return false;
    }

    private int vertexOf(@Nullable String switchName) {
        if (switchName == null) {
            return cluster;
        }
        Integer vertex = switchVertices.get(switchName);
        if (vertex == null) {
            int height = requireNonNull(heights.get(switchName));
            String type = height == 1 ? "switch" : height == 2 ? "spine" : "level" + height;
            Vertex named = Vertex.of(type, switchesOfType.merge(type, 1, Integer::sum) - 1L)
                    .withName(switchName.replace('/', '_'));
            vertex = graph.addChild(vertexOf(switchAbove.get(switchName)), named);
            switchVertices.put(switchName, vertex);
        }
        return vertex;
    }

    private void addNode(int parent, String host, int rank, Hardware.NodeGroup group) {
        int node = Hosts.addNode(graph, parent, host, rank);
        graph.setProperties(node, propertiesOf(group));
        graph.setStatus(node, group.up());
        for (int socket = 0, core = 0; socket < group.sockets(); socket++) {
            int cores = (group.cores() - core) / (group.sockets() - socket);
            int vertex = graph.addChild(node, Vertex.of("socket", socket).withRank(rank));
            graph.addChildren(vertex, graph.kind("core", "core", "", 1), core, cores, rank);
            core += cores;
        }
        addDevices(node, rank, group);
        if (group.memory() > 0) {
            graph.addChildren(node, graph.kind("memory", "memory", "MiB", group.memory()), 0, 1, rank);
        }
    }

    /** The layout is the one that {@link Gres} describes. */
    private void addDevices(int node, int rank, Hardware.NodeGroup group) {
        int id = 0;
        for (Map.Entry<String, Long> gres : group.gres().entrySet()) {
            String name = gres.getKey().toLowerCase(Locale.ROOT);
            String kind = Gres.kindOf(name);
            if (gres.getValue() == 0 || Gres.isShareOfGpu(kind)) {
                continue;
            }
            int parent = name.equals(kind) || (isGpu(name) && !mixesGpus)
                    ? node
                    : graph.addChild(node, named(name).withRank(rank));
            if (!isGpu(name)) {
                graph.addChild(parent, pool(kind, gres.getValue()).withRank(rank));
            }
            for (int index = 0; isGpu(name) && index < gres.getValue(); index++, id++) {
                int gpu = graph.addChild(parent, Vertex.of(Gres.GPU, id).withRank(rank));
                for (Map.Entry<String, Long> shares : group.gres().entrySet()) {
                    String shareKind = Gres.kindOf(shares.getKey());
                    long size = shares.getKey().equals(shareKind)
                            ? share(shares.getValue(), gpusIn(group), id)
                            : shares.getKey().equals(shareKind + name.substring(kind.length()))
                                    ? share(shares.getValue(), gres.getValue(), index)
                                    : 0;
                    if (Gres.isShareOfGpu(shareKind) && size > 0) {
                        graph.addChild(gpu, pool(shareKind, size).withRank(rank));
                    }
                }
            }
        }
    }

    private static long share(long total, long among, int index) {
        return total / among + (index < total % among ? 1 : 0);
    }

    /** Without a unit, a pool of one would be a single vertex, which jobs could share. */
    static Vertex pool(String type, long size) {
        return named(type).withSize(size, "units");
    }

    private static Vertex named(String type) {
        return Vertex.of(type, 0).withName(type.replace('/', '_'));
    }

    private static Map<String, String> propertiesOf(Hardware.NodeGroup group) {
        Map<String, String> properties = new TreeMap<>();
        group.features().forEach(feature -> properties.put(feature, ""));
        // Slurm's accounting spells a type in lower case, whatever slurm.conf does.
        group.gres().keySet().stream()
                .filter(name -> name.startsWith(Inventory.GPU_TYPE))
                .flatMap(name -> Stream.of(name, name.toLowerCase(Locale.ROOT)))
                .forEach(name -> properties.put(name, ""));
        if (group.threads() > 1) {
            properties.put(Inventory.THREADS, Integer.toString(group.threads()));
        }
        if (group.weight() != 1) {
            properties.put(Inventory.WEIGHT, Long.toString(group.weight()));
        }
        return properties;
    }

    private static boolean isGpu(String gres) {
        return Gres.kindOf(gres).equals(Gres.GPU);
    }

    private static long gpusIn(Hardware.NodeGroup group) {
        return group.gres().entrySet().stream()
                .filter(gres -> isGpu(gres.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
