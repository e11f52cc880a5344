package dev.allot.sim.trace.sacct;

import dev.allot.sim.trace.TraceJob;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * One row of a log that stands for a run, or for a wait that was cancelled or goes on. Times are seconds since 1970.
 *
 * @param job with the row's own times, and dependencies that still name raw ids
 * @param ran whether it started, if only for less than a second
 * @param eligible or {@link SacctRow#UNKNOWN}, as {@code end} may be
 * @param unexplained whether nothing but {@code eligible} says why the job was held
 * @param held whether it waits, and the log gives no time from which it may start
 * @param firstStart that of the first of its rows, as {@code hosts} are
 */
record LoggedRun(
        TraceJob job,
        String rawId,
        String state,
        boolean ran,
        long eligible,
        long end,
        boolean unexplained,
        boolean held,
        long firstStart,
        String hosts,
        SacctRequests.Reading reading,
        List<String> adjustments) {
    private static final Set<String> NOT_THE_LAST =
            Set.of("", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL", "RESIZING", "SPECIAL_EXIT");

    boolean wasRequeued() {
        return state.startsWith("REQUEUE");
    }

    boolean isUnfinished() {
        return job.course().unfinished();
    }

    boolean isSuspended() {
        return state.equals(Stage.SUSPENDED);
    }

    /** Returns the names by which a dependency may mean it. */
    Stream<String> names() {
        return Stream.of(job.id(), rawId, job.terms().array(), job.terms().group())
                .filter(name -> !name.isEmpty());
    }

    /** Returns when a row that is not unfinished ended, even if the log has no such column. */
    long over() {
        return end != SacctRow.UNKNOWN ? end : Math.max(job.submit(), firstStart) + job.runTime();
    }

    LoggedRun with(TraceJob other) {
        return with(other, firstStart);
    }

    LoggedRun with(TraceJob other, long start) {
        return new LoggedRun(
                other, rawId, state, ran, eligible, end, unexplained, held, start, hosts, reading, adjustments);
    }

    /** Returns the run with each of its times mapped. */
    LoggedRun retimed(LongUnaryOperator map) {
        return new LoggedRun(
                job.retimed(map),
                rawId,
                state,
                ran,
                map.applyAsLong(eligible),
                map.applyAsLong(end),
                unexplained,
                held,
                firstStart == TraceJob.UNRECORDED ? firstStart : map.applyAsLong(firstStart),
                hosts,
                reading,
                adjustments);
    }

    /** Returns whether a later row with the same id can be the same job, and not one that got its id again. */
    boolean mayGoOn() {
        return mayGoOn(state);
    }

    static boolean mayGoOn(String state) {
        return state.startsWith("REQUEUE") || NOT_THE_LAST.contains(state);
    }
}
