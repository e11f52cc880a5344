package dev.allot.report;

import dev.allot.sim.MatchCost;
import dev.allot.sim.Metrics;
import dev.allot.sim.Scenario;
import dev.allot.sim.Schedule;
import java.util.Locale;
import java.util.Map;

/**
 * One simulation as reports show it. It is small enough to keep for every cell of a sweep.
 *
 * @param policy the match policy
 * @param timeline from {@link ChartData#encode}, or empty if no page will show it
 * @param jobWaits of every job in a row's first run, and of those that never ran in the others; none without other rows
 * @param settings as in its {@link Trial}
 */
public record Run(
        String policy,
        String queue,
        String pass,
        String reservations,
        double spanCost,
        Metrics metrics,
        MatchCost cost,
        String timeline,
        Map<String, String> settings,
        Workload workload,
        JobWaits jobWaits) {
    /** Returns false for a run from a shard of the first version. */
    public boolean hasPlacementFigures() {
        return !metrics.fragmentation().isEmpty();
    }

    static Run of(Trial trial, Scenario scenario, Schedule schedule, String timeline, JobWaits jobWaits) {
        return new Run(
                scenario.match().name(),
                scenario.queue().name(),
                scenario.timing().name().toLowerCase(Locale.ROOT),
                schedule.reservations().name().toLowerCase(Locale.ROOT),
                scenario.spanCost(),
                schedule.metrics(),
                schedule.cost(),
                timeline,
                trial.settings(),
                Workload.of(trial.testbed()),
                jobWaits);
    }
}
