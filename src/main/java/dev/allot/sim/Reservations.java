package dev.allot.sim;

/** What a reservation holds. */
public enum Reservations {
    /** An amount wherever that is possible, else named resources. */
    AUTO,

    /** A number of interchangeable units; the job is placed when it starts. */
    AMOUNT,

    /** Named resources, as in Fluxion. */
    PINNED
}
