package dev.allot;

/** A scheduler's answer to a request. {@link Scheduler#explain} gives the reason for a refusal. */
public sealed interface Outcome {
    /** The request fits. */
    record Granted(Allocation allocation) implements Outcome {}

    /** The request does not fit at the times that were tried. */
    record Busy() implements Outcome {}

    /** The request would not fit even with every vertex up and idle. */
    record Unsatisfiable() implements Outcome {}

    /** The search used up its budget, so whether the request fits is not known. */
    record GaveUp() implements Outcome {}

    /**
     * Returns what was granted.
     *
     * @throws IllegalStateException if the request was refused
     */
    default Allocation orElseThrow() {
        if (this instanceof Granted granted) {
            return granted.allocation();
        }
        throw new IllegalStateException("the request was refused: " + getClass().getSimpleName());
    }
}
