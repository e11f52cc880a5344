package dev.allot.sim.forecast;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.JobRecord;
import dev.allot.sim.trace.Past;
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
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Nodes on which no job starts from the present on. */
final class Draining {
    private final Inventory machine;
    private final BitSet nodes;
    private final long present;

    /** Refuses nodes that the machine lacks. */
    Draining(Hostlist hosts, Inventory machine, long present) {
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
    }

    private static @Nullable Hostlist hostsOf(TraceJob job) {
        Past past = job.course().past();
        return past == null ? null : past.hosts();
    }

    /** Returns a snapshot in which the running jobs that name no nodes have those that a replay gives them. */
    static Trace withHosts(Trace snapshot, Runner runner) {
        List<TraceJob> jobs = snapshot.jobs();
        IntPredicate lacksThem = place -> jobs.get(place).wasRunning() && hostsOf(jobs.get(place)) == null;
        if (IntStream.range(0, jobs.size()).noneMatch(lacksThem)) {
            return snapshot;
        }
        List<TraceJob> placed = new ArrayList<>();
        for (JobRecord record : runner.untilSettled(snapshot, lacksThem, true)) {
            TraceJob job = record.job();
            placed.add(
                    lacksThem.test(placed.size()) && record.start() == job.submit()
                            ? job.recalling(past -> past.on(record.placement().hosts()))
                            : job);
        }
        return snapshot.withJobs(placed, snapshot.requests())
                .withNotes(
                        List.of(
                                "the drain is a guess, since not every running job names its nodes; export the column NodeList"));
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
            if (hostsOf(job) != null) {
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
