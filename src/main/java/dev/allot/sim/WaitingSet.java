package dev.allot.sim;

import java.util.Arrays;

/**
 * The positions of the waiting jobs, searchable for the next one that might fit.
 *
 * <p>It is a binary tree over all positions in which each node holds the least width and the least estimate beneath it.
 * If a job that narrow and that short would not fit, none beneath does, so a search skips whole runs of the queue.
 */
final class WaitingSet {
    static final int NONE = -1;
    private static final int EMPTY = Integer.MAX_VALUE;

    /** A test that, once it fails, also fails for every wider or longer job. */
    interface Filter {
        boolean mayFit(int width, long estimate);
    }

    private static final Filter ANY = (width, estimate) -> true;

    private final int leaves;
    private final int[] widths;
    private final long[] estimates;

    /** Past every position that was ever added. */
    private int end;

    WaitingSet(int positions) {
        leaves = 2 * Integer.highestOneBit(Math.max(1, positions));
        widths = new int[2 * leaves];
        estimates = new long[2 * leaves];
        Arrays.fill(widths, EMPTY);
        Arrays.fill(estimates, Long.MAX_VALUE);
    }

    void add(int position, int width, long estimate) {
        end = Math.max(end, position + 1);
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

    void remove(int position) {
        add(position, EMPTY, Long.MAX_VALUE);
    }

    boolean contains(int position) {
        return widths[leaves + position] != EMPTY;
    }

    /** Returns the first waiting position at or after {@code from}, or {@link #NONE}. */
    int next(int from) {
        return next(from, ANY);
    }

    /** Returns the first waiting position at or after {@code from} that passes the filter, or {@link #NONE}. */
    int next(int from, Filter filter) {
        int height = 0;
        int position = mayFitBeneath(1, filter) ? from : end;
        while (position < end) {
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
        return NONE;
    }

    private boolean mayFitBeneath(int node, Filter filter) {
        return widths[node] != EMPTY && filter.mayFit(widths[node], estimates[node]);
    }
}
