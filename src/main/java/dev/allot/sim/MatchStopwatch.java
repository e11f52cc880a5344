package dev.allot.sim;

import dev.allot.Scheduler;
import dev.allot.queue.plan.MatchMeter;

/** Measures what a replay's matches cost. */
final class MatchStopwatch implements MatchMeter {
    private final Scheduler scheduler;
    private final boolean timed;
    private final Latencies latencies = new Latencies();
    private long visits;
    private long gaveUp;
    private long undecidedJobs;
    private long began;

    /** Reading the clock costs as much as a quick refusal, so unless {@code timed} every match takes no time. */
    MatchStopwatch(Scheduler scheduler, boolean timed) {
        this.scheduler = scheduler;
        this.timed = timed;
    }

    @Override
    public void matchBegins() {
        visits -= scheduler.visits();
        gaveUp -= scheduler.searchesGivenUp();
        began = timed ? System.nanoTime() : 0;
    }

    @Override
    public void matchEnded() {
        latencies.add(timed ? System.nanoTime() - began : 0);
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
