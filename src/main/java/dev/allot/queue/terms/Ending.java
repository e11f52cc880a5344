package dev.allot.queue.terms;

/** How a job left the queue or the machine. */
public enum Ending {
    COMPLETED,
    /** It failed, or was cancelled or rejected. */
    FAILED,
    /** It will be submitted again, under the same number. */
    REQUEUED
}
