package dev.allot.match.state;

/**
 * A half-open interval, and the nodes that may be used in it.
 *
 * @param idle whether to pretend that every vertex is up and unheld
 */
public record Window(long start, long end, boolean idle, NodeFilter filter) {}
