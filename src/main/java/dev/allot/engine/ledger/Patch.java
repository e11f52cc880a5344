package dev.allot.engine.ledger;

import dev.allot.calendar.Calendar;
import dev.allot.engine.Engine;
import dev.allot.engine.EngineOptions;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.match.order.Weights;
import java.util.Collection;
import java.util.List;

/**
 * A state of a scheduler, as far as it differs from another: all of it, or what a later step changed.
 *
 * @param starts how many grants had begun at once, from which a seeded policy draws
 */
record Patch(
        Inventory inventory,
        ResourceGraph graph,
        EngineOptions options,
        long now,
        long starts,
        long nextId,
        Collection<Ledger.Entry> jobs,
        Weights weights) {

    /** Returns the present state, but for the jobs and the weights. */
    static Patch outline(Ledger ledger) {
        Engine engine = ledger.engine();
        return new Patch(
                engine.inventory(),
                engine.graph(),
                engine.options(),
                engine.now(),
                engine.calendar().starts(),
                ledger.nextId(),
                List.of(),
                Weights.NONE);
    }

    Topology topology() {
        return inventory.topology();
    }

    Patch with(Collection<Ledger.Entry> someJobs, Weights someWeights) {
        return new Patch(inventory, graph, options, now, starts, nextId, someJobs, someWeights);
    }

    /** Returns whether the engine can take this state by a change of its jobs alone. */
    @SuppressWarnings("ReferenceEquality") // Every change makes a new graph, and JGraphT's equals ignores status.
    boolean suits(Engine engine) {
        return graph == engine.graph() && options == engine.options() && now == engine.now();
    }

    Engine emptyEngine() {
        return new Engine(new Calendar(inventory, graph, now), graph, options);
    }

    void applyTo(Ledger ledger) {
        Engine old = ledger.engine();
        Engine engine = suits(old) ? old : emptyEngine();
        ledger.restore(jobs, engine.calendar());
        ledger.ids().countFrom(nextId);
        if (!engine.equals(old)) {
            ledger.takeOver(engine);
        }
        engine.calendar().setStarts(starts);
        engine.matcher().setWeights(weights);
    }
}
