package dev.allot.match.state;

import dev.allot.match.need.NodeFilter;
import dev.allot.notation.Durations;

/**
 * A half-open interval, and the nodes that may be used in it.
 *
 * @param idle whether to pretend that every vertex is up and unheld
 */
public record Window(long start, long end, boolean idle, NodeFilter filter) {
    /** Returns another interval, cut at the end of time, with the same nodes. */
    public Window between(long from, long to) {
        return new Window(from, Math.min(to, Durations.END_OF_TIME), idle, filter);
    }
}
