package dev.allot.queue.plan;

/** What a reservation holds. */
public enum Reservations {
    /** An amount for as long as that is possible, and from then on named resources. */
    AUTO,
    /** A number of interchangeable units; the job is placed when it starts. */
    AMOUNT,
    /** Named resources, as in Fluxion. */
    PINNED
}
