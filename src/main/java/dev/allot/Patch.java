package dev.allot;

import dev.allot.calendar.Calendar;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.match.order.Weights;
import java.util.Collection;
import java.util.List;

/**
 * A state of a scheduler, as far as it differs from another: all of it, or what a later step changed.
 *
 * @param starts how many grants had begun at once, from which a seeded policy draws
 */
record Patch(
        Topology topology,
        ResourceGraph graph,
        Settings settings,
        long now,
        long starts,
        long nextId,
        Collection<Ledger.Entry> jobs,
        Weights weights) {

    /** Returns the present state, but for the jobs and the weights. */
    static Patch outline(Scheduler scheduler) {
        IndexedMachine machine = scheduler.machine();
        return new Patch(
                machine.topology(),
                machine.graph(),
                machine.settings(),
                scheduler.now(),
                machine.calendar().starts(),
                scheduler.nextJobId(),
                List.of(),
                Weights.NONE);
    }

    Patch with(Collection<Ledger.Entry> someJobs, Weights someWeights) {
        return new Patch(topology, graph, settings, now, starts, nextId, someJobs, someWeights);
    }

    /** Returns whether the machine can take this state by a change of its jobs alone. */
    @SuppressWarnings("ReferenceEquality") // Every change makes a new graph, and JGraphT's equals ignores status.
    boolean suits(IndexedMachine machine) {
        return graph == machine.graph()
                && settings == machine.settings()
                && now == machine.calendar().now();
    }

    IndexedMachine emptyMachine() {
        return new IndexedMachine(topology, graph, settings, new Calendar(topology, now));
    }

    void applyTo(Scheduler scheduler) {
        IndexedMachine old = scheduler.machine();
        IndexedMachine machine = suits(old) ? old : emptyMachine();
        scheduler.ledger().restore(jobs, machine.calendar());
        scheduler.ledger().ids().countFrom(nextId);
        if (!machine.equals(old)) {
            scheduler.takeOver(machine);
        }
        machine.calendar().setStarts(starts);
        machine.matcher().setWeights(weights);
    }
}
