package dev.allot.sim;

import dev.allot.match.Matcher;
import dev.allot.queue.plan.MatchMeter;

/** Measures what a replay's matches cost. */
final class MatchStopwatch implements MatchMeter {
    private final Matcher matcher;
    private final boolean timed;
    private final Latencies latencies = new Latencies();
    private long visits;
    private long gaveUp;
    private long undecidedJobs;
    private long began;

    /** Reading the clock costs as much as a quick refusal, so unless {@code timed} every match takes no time. */
    MatchStopwatch(Matcher matcher, boolean timed) {
        this.matcher = matcher;
        this.timed = timed;
    }

    @Override
    public void matchBegins() {
        visits -= matcher.visits();
        gaveUp -= matcher.givenUp();
        began = timed ? System.nanoTime() : 0;
    }

    @Override
    public void matchEnded() {
        latencies.add(timed ? System.nanoTime() - began : 0);
        visits += matcher.visits();
        gaveUp += matcher.givenUp();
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
