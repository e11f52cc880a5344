package dev.allot.engine.ledger;

/** A job that was granted. The exported {@code Job} says what each part means. */
public record JobEntry(long id, State state, long start, long end) {
    public enum State {
        RESERVED,
        ALLOCATED,
        CANCELED,
        COMPLETED
    }
}
