package dev.allot.sim.forecast;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Nodes on which no job starts from the present on. */
final class Draining {
    private final Inventory machine;
    private final BitSet nodes;
    private final long present;

    /** Refuses nodes that the machine lacks, and a snapshot that does not say where its jobs run. */
    Draining(Hostlist hosts, Inventory machine, Trace snapshot, long present) {
        this.machine = machine;
        this.present = present;
        nodes = machine.select(Constraint.hosts(hosts));
        Hostlist known = machine.hosts(nodes);
        for (String host : hosts) {
            if (!known.contains(host)) {
                throw new InputException("--drain: the machine has no node " + InputException.quote(host));
            }
        }
        if (nodes.isEmpty()) {
            throw new InputException("--drain names no node");
        }
        snapshot.jobs().stream()
                .filter(job -> job.wasRunning() && hostsOf(job) == null)
                .findFirst()
                .ifPresent(job -> {
                    throw new InputException(
                            Location.of(snapshot.name()),
                            "--drain needs the nodes of the running jobs, but job " + job.id()
                                    + " has none; export the column NodeList");
                });
    }

    private static @Nullable Hostlist hostsOf(TraceJob job) {
        return requireNonNull(job.course().past()).hosts();
    }

    /** The end of an outage does not bring them back. */
    Trace applyTo(Trace snapshot) {
        Set<String> paths = nodes.stream()
                .mapToObj(node -> requireNonNull(machine.graph().path(machine.vertex(node), ResourceGraph.CONTAINMENT)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<StatusChange> changes = Stream.concat(
                        paths.stream().map(path -> new StatusChange(present, path, false, Location.NONE)),
                        snapshot.statusChanges().stream().filter(change -> !paths.contains(change.path())))
                .sorted(Comparator.comparingLong(StatusChange::time))
                .toList();
        return snapshot.withMachine(changes, snapshot.site(), snapshot.reservations());
    }

    /** Returns the nodes by when the jobs that now run on them end, soonest first. */
    List<Forecast.Emptied> emptied(List<TraceJob> jobs) {
        Map<Integer, TraceJob> lastOnNode = new HashMap<>();
        for (TraceJob job : jobs) {
            if (job.wasRunning()) {
                machine.select(Constraint.hosts(requireNonNull(hostsOf(job)))).stream()
                        .filter(nodes::get)
                        .forEach(node -> lastOnNode.merge(
                                node, job, BinaryOperator.maxBy(Comparator.comparingLong(Draining::left))));
            }
        }
        Map<Long, BitSet> byTime = new TreeMap<>();
        nodes.stream()
                .forEach(node -> byTime.computeIfAbsent(
                                lastOnNode.containsKey(node) ? left(lastOnNode.get(node)) : 0, same -> new BitSet())
                        .set(node));
        List<Forecast.Emptied> all = new ArrayList<>();
        byTime.forEach((time, set) -> all.add(new Forecast.Emptied(
                machine.hosts(set).toString(),
                time,
                set.stream()
                        .mapToObj(lastOnNode::get)
                        .filter(Objects::nonNull)
                        .map(TraceJob::id)
                        .distinct()
                        .toList())));
        return all;
    }

    private static long left(TraceJob job) {
        return Math.max(1, job.runTime() - job.ranBefore());
    }

    long empty(List<TraceJob> jobs) {
        return emptied(jobs).stream().mapToLong(Forecast.Emptied::empty).max().orElseThrow();
    }

    Forecast.Drain cost(Trace snapshot, List<Forecast.Start> starts, Forecast.@Nullable Likely likelyEmpty) {
        long[] delays = starts.stream()
                .filter(job -> job.start() != null && job.undrainedStart() != null)
                .mapToLong(job -> requireNonNull(job.start()) - requireNonNull(job.undrainedStart()))
                .toArray();
        return new Forecast.Drain(
                machine.hosts(nodes).toString(),
                empty(snapshot.jobs()),
                likelyEmpty,
                emptied(snapshot.jobs()),
                (int) Arrays.stream(delays).filter(delay -> delay > 0).count(),
                (int) starts.stream()
                        .filter(job -> job.start() == null && job.undrainedStart() != null)
                        .count(),
                Math.round(Arrays.stream(delays).average().orElse(0)),
                Arrays.stream(delays).max().orElse(0));
    }
}
