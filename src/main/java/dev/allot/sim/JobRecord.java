package dev.allot.sim;

import dev.allot.sim.trace.TraceJob;

/**
 * What became of a job. Times are seconds.
 *
 * @param start its last; {@link #NEVER} if it was rejected or cancelled
 * @param runTime the trace's, and what its placement added
 * @param backfilled whether it started before a job that was submitted earlier
 * @param reason why it was rejected; else, if details were asked for, the rule that held it or what it lacked on submission
 * @param cancelled whether it was cancelled while it waited
 */
public record JobRecord(
        TraceJob job,
        long start,
        long runTime,
        boolean backfilled,
        String reason,
        Placement placement,
        boolean cancelled) {
    static final long NEVER = -1;

    public boolean ran() {
        return start != NEVER;
    }

    /** Returns when a job that ran ended. */
    public long end() {
        return start + runTime;
    }

    /** Returns how long a job that ran waited. */
    public long waited() {
        return start - job.submit();
    }
}
