package dev.allot.site.machine;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.notation.Hostlist;
import dev.allot.site.Closure;
import dev.allot.site.Exclusion;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Where a site's rules meet a machine: what they take from it or add to it, and what they name that it lacks. */
public final class SiteFit {
    /** A closure may name any number of hosts, and a note needs only some. */
    private static final int MOST_SEARCHED = 1_000_000;

    private SiteFit() {}

    /** Returns the graph as a site uses it, which is the same one for most. {@code notes} is told what was left out. */
    public static ResourceGraph fitted(Site site, ResourceGraph graph, Consumer<String> notes) {
        return withSharedCores(
                site,
                withLicences(site.hardware().licences(), less(site.hardware().excluded(), graph, notes)));
    }

    private static ResourceGraph withLicences(Map<String, Long> licences, ResourceGraph graph) {
        if (licences.isEmpty()) {
            return graph;
        }
        GraphBuilder copy = graph.toBuilder();
        licences.forEach((type, count) -> {
            if (count > 0 && graph.typeNamed(type) < 0) {
                copy.addChild(graph.root(ResourceGraph.CONTAINMENT), SiteGraph.pool(type, count));
            }
        });
        return copy.build();
    }

    /** A core that several jobs may have is there once for each. */
    private static ResourceGraph withSharedCores(Site site, ResourceGraph graph) {
        List<Partition> queues = (site.queues().isEmpty()
                        ? Stream.of(site.anyQueue())
                        : site.queues().values().stream())
                .filter(queue -> queue.sharing().jobsPerCore() > 1)
                .toList();
        if (queues.isEmpty()) {
            return graph;
        }
        Inventory machine = new Inventory(graph);
        int[] times = new int[machine.count()];
        queues.forEach(queue -> machine.select(queue.nodes()).stream()
                .forEach(node ->
                        times[node] = Math.max(times[node], queue.sharing().jobsPerCore())));
        GraphBuilder copy = graph.toBuilder();
        for (int number = 0; number < times.length; number++) {
            int cores = machine.build(number).cores();
            int node = machine.vertex(number);
            if (times[number] > 1 && graph.typeNamed("core") >= 0) {
                copy.addChildren(
                        node, copy.kind("core", "core", "", 1), cores, cores * (times[number] - 1), graph.rank(node));
                Map<String, String> properties = new TreeMap<>(graph.properties(node));
                properties.put(Inventory.JOBS_PER_CORE, Integer.toString(times[number]));
                copy.setProperties(node, properties);
            }
        }
        return copy.build();
    }

    private static ResourceGraph less(Exclusion excluded, ResourceGraph graph, Consumer<String> notes) {
        if (excluded.size() == 0) {
            return graph;
        }
        Inventory machine = new Inventory(graph);
        BitSet nodes = machine.select(excluded.nodes());
        notes.accept("the site excludes " + excluded
                + (nodes.cardinality() < excluded.size()
                        ? ", of which the machine has " + (nodes.isEmpty() ? "none" : "only " + nodes.cardinality())
                        : " from the machine"));
        BitSet gone = new BitSet();
        Deque<Integer> next = new ArrayDeque<>();
        nodes.stream().map(machine::vertex).forEach(next::add);
        while (!next.isEmpty()) {
            int vertex = next.remove();
            gone.set(vertex);
            IntStream.range(0, graph.childCount(vertex))
                    .map(child -> graph.childEdge(vertex, child))
                    .filter(edge -> graph.edgeSubsystem(edge).equals(ResourceGraph.CONTAINMENT))
                    .map(graph::edgeTarget)
                    .filter(part -> !gone.get(part))
                    .forEach(next::add);
        }
        return graph.without(gone);
    }

    /** Names the rules that have nothing to hold on. {@code machine} is null if its nodes have no names. */
    public static List<String> notes(Site site, @Nullable Inventory machine) {
        List<String> notes = new ArrayList<>();
        site.queues().forEach((name, queue) -> {
            if (machine != null && machine.select(queue.nodes()).isEmpty()) {
                notes.add("no node of the graph is in the queue " + name + ", so its jobs cannot run");
            }
        });
        List<String> missing = site.queues().values().stream()
                .map(Partition::qos)
                .filter(qos ->
                        site.enforcesLimits() && !qos.isEmpty() && !site.qos().containsKey(qos))
                .distinct()
                .toList();
        if (!missing.isEmpty()) {
            notes.add("the site has no QOS " + String.join(", ", missing)
                    + ": the queues that name them lack their limits");
        }
        if (site.isSlurm() && !site.passes().enabled() && site.backfill().interval() == 0) {
            notes.add("the site has neither a main pass nor backfill, so the queue policy slurm starts no job");
        }
        if (machine != null) {
            Set<String> hosts = IntStream.range(0, machine.count())
                    .mapToObj(number -> machine.graph().name(machine.vertex(number)))
                    .collect(Collectors.toSet());
            unknown("reservations", site.reservations(), hosts, notes);
            unknown("events", site.outages(), hosts, notes);
        }
        return notes;
    }

    private static void unknown(String what, List<Closure> closures, Set<String> hosts, List<String> notes) {
        List<String> unknown = closures.stream()
                .flatMap(closure -> StreamSupport.stream(closure.hosts().spliterator(), false)
                        .limit(MOST_SEARCHED))
                .filter(host -> !hosts.contains(host))
                .distinct()
                .limit(MOST_SEARCHED)
                .sorted(SiteGraph.BY_NAME)
                .toList();
        if (!unknown.isEmpty()) {
            notes.add(what + " on unknown nodes have no effect there: " + Hostlist.of(unknown));
        }
    }
}
