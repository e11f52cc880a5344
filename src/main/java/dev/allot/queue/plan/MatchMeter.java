package dev.allot.queue.plan;

/** Watches the matches that start or reserve jobs, so that a driver with a clock can say what they cost. */
public interface MatchMeter {
    MatchMeter NONE = new MatchMeter() {};

    default void matchBegins() {}

    default void matchEnded() {}

    /** Hears, once for each job, that a search for it used up its budget. */
    default void jobUndecided() {}
}
