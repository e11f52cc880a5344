package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;

/** Orders the waiting line: higher priority first, then earlier submission. */
public interface PriorityRule {
    PriorityRule AS_STATED = (job, now) -> job.statedPriority();

    /** Returns the job's priority, which then stands until the next review. */
    long priority(Ticket job, long now);

    /** Returns the first time after {@code now} at which all priorities are worked out again. */
    default long nextReview(long now) {
        return Long.MAX_VALUE;
    }
}
