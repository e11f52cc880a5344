package dev.allot.calendar;

/** How a job uses a vertex, weakest first. */
public enum Use {
    /** On the way to what the job holds; nothing of the vertex itself is held. */
    PATH,
    /** Shared with other jobs, which only keeps it from being granted exclusively. */
    SHARED,
    /** An amount of a pool; the rest stays free. */
    AMOUNT,
    /** The vertex and its subtree, exclusive by standing in a slot. */
    WHOLE,
    /** The same hold as {@link #WHOLE}, exclusive by name or by policy, which explicit output lists in full. */
    DECLARED_WHOLE;

    public boolean isWhole() {
        return this == WHOLE || this == DECLARED_WHOLE;
    }
}
