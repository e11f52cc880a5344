package dev.allot.match.why;

import dev.allot.match.why.Diagnosis.Cause;
import org.jspecify.annotations.Nullable;

/** Why one vertex fails; see {@link Diagnosis.Obstacle}. */
record Finding(Cause cause, String shortOf, long most) {
    static Finding of(Cause cause) {
        return new Finding(cause, "", 0);
    }

    /** Returns whether a reservation could be behind it. */
    boolean isAboutJobs() {
        return cause == Cause.HELD || cause == Cause.SHORT;
    }

    /**
     * Tells use from reservation.
     *
     * @param atOnce what keeps the vertex from serving at this instant; null if nothing does
     * @param isIdle whether nothing of it is held at this instant
     */
    Finding given(@Nullable Finding atOnce, boolean isIdle) {
        return atOnce == null ? new Finding(Cause.RESERVED, shortOf, 0) : cause == Cause.HELD && isIdle ? atOnce : this;
    }
}
