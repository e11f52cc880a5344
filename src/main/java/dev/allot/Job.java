package dev.allot;

import dev.allot.engine.ledger.JobEntry;

/**
 * The record of a job that was granted. Immutable: ask the scheduler again for a later state.
 *
 * @param start in seconds on the scheduler's clock
 * @param end the first second at which the job no longer holds anything, unless it is cancelled before
 */
public record Job(long id, State state, long start, long end) {
    /** Where a job stands. */
    public enum State {
        /** It holds resources from a later time. */
        RESERVED,
        /** It holds resources now. */
        ALLOCATED,
        /** It was cancelled, or all that it held was released. */
        CANCELED,
        /** The clock has passed its end. */
        COMPLETED
    }

    static Job of(JobEntry entry) {
        return new Job(entry.id(), State.valueOf(entry.state().name()), entry.start(), entry.end());
    }
}
