package dev.allot.calendar;

import java.util.Arrays;

/** Four numbers for each node that sum up its closures, and so bound when it is next open for long enough. */
final class ClosedSpans {
    private static final int FIRST_START = 0;
    private static final int FIRST_END = 1;
    private static final int LAST_END = 2;

    /** No gap between two closures is longer. */
    private static final int LONGEST_GAP = 3;

    private static final int STRIDE = 4;

    /** All zeros for a node without closures. */
    private final long[] spans;

    ClosedSpans(int nodes) {
        spans = new long[STRIDE * nodes];
    }

    /** Closes a half-open range of nodes for a half-open interval that ends after time 0. */
    void add(int first, int end, long from, long to) {
        for (int at = STRIDE * first; at < STRIDE * end; at += STRIDE) {
            boolean isOnly = spans[at + LAST_END] == 0;
            long gap = isOnly ? 0 : Math.max(from - spans[at + LAST_END], spans[at + FIRST_START] - to);
            spans[at + LONGEST_GAP] = Math.max(spans[at + LONGEST_GAP], gap);
            spans[at + LAST_END] = Math.max(spans[at + LAST_END], to);
            if (isOnly || from < spans[at + FIRST_START]) {
                spans[at + FIRST_START] = from;
                spans[at + FIRST_END] = to;
            }
        }
    }

    /** Returns a start itself, or else the end of a closure before which the node is not open for so long. */
    long notOpenBefore(int node, long start, long duration) {
        int at = STRIDE * node;
        return spans[at + FIRST_START] < start + duration
                ? Math.max(start, spans[at + (spans[at + LONGEST_GAP] < duration ? LAST_END : FIRST_END)])
                : start;
    }

    void clear() {
        Arrays.fill(spans, 0);
    }
}
