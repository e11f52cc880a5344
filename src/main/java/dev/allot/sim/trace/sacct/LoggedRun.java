package dev.allot.sim.trace.sacct;

import dev.allot.sim.trace.TraceJob;
import java.util.List;
import java.util.Set;

/**
 * One row of a log that stands for a run, or for a wait that was cancelled. Times are seconds since 1970.
 *
 * @param job with the row's own times, and dependencies that still name raw ids
 * @param eligible or {@link SacctRow#UNKNOWN}, as {@code end} may be
 * @param unexplained whether nothing but {@code eligible} says why the job was held
 */
record LoggedRun(
        TraceJob job,
        String rawId,
        String state,
        long eligible,
        long end,
        boolean unexplained,
        List<String> adjustments) {
    private static final Set<String> NOT_THE_LAST =
            Set.of("", "REQUEUED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL", "RESIZING");

    /** Returns whether a later row with the same id can be the same job, and not one that got its id again. */
    boolean mayGoOn() {
        return NOT_THE_LAST.contains(state);
    }
}
