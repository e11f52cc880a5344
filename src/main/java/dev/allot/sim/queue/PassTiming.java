package dev.allot.sim.queue;

/** When a queue policy runs, if several events fall in the same second. */
public enum PassTiming {
    /** After each event. */
    EVENT,

    /** Once, after the last event of that second. */
    INSTANT
}
