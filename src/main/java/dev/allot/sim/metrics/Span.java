package dev.allot.sim.metrics;

/**
 * How many vertices of one level a job touches, as a mean.
 *
 * @param least the same if each job had the fewest that are large enough for its request
 */
public record Span(double mean, double least) {}
