package dev.allot.site.machine;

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
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Where a site's rules meet a machine: what they take from it, and what they name that it lacks. */
public final class SiteFit {
    /** A closure may name any number of hosts, and a note needs only some. */
    private static final int MOST_SEARCHED = 1_000_000;

    private SiteFit() {}

    /** Returns the graph without the excluded nodes and their parts. {@code notes} is told what was left out. */
    public static ResourceGraph less(Exclusion excluded, ResourceGraph graph, Consumer<String> notes) {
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
