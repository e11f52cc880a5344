package dev.allot.sim;

import dev.allot.sim.trace.TraceJob;

/**
 * What became of a job. Times are seconds.
 *
 * @param start {@link #NEVER} if it was rejected
 * @param runTime the trace's, and what its placement added
 * @param backfilled whether it started before a job that was submitted earlier
 * @param reason why it was rejected; else, if details were asked for, what kept it from starting on submission
 */
public record JobRecord(
        TraceJob job, long start, long runTime, boolean backfilled, String reason, Placement placement) {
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
