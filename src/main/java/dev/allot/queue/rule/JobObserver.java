package dev.allot.queue.rule;

import dev.allot.queue.job.Ticket;
import dev.allot.queue.terms.Ending;

/** Hears what becomes of jobs. It hears of each part of a job, and of one of its entries in several queues. */
public interface JobObserver {
    default void submitted(Ticket job) {}

    default void started(Ticket job, long now) {}

    /** The job may or may not have started. */
    default void ended(Ticket job, Ending ending, long now) {}
}
