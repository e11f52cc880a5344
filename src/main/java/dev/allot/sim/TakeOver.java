package dev.allot.sim;

import static java.util.Objects.requireNonNull;

import dev.allot.engine.Engine;
import dev.allot.graph.ResourceGraph;
import dev.allot.inventory.Gres;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Hostlist;
import dev.allot.queue.Dispatcher;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.TaskRequest;
import dev.allot.sim.trace.Past;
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

    /** A log does not say how a job lies on its nodes. One that may have left them, or made way, goes last. */
    private static final Comparator<TraceJob> LEAST_CHOICE_FIRST = Comparator.<TraceJob, Boolean>comparing(
                    job -> pastOf(job).suspended() || job.ranBefore() >= job.estimate())
            .thenComparing(job -> takesAnyModel(job.request().tasks()))
            .thenComparing(job -> mayLieUnevenly(job.request().tasks()))
            .thenComparingLong(job -> hostsOf(job).map(Hostlist::size).orElse(0L));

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
        List<Integer> running = places.stream()
                .filter(place -> jobs.get(place).wasRunning())
                .sorted(Comparator.comparing(jobs::get, LEAST_CHOICE_FIRST))
                .toList();
        for (int place : running) {
            hostsOf(jobs.get(place))
                    .flatMap(hosts -> resumeOn(place, machine.select(Constraint.hosts(hosts))))
                    .ifPresentOrElse(resumed::add, () -> unplaced.add(place));
        }
        for (int place : unplaced) {
            Optional<Ticket> anywhere = resumeAnywhere(place);
            anywhere.ifPresent(resumed::add);
            if (anywhere.isEmpty() || hostsOf(jobs.get(place)).isPresent()) {
                results.misplaced(place, anywhere.isEmpty() ? NO_ROOM : MOVED);
            }
        }
        return resumed;
    }

    private static boolean mayLieUnevenly(@Nullable TaskRequest tasks) {
        return tasks == null || (tasks.maxNodes() > 1 && tasks.tasks() != tasks.maxNodes());
    }

    private static boolean takesAnyModel(@Nullable TaskRequest tasks) {
        return tasks != null
                && tasks.devices().stream().anyMatch(each -> each.gres().equals(Gres.ANY_GPU));
    }

    private static Past pastOf(TraceJob job) {
        return requireNonNull(job.course().past());
    }

    private static Optional<Hostlist> hostsOf(TraceJob job) {
        return Optional.ofNullable(pastOf(job).hosts());
    }

    /** A suspended job does not move. One whose nodes are not known may be on those that are being drained. */
    private Optional<Ticket> resumeAnywhere(int place) {
        Past past = pastOf(jobs.get(place));
        if (past.suspended() && past.hosts() != null) {
            return Optional.empty();
        }
        Optional<Ticket> job = queue.resumed(submitter.running(place), null);
        return job.isEmpty()
                        && past.hosts() == null
                        && engine.calendar().down().nodesUp().cardinality() < machine.count()
                ? resumeOn(place, machine.select(Constraint.ALWAYS))
                : job;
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
