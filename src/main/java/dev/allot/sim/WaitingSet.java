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

    /** The waiting positions as a ring through {@link #ends}, since most passes simply walk them. */
    private final int[] following;

    private final int[] preceding;

    /** The link between the last position and the first, which is no position itself. */
    private final int ends;

    WaitingSet(int positions) {
        leaves = 2 * Integer.highestOneBit(Math.max(1, positions));
        widths = new int[2 * leaves];
        estimates = new long[2 * leaves];
        ends = positions;
        following = new int[positions + 1];
        preceding = new int[positions + 1];
        link(ends, ends);
        Arrays.fill(widths, EMPTY);
        Arrays.fill(estimates, Long.MAX_VALUE);
    }

    /** Adds a position above all those added before. */
    void add(int position, int width, long estimate) {
        link(preceding[ends], position);
        link(position, ends);
        setLeaf(position, width, estimate);
    }

    void remove(int position) {
        link(preceding[position], following[position]);
        setLeaf(position, EMPTY, Long.MAX_VALUE);
    }

    private void link(int before, int after) {
        following[before] = after;
        preceding[after] = before;
    }

    private void setLeaf(int position, int width, long estimate) {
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
        return widths[leaves + position] != EMPTY;
    }

    /** Returns the first waiting position, or {@link #NONE}. */
    int first() {
        return following[ends] == ends ? NONE : following[ends];
    }

    /** Returns the waiting position after this one, which may have left, or {@link #NONE}. */
    int after(int position) {
        if (!contains(position)) {
            return next(position + 1, ANY);
        }
        return following[position] == ends ? NONE : following[position];
    }

    /** Returns the first waiting position at or after {@code from} that passes the filter, or {@link #NONE}. */
    int next(int from, Filter filter) {
        if (!mayFitBeneath(1, filter)) {
            return NONE;
        }
        int height = 0;
        int position = from;
        while (position <= preceding[ends]) {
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
