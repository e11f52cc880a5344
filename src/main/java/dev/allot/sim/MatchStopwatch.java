package dev.allot.sim;

import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.queue.plan.MatchMeter;
import java.util.function.Supplier;

/** Measures what a replay's matches cost. */
final class MatchStopwatch implements MatchMeter {
    private final Scheduler scheduler;
    private final Latencies latencies = new Latencies();
    private long visits;
    private long gaveUp;

    MatchStopwatch(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public Outcome measure(Supplier<Outcome> match) {
        long visitsBefore = scheduler.visits();
        long began = System.nanoTime();
        Outcome outcome = match.get();
        latencies.add(System.nanoTime() - began);
        visits += scheduler.visits() - visitsBefore;
        gaveUp += outcome instanceof Outcome.GaveUp ? 1 : 0;
        return outcome;
    }

    MatchCost cost() {
        return new MatchCost(
                latencies.count(), visits, gaveUp, latencies.percentileMicros(0.5), latencies.percentileMicros(0.99));
    }
}
