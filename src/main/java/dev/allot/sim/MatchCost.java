package dev.allot.sim;

/**
 * The matcher's work in a simulation. The two times are the only results that differ between runs.
 *
 * @param matches calls that allocated, reserved or asked whether a job fits
 * @param gaveUp those of them that ran out of search budget, and were taken as "not now"
 */
public record MatchCost(long matches, long verticesVisited, long gaveUp, double medianMicros, double p99Micros) {}
