package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;

/** Orders the waiting line: higher rank first, then higher priority, then earlier submission. */
public interface PriorityRule extends JobObserver {
    PriorityRule AS_STATED = (job, now) -> job.statedPriority();

    /** Returns the job's priority, which then stands until the next review. */
    long priority(Ticket job, long now);

    /** Returns what no priority can make up for, such as the tier of the job's queue. It never changes. */
    default long rank(Ticket job) {
        return 0;
    }

    /** Returns the first time after {@code now} at which all priorities are worked out again. */
    default long nextReview(long now) {
        return Long.MAX_VALUE;
    }
}
