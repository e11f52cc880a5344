package dev.allot.match;

import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Grants entries that compete for the same resources, trying the cheap ways first: the policy's first choices in a
 * few orders; refusal by counts; an assignment or a packing of nodes, where that is the whole problem; and last a
 * full search.
 */
final class Untangler {
    enum Result {
        GRANTED,
        IMPOSSIBLE,
        UNDECIDED
    }

    private static final int MAX_ORDERS = 12;
    private static final int WIDE = 1000;

    private final Search search;
    private final Need[] needs;
    private final int scope;

    Untangler(Search search, Need[] needs, int scope) {
        this.search = search;
        this.needs = needs;
        this.scope = scope;
    }

    boolean fill() {
        boolean ranged = hasFreeRanges();
        // Where one entry's vertices overlap, what its first takes can cut short a range that nothing else starves.
        Result result = ranged && anyOverlaps() ? Result.UNDECIDED : inSomeOrder();
        if (result != Result.UNDECIDED) {
            return result == Result.GRANTED;
        }
        return ranged ? withLargestRanges(this::withPinnedRanges) : decide();
    }

    private boolean hasFreeRanges() {
        return !search.ranges
                .unpinned(Need.ranges(needs, Need.Descent.CONTESTED))
                .isEmpty();
    }

    /** Returns whether the entries take so much that counting the machine is cheaper than trying them. */
    private boolean isWide() {
        for (Need need : needs) {
            if (search.ranges.least(need) >= WIDE) {
                return true;
            }
        }
        return false;
    }

    private boolean anyOverlaps() {
        for (Need need : needs) {
            if (need.overlapping) {
                return true;
            }
        }
        return false;
    }

    /** Decides without trying the policy's first choices, which the caller has done. */
    boolean exhaustively() {
        return withLargestRanges(this::decide);
    }

    /**
     * Vertices are chosen for the minimum of the ranges beneath them. Those then grow beneath each vertex in turn, into
     * whatever the other entries have left there.
     */
    private boolean withLargestRanges(BooleanSupplier attempt) {
        Ranges ranges = search.ranges;
        List<Need> outer = ranges.unpinned(Need.ranges(needs, Need.Descent.SLOTS));
        List<Need> inner = ranges.unpinned(Need.ranges(needs, Need.Descent.CONTESTED));
        inner.removeAll(outer);
        int base = search.stack.size();
        inner.forEach(need -> ranges.pin(need, need.count.min()));
        boolean fits = outer.isEmpty() ? attempt.getAsBoolean() : ranges.maximise(outer, scope, attempt);
        inner.forEach(need -> ranges.pin(need, 0));
        for (int i = base; i < search.stack.size() && !inner.isEmpty(); i++) {
            grow(search.stack.get(i), inner);
        }
        return fits;
    }

    private void grow(Pick pick, List<Need> ranges) {
        if (!(pick.need instanceof VertexNeed entry)) {
            for (Pick member : pick.parts) {
                grow(member, ranges);
            }
        } else if (!Collections.disjoint(ranges, Need.ranges(entry.with.needs, Need.Descent.CONTESTED))) {
            int base = search.stack.size();
            for (Pick part : pick.parts) {
                search.claims.removeTree(part);
            }
            if (!search.fill(entry.with, pick.position)) {
                // The budget has run out, so the minimum stands.
                search.stack.restore(pick.parts);
            }
            pick.parts = search.stack.popFrom(base);
        }
    }

    private boolean withPinnedRanges() {
        Result result = inSomeOrder();
        return result == Result.UNDECIDED ? decide() : result == Result.GRANTED;
    }

    private boolean decide() {
        if (new Shortage(search, scope).rulesOut(needs)) {
            return false;
        }
        if (Assignment.appliesTo(needs)) {
            return new Assignment(search, needs, scope).fill();
        }
        Result packed = NodePacking.appliesTo(needs, scope, search.topology)
                ? new NodePacking(search, needs, scope).fill()
                : Result.UNDECIDED;
        return packed == Result.UNDECIDED ? new Backtracker(search, scope).fill(needs) : packed == Result.GRANTED;
    }

    /** An entry that finds nothing left for it goes first the next time. */
    private Result inSomeOrder() {
        if (isWide() && new Shortage(search, scope).byTotals(needs)) {
            return Result.IMPOSSIBLE;
        }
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
