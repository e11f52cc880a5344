package dev.allot.sim;

import dev.allot.Scheduler;
import dev.allot.queue.plan.MatchMeter;

/** Measures what a replay's matches cost. */
final class MatchStopwatch implements MatchMeter {
    private final Scheduler scheduler;
    private final Latencies latencies = new Latencies();
    private long visits;
    private long gaveUp;
    private long undecidedJobs;
    private long began;

    MatchStopwatch(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public void matchBegins() {
        visits -= scheduler.visits();
        gaveUp -= scheduler.searchesGivenUp();
        began = System.nanoTime();
    }

    @Override
    public void matchEnded() {
        latencies.add(System.nanoTime() - began);
        visits += scheduler.visits();
        gaveUp += scheduler.searchesGivenUp();
    }

    @Override
    public void jobUndecided() {
        undecidedJobs++;
    }

    MatchCost cost() {
        return new MatchCost(
                latencies.count(),
                visits,
                gaveUp,
                latencies.percentileMicros(0.5),
                latencies.percentileMicros(0.99),
                undecidedJobs);
    }
}
