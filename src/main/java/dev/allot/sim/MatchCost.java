package dev.allot.sim;

/**
 * The matcher's work in a simulation. The two times are the only results that differ between runs.
 *
 * @param matches calls that allocated, reserved or asked whether a job fits
 * @param gaveUp those of them that ran out of search budget
 * @param undecidedJobs the jobs that those were for, which then took a start known to fit and not always the earliest
 */
public record MatchCost(
        long matches, long verticesVisited, long gaveUp, double medianMicros, double p99Micros, long undecidedJobs) {}
