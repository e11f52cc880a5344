package dev.allot.sim.metrics;

/**
 * How many vertices of one level a job touches, as a mean.
 *
 * @param least the same if each job spanned no more than {@code compact} gives it on the idle machine
 */
public record Span(double mean, double least) {}
