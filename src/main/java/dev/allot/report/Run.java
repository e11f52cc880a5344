package dev.allot.report;

import dev.allot.sim.MatchCost;
import dev.allot.sim.Metrics;
import dev.allot.sim.Scenario;
import dev.allot.sim.Schedule;
import java.util.Locale;

/**
 * One simulation as reports show it. It is small enough to keep for every cell of a sweep.
 *
 * @param policy the match policy
 * @param timeline from {@link ChartData#encode}, or empty if no page will be made
 */
public record Run(
        String policy,
        String queue,
        String pass,
        String reservations,
        double spanCost,
        Metrics metrics,
        MatchCost cost,
        String timeline) {

    /** Returns false for a run from a shard of the first version. */
    public boolean hasPlacementFigures() {
        return !metrics.fragmentation().isEmpty();
    }

    public static Run of(Scenario scenario, Schedule schedule, String timeline) {
        return new Run(
                scenario.match().name(),
                scenario.queue().name(),
                scenario.timing().name().toLowerCase(Locale.ROOT),
                schedule.reservations().name().toLowerCase(Locale.ROOT),
                scenario.spanCost(),
                schedule.metrics(),
                schedule.cost(),
                timeline);
    }
}
