package dev.allot.queue.plan;

import dev.allot.Outcome;
import java.util.function.Supplier;

/** Watches the matches that start or reserve jobs, so that a driver with a clock can say what they cost. */
public interface MatchMeter {
    MatchMeter NONE = Supplier::get;

    /** Runs the match once, and returns its outcome. */
    Outcome measure(Supplier<Outcome> match);
}
