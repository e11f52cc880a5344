package dev.allot.sim.trace;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.notation.Location;
import dev.allot.queue.terms.JobTerms;
import dev.allot.site.Closure;
import dev.allot.site.Partition;
import dev.allot.site.Priorities;
import dev.allot.site.Site;
import dev.allot.site.machine.SiteFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A site's reservations and outages on the clock of a trace, and what the two together leave unsaid. */
record SiteOnClock(TraceContext context, long origin, LogZone zone) {
    List<Closure> reservations() {
        return onClock(context.site().reservations());
    }

    /** Returns when nodes go down and come up. Outages of one node may overlap, and one that is down anyway stays so. */
    List<StatusChange> outages() {
        List<Closure> outages = onClock(context.site().outages());
        Inventory machine = outages.isEmpty() ? null : context.machine().get();
        if (machine == null) {
            return List.of();
        }
        Map<Integer, NavigableMap<Long, Integer>> changesByNode = new TreeMap<>();
        for (Closure outage : outages) {
            machine.select(Constraint.hosts(outage.hosts())).stream()
                    .map(machine::vertex)
                    .filter(machine.graph()::isUp)
                    .forEach(node -> {
                        NavigableMap<Long, Integer> changes =
                                changesByNode.computeIfAbsent(node, same -> new TreeMap<>());
                        changes.merge(outage.from(), 1, Integer::sum);
                        changes.merge(outage.to(), -1, Integer::sum);
                    });
        }
        List<StatusChange> all = new ArrayList<>();
        changesByNode.forEach((node, changes) -> {
            String path = requireNonNull(machine.graph().path(node, ResourceGraph.CONTAINMENT));
            int open = 0;
            for (Map.Entry<Long, Integer> change :
                    changes.headMap(Durations.END_OF_TIME).entrySet()) {
                if ((open == 0) != (open + change.getValue() == 0)) {
                    all.add(new StatusChange(change.getKey(), path, open != 0, Location.NONE));
                }
                open += change.getValue();
            }
        });
        return all;
    }

    List<String> notes(List<TraceJob> jobs, List<Request> requests) {
        Site site = context.site();
        List<String> notes = new ArrayList<>();
        if (origin == Trace.UNDATED
                && Stream.concat(site.reservations().stream(), site.outages().stream())
                        .anyMatch(Closure::isDated)) {
            notes.add("the site's dated reservations and outages are left out, since the trace has no dates");
        }
        Stream.concat(site.reservations().stream(), site.outages().stream())
                .filter(closure -> origin != Trace.UNDATED)
                .flatMap(closure -> zone.guessFor(closure).stream())
                .findFirst()
                .ifPresent(notes::add);
        if (site.priorities().weight(Priorities.Factor.FAIR_SHARE) > 0
                && site.standings().allMatch(each -> each.usage() == 0)) {
            notes.add(
                    "fair share starts from no usage, since what ran before the trace is unknown; add sshare's output to the site");
        }
        boolean namesNodes = !site.queues().isEmpty()
                || !site.outages().isEmpty()
                || !site.reservations().isEmpty();
        Inventory machine = namesNodes ? context.machine().get() : null;
        notes.addAll(SiteFit.notes(site, machine));
        if (machine == null && !site.outages().isEmpty()) {
            notes.add("the site's outages are left out, since no machine names their nodes; give one with -L");
        }
        if (Stream.concat(site.queues().values().stream(), Stream.of(site.anyQueue()))
                        .anyMatch(Partition::exclusive)
                && requests.stream().anyMatch(this::hasNoCountOfNodes)) {
            notes.add("a request that names no node, and more than cores, GPUs and memory, may share nodes"
                    + " even in an exclusive queue; name its nodes");
        }
        if (site.isGiven()) {
            Set<String> reservations =
                    site.reservations().stream().map(Closure::name).collect(Collectors.toSet());
            unknown(jobs, JobTerms::qos, site.qos().keySet(), "QOS", "they have no limits and no priority", notes);
            unknown(jobs, JobTerms::account, site.accounts().keySet(), "account", "each gets one share", notes);
            unknown(jobs, JobTerms::reservation, reservations, "reservation", "their jobs run on any node", notes);
        }
        return notes;
    }

    private boolean hasNoCountOfNodes(Request request) {
        Inventory machine = context.machine().get();
        return machine != null && !request.asksFor("node") && request.newKind().tasks(machine) == null;
    }

    private static void unknown(
            List<TraceJob> jobs,
            Function<JobTerms, String> name,
            Set<String> known,
            String what,
            String effect,
            List<String> notes) {
        List<String> names = jobs.stream()
                .map(job -> name.apply(job.terms()))
                .filter(each -> !each.isEmpty() && !known.contains(each))
                .distinct()
                .limit(6)
                .toList();
        if (!names.isEmpty()) {
            notes.add("the site has no " + what + " " + String.join(", ", names.subList(0, Math.min(5, names.size())))
                    + (names.size() > 5 ? " and others" : "") + ": " + effect);
        }
    }

    private List<Closure> onClock(List<Closure> closures) {
        return closures.stream()
                .filter(closure -> !closure.isDated() || origin != Trace.UNDATED)
                .flatMap(closure -> closure.onClockFrom(origin, zone.id()).stream())
                .toList();
    }
}
