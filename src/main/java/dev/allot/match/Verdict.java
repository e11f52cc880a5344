package dev.allot.match;

import dev.allot.match.state.Selection;

/** The result of a search. */
public sealed interface Verdict {
    /** The request fits. */
    record Fits(Selection selection) implements Verdict {}

    /** The request was not granted. */
    enum Refusal implements Verdict {
        /** It does not fit at the times tried. */
        BUSY,
        /** It would not fit with every vertex up and idle. */
        NEVER,
        /** The search's budget ran out, so nothing is known. */
        GAVE_UP
    }
}
