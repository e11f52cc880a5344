package dev.allot.sim;

import dev.allot.sim.metrics.Scope;
import dev.allot.sim.metrics.TimeSpan;
import dev.allot.sim.trace.Trace;
import java.util.stream.IntStream;

/** A trace as it is to be run, and what of it is measured. */
public record Replay(Trace trace, Scope scope) {
    /** Takes the trace as it is, and measures all of it. */
    public static Replay of(Trace trace) {
        return new Replay(
                trace,
                new Scope(
                        TimeSpan.ALWAYS,
                        TimeSpan.ALWAYS,
                        place -> trace.jobs().get(place).submit()));
    }

    /** Returns whether the figures need a job's fate. The replay stops once they have all that they need. */
    boolean needs(int place) {
        return scope.measures(place)
                || trace.jobs().get(place).submit() < scope.simulated().to();
    }

    int jobsNeeded() {
        return (int) IntStream.range(0, trace.jobs().size()).filter(this::needs).count();
    }

    /** Returns what the figures count. The wait of a job that was running already is none of the replay's doing. */
    Scope figures() {
        return new Scope(
                scope.logged(),
                scope.simulated(),
                place -> trace.jobs().get(place).wasRunning()
                        ? -1
                        : scope.loggedSubmit().applyAsLong(place));
    }
}
