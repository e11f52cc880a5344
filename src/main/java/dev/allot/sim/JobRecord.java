package dev.allot.sim;

import dev.allot.sim.trace.JobLabels;
import dev.allot.sim.trace.TraceJob;

/**
 * What became of a job. Times are seconds.
 *
 * @param start its last; {@link #NEVER} if it was rejected or cancelled; for one that was running already, when it was taken over
 * @param runTime the trace's, and what its placement added
 * @param backfilled whether it started before a job that was submitted earlier
 * @param reason why it was rejected; else, if details were asked for, the rule that held it or what it lacked on submission
 * @param cancelled whether it was cancelled while it waited
 * @param waitedUntil its start, or when it left the queue without one
 * @param labels the account that it was charged to, and the queue that it ran in
 */
public record JobRecord(
        TraceJob job,
        long start,
        long runTime,
        boolean backfilled,
        String reason,
        Placement placement,
        boolean cancelled,
        long waitedUntil,
        JobLabels labels) {
    static final long NEVER = -1;

    /** Runs shorter than this count as this long, or the briefest jobs would swamp the mean slowdown. */
    private static final double SLOWDOWN_BOUND = 10;

    public boolean ran() {
        return start != NEVER;
    }

    /** Returns when a job that ran ended. */
    public long end() {
        return start + runTime;
    }

    /** Returns how long a job that ran waited. */
    public long waited() {
        return start - job.submitted() - (start == job.submit() ? job.ranBefore() : 0);
    }

    double boundedSlowdown() {
        return Math.max(1, (waited() + runTime) / Math.max(SLOWDOWN_BOUND, (double) job.runTime()));
    }
}
