package dev.allot.sim.queue;

/** What came of trying to start a job on some nodes. */
public enum StartResult {
    /** It runs. */
    STARTED,
    /** Those nodes cannot take it now. */
    NO_ROOM,
    /** It fits, but what it would get is more than a limit allows. */
    OVER_LIMIT
}
