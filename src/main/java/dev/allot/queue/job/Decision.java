package dev.allot.queue.job;

import dev.allot.engine.Grant;

/** What the queue asks its driver to do. */
public sealed interface Decision {
    Ticket job();

    /** Run the job on these resources, and report when it has ended. */
    record Start(Ticket job, Grant grant) implements Decision {}

    /** The job can never run, and has left the queue. */
    record Reject(Ticket job, String reason) implements Decision {}

    /** End the running job to make room for another. It holds its resources until its end is reported. */
    record Preempt(Ticket job, Ticket inFavourOf) implements Decision {}
}
