package dev.allot.sim.forecast;

import dev.allot.sim.JobRecord;
import dev.allot.sim.Machine;
import dev.allot.sim.Replay;
import dev.allot.sim.Scenario;
import dev.allot.sim.Simulation;
import dev.allot.sim.metrics.Scope;
import dev.allot.sim.metrics.TimeSpan;
import dev.allot.sim.trace.Trace;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * Replays traces on one machine under one policy.
 *
 * @param scenarios gives a new one for each replay
 */
public record Runner(Machine machine, Supplier<Scenario> scenarios) {
    /** Returns the jobs by their places, as they stand once those that matter have started or left. */
    List<JobRecord> untilSettled(Trace trace, IntPredicate matters, boolean details) {
        Scope scope = new Scope(new TimeSpan(0, 1), new TimeSpan(0, 0), place -> matters.test(place) ? 0 : 1);
        return Simulation.lookAhead(machine, new Replay(trace, scope), scenarios.get(), details);
    }
}
