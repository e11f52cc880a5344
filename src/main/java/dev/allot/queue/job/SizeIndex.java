package dev.allot.queue.job;

import java.util.Arrays;

/**
 * The sizes of the waiting jobs by position, searchable for the next one that might fit.
 *
 * <p>It is a binary tree over the positions in which each node holds the least width and the least estimate beneath it.
 * If a job that narrow and that short would not fit, none beneath does, so a search skips whole runs of the queue.
 */
final class SizeIndex {
    private static final long EMPTY = Long.MAX_VALUE;

    private final int leaves;
    private final int[] widths;
    private final long[] estimates;

    /** Makes an empty index; {@code positions} is a power of two. */
    SizeIndex(int positions) {
        leaves = positions;
        widths = new int[2 * leaves];
        estimates = new long[2 * leaves];
        Arrays.fill(widths, Integer.MAX_VALUE);
        Arrays.fill(estimates, EMPTY);
    }

    void remove(int position) {
        put(position, Integer.MAX_VALUE, EMPTY);
    }

    void put(int position, int width, long estimate) {
        int node = leaves + position;
        widths[node] = width;
        estimates[node] = estimate;
        for (node /= 2; node > 0; node /= 2) {
            int narrowest = Math.min(widths[2 * node], widths[2 * node + 1]);
            long shortest = Math.min(estimates[2 * node], estimates[2 * node + 1]);
            if (widths[node] == narrowest && estimates[node] == shortest) {
                return;
            }
            widths[node] = narrowest;
            estimates[node] = shortest;
        }
    }

    boolean contains(int position) {
        return estimates[leaves + position] != EMPTY;
    }

    /** Returns the first position in a half-open range that passes the filter, or {@link WaitingLine#NOWHERE}. */
    int next(int from, int to, SizeFilter filter) {
        if (from < to && contains(from) && mayFitBeneath(leaves + from, filter)) {
            return from;
        }
        int height = 0;
        int position = mayFitBeneath(1, filter) ? from : to;
        while (position < to) {
            if (!mayFitBeneath((leaves + position) >> height, filter)) {
                // On to the tallest subtree that starts just right of this one.
                position += 1 << height;
                while ((position & (1 << height)) == 0) {
                    height++;
                }
            } else if (height > 0) {
                height--;
            } else {
                return position;
            }
        }
        return WaitingLine.NOWHERE;
    }

    private boolean mayFitBeneath(int node, SizeFilter filter) {
        return estimates[node] != EMPTY && filter.mayFit(widths[node], estimates[node]);
    }
}
