package dev.allot.sim;

/**
 * What a replay notes beyond its figures.
 *
 * @param details where each job ran, and what it waited for
 * @param matchTimes how long the matches took
 * @param progress called once for each job that the figures need, as it starts or is rejected
 */
public record Recording(boolean details, boolean matchTimes, Runnable progress) {}
