package dev.allot.sim.queue;

/** What can happen between two passes. */
public enum QueueEvent {
    /** A batch job was submitted. */
    SUBMISSION,
    /** A job was submitted for which someone waits at a terminal. */
    INTERACTIVE_SUBMISSION,
    /** A running job ended. */
    END,
    /** A vertex came up. */
    VERTEX_UP,
    /** A vertex went down. */
    VERTEX_DOWN,
    /** Anything else that may let a job start, such as new priorities or the end of an advance reservation. */
    OTHER
}
