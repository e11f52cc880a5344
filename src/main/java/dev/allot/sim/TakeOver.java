package dev.allot.sim;

import static java.util.Objects.requireNonNull;

import dev.allot.engine.Engine;
import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.queue.Dispatcher;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A warm start: puts the jobs that were running already on their nodes, before the queue decides anything. */
public final class TakeOver {
    public static final String MOVED = "was running, but not all of it fits on its recorded nodes";
    public static final String NO_ROOM = "was running, but the machine has no room for it";

    private final Engine engine;
    private final Inventory machine;
    private final List<TraceJob> jobs;
    private final Submitter submitter;
    private final Dispatcher queue;

    TakeOver(Engine engine, List<TraceJob> jobs, Submitter submitter, Dispatcher queue) {
        this.engine = engine;
        this.jobs = jobs;
        this.submitter = submitter;
        this.queue = queue;
        machine = engine.inventory();
    }

    /** Takes the places of a moment's jobs, and returns the tickets of those that now run. Any others of them must wait. */
    List<Ticket> resume(List<Integer> places, JobResults results) {
        queue.takeOver();
        List<Ticket> resumed = new ArrayList<>();
        List<Integer> unplaced = new ArrayList<>();
        // A log does not say how a job lies on its nodes, so those with the least choice go first.
        List<Integer> running = places.stream()
                .filter(place -> jobs.get(place).wasRunning())
                .sorted(Comparator.<Integer, Boolean>comparing(place ->
                                jobs.get(place).ranBefore() >= jobs.get(place).estimate())
                        .thenComparing(place ->
                                mayLieUnevenly(jobs.get(place).request().tasks()))
                        .thenComparingLong(
                                place -> hostsOf(place).map(Hostlist::size).orElse(0L)))
                .toList();
        for (int place : running) {
            hostsOf(place)
                    .flatMap(hosts -> resumeOn(place, machine.select(Constraint.hosts(hosts))))
                    .ifPresentOrElse(resumed::add, () -> unplaced.add(place));
        }
        for (int place : unplaced) {
            Optional<Ticket> anywhere = queue.resumed(submitter.running(place), null);
            anywhere.ifPresent(resumed::add);
            if (anywhere.isEmpty() || hostsOf(place).isPresent()) {
                results.misplaced(place, anywhere.isEmpty() ? NO_ROOM : MOVED);
            }
        }
        return resumed;
    }

    private static boolean mayLieUnevenly(@Nullable TaskRequest tasks) {
        return tasks == null || (tasks.maxNodes() > 1 && tasks.tasks() != tasks.maxNodes());
    }

    private Optional<Hostlist> hostsOf(int place) {
        return Optional.ofNullable(
                requireNonNull(jobs.get(place).course().past()).hosts());
    }

    /** A node that is being drained is down, but keeps its jobs. */
    private Optional<Ticket> resumeOn(int place, BitSet nodes) {
        BitSet down = (BitSet) nodes.clone();
        down.andNot(engine.calendar().down().nodesUp());
        List<String> draining = down.stream()
                .mapToObj(node -> requireNonNull(machine.graph().path(machine.vertex(node), ResourceGraph.CONTAINMENT)))
                .toList();
        draining.forEach(path -> engine.setStatus(path, true));
        Optional<Ticket> job = queue.resumed(submitter.running(place), nodes);
        draining.forEach(path -> engine.setStatus(path, false));
        return job;
    }
}
