package dev.allot.sim.metrics;

import java.util.function.IntToLongFunction;

/**
 * What a replay measures. Jobs count by when the log has them submitted, so that every what-if measures the same ones.
 *
 * @param logged the half-open span of those submit times
 * @param simulated the same span on the replay's clock, over which the machine's use is taken
 * @param loggedSubmit by a job's place in the replay
 */
public record Scope(TimeSpan logged, TimeSpan simulated, IntToLongFunction loggedSubmit) {
    public boolean measures(int place) {
        return logged.contains(loggedSubmit.applyAsLong(place));
    }
}
