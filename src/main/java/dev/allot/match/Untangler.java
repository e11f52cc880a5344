package dev.allot.match;

import java.util.List;

/**
 * Grants entries that compete for the same resources, trying the cheap ways first: the policy's first choices in a
 * few orders; refusal by counts; a bipartite assignment where that is the whole problem; and last a full search.
 */
final class Untangler {
    private enum Result {
        GRANTED,
        IMPOSSIBLE,
        UNDECIDED
    }

    private static final int MAX_ORDERS = 12;

    private final Search search;
    private final Need[] needs;
    private final int scope;

    Untangler(Search search, Need[] needs, int scope) {
        this.search = search;
        this.needs = needs;
        this.scope = scope;
    }

    boolean fill() {
        Result result = inSomeOrder();
        if (result != Result.UNDECIDED) {
            return result == Result.GRANTED;
        }
        List<Need> ranges = search.ranges.unpinned(Need.ranges(needs, Need.Descent.CONTESTED));
        return ranges.isEmpty() ? decide() : search.ranges.maximise(ranges, scope, this::withPinnedRanges);
    }

    /** Decides without trying the policy's first choices, which the caller has done. */
    boolean exhaustively() {
        List<Need> ranges = search.ranges.unpinned(Need.ranges(needs, Need.Descent.CONTESTED));
        return search.ranges.maximise(ranges, scope, this::decide);
    }

    private boolean withPinnedRanges() {
        Result result = inSomeOrder();
        return result == Result.UNDECIDED ? decide() : result == Result.GRANTED;
    }

    private boolean decide() {
        if (new Shortage(search, scope).rulesOut(needs)) {
            return false;
        }
        return Assignment.appliesTo(needs)
                ? new Assignment(search, needs, scope).fill()
                : new Backtracker(search, scope).fill(needs);
    }

    /** An entry that finds nothing left for it goes first the next time. */
    private Result inSomeOrder() {
        int base = search.stack.size();
        Need[] order = needs.clone();
        for (int tries = Math.min(MAX_ORDERS, 2 * (needs.length - 1)); ; tries--) {
            int granted = 0;
            while (granted < order.length && search.take(order[granted], scope)) {
                granted++;
            }
            if (granted == order.length) {
                return Result.GRANTED;
            }
            search.stack.dropFrom(base);
            Need starved = order[granted];
            if (granted == 0) {
                return starved.overlapping ? Result.UNDECIDED : Result.IMPOSSIBLE;
            }
            if (tries <= 1) {
                return Result.UNDECIDED;
            }
            System.arraycopy(order, 0, order, 1, granted);
            order[0] = starved;
        }
    }
}
