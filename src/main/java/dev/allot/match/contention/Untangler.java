package dev.allot.match.contention;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.rules.Amounts;
import dev.allot.match.search.Arbiter;
import dev.allot.match.search.Granter;
import dev.allot.match.search.Ranges;
import dev.allot.match.search.VertexSearch;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Grants entries that compete for the same resources, trying the cheap ways first: the policy's first choices in a
 * few orders; refusal by counts; an assignment or a packing of nodes, where that is the whole problem; a sharing out of
 * subtrees; and last a full search.
 */
public final class Untangler implements Arbiter {
    enum Result {
        GRANTED,
        IMPOSSIBLE,
        UNDECIDED
    }

    private static final int MAX_ORDERS = 12;
    private static final int WIDE = 1000;

    /** The steps for which the full search goes before a plan. Where it is quick, it keeps closer to the policy. */
    private static final long HEAD_START = 50_000;

    private final Granter granter;
    private final VertexSearch vertices;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final ScoreOrders orders;
    private final VertexStates states;
    private final Topology topology;

    /** The states, as the {@link Backtracker} hashes them, from which the request cannot be completed. */
    private final Set<Long> deadEnds;

    private long headStartLeft = HEAD_START;

    /** The {@code deadEnds} hold in any window, so the searches for one request share them. */
    public Untangler(
            Granter granter,
            VertexSearch vertices,
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget,
            ScoreOrders orders,
            BitSet typesWithIds,
            Set<Long> deadEnds) {
        this.granter = granter;
        this.vertices = vertices;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        this.orders = orders;
        this.deadEnds = deadEnds;
        states = new VertexStates(availability, typesWithIds);
        topology = availability.topology();
    }

    @Override
    public boolean fill(Need[] needs, int scope) {
        boolean ranged = hasFreeRanges(needs);
        // Where one entry's vertices overlap, what its first takes can cut short a range that nothing else starves.
        Result result = ranged && anyOverlaps(needs) ? Result.UNDECIDED : inSomeOrder(needs, scope);
        if (result != Result.UNDECIDED) {
            return result == Result.GRANTED;
        }
        return ranged ? withLargestRanges(needs, scope, () -> withPinnedRanges(needs, scope)) : decide(needs, scope);
    }

    private boolean hasFreeRanges(Need[] needs) {
        return !counts.unpinned(Need.ranges(needs, Need.Descent.CONTESTED)).isEmpty();
    }

    /** Returns whether the entries take so much that counting the machine is cheaper than trying them. */
    private boolean isWide(Need[] needs) {
        for (Need need : needs) {
            if (counts.least(need) >= WIDE) {
                return true;
            }
        }
        return false;
    }

    private static boolean anyOverlaps(Need[] needs) {
        for (Need need : needs) {
            if (need.overlapping()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean exhaustively(Need[] needs, int scope) {
        return withLargestRanges(needs, scope, () -> decide(needs, scope));
    }

    /**
     * Vertices are chosen for the minimum of the ranges beneath them. Those then grow beneath each vertex in turn, into
     * whatever the other entries have left there.
     */
    private boolean withLargestRanges(Need[] needs, int scope, BooleanSupplier attempt) {
        List<Need> outer = counts.unpinned(Need.ranges(needs, Need.Descent.SLOTS));
        List<Need> inner = counts.unpinned(Need.ranges(needs, Need.Descent.CONTESTED));
        inner.removeAll(outer);
        int base = stack.size();
        inner.forEach(need -> counts.pin(need, need.count.min()));
        boolean fits = outer.isEmpty()
                ? attempt.getAsBoolean()
                : new Ranges(stack, counts, topology.totals()).maximise(outer, scope, attempt);
        inner.forEach(need -> counts.pin(need, 0));
        for (int i = base; i < stack.size() && !inner.isEmpty(); i++) {
            grow(stack.get(i), inner);
        }
        return fits;
    }

    private void grow(Pick pick, List<Need> ranges) {
        if (!(pick.need() instanceof VertexNeed entry)) {
            for (Pick member : pick.children()) {
                grow(member, ranges);
            }
        } else if (!Collections.disjoint(ranges, Need.ranges(entry.with.needs, Need.Descent.CONTESTED))) {
            int base = stack.size();
            for (Pick part : pick.children()) {
                stack.unclaim(part);
            }
            if (!granter.fill(entry.with, pick.position())) {
                // The budget has run out, so the minimum stands.
                stack.restore(pick.children());
            }
            pick.setChildren(stack.popFrom(base));
        }
    }

    private boolean withPinnedRanges(Need[] needs, int scope) {
        Result result = inSomeOrder(needs, scope);
        return result == Result.UNDECIDED ? decide(needs, scope) : result == Result.GRANTED;
    }

    @Override
    public boolean rulesOut(Need[] needs, int scope) {
        return isShort(needs, scope)
                || (Apportionment.appliesTo(scope, availability)
                        && new Apportionment(availability, stack, counts, orders, needs, scope).rulesOut());
    }

    /** The steps in order of cost. */
    private boolean decide(Need[] needs, int scope) {
        if (isShort(needs, scope) || likeSlotsExceedRoom(needs, scope)) {
            return false;
        }
        if (Assignment.appliesTo(needs)) {
            return new Assignment(vertices, stack, counts, orders, topology).fill(needs, scope);
        }
        Result packed = NodePacking.appliesTo(needs, scope, topology) ? pack(needs, scope) : Result.UNDECIDED;
        if (packed != Result.UNDECIDED) {
            return packed == Result.GRANTED;
        }
        Result apportioned = Apportionment.appliesTo(scope, availability) ? apportion(needs, scope) : Result.UNDECIDED;
        if (apportioned != Result.UNDECIDED) {
            return apportioned == Result.GRANTED;
        }
        Result quick = withHeadStart(needs, scope);
        return quick == Result.UNDECIDED ? backtrack(inFixedOrder(needs), scope) : quick == Result.GRANTED;
    }

    private Result apportion(Need[] needs, int scope) {
        Apportionment shares = new Apportionment(availability, stack, counts, orders, needs, scope);
        if (!shares.hasPlan()) {
            return shares.rulesOut() ? Result.IMPOSSIBLE : Result.UNDECIDED;
        }
        Result quick = withHeadStart(needs, scope);
        return quick == Result.UNDECIDED && shares.fill(granter, this, placer()) ? Result.GRANTED : quick;
    }

    private Result withHeadStart(Need[] needs, int scope) {
        int base = stack.size();
        long before = budget.stepsLeft();
        boolean decided = headStartLeft > 0 && budget.within(headStartLeft, () -> backtrack(needs, scope));
        headStartLeft -= before - budget.stepsLeft();
        return stack.size() > base ? Result.GRANTED : decided ? Result.IMPOSSIBLE : Result.UNDECIDED;
    }

    /** The order in which a jobspec lists its entries must not decide whether the budget lasts. */
    private Need[] inFixedOrder(Need[] needs) {
        Need[] sorted = needs.clone();
        Arrays.sort(sorted, Comparator.comparingLong(counts::least).thenComparing(Need::signature));
        return sorted;
    }

    private boolean backtrack(Need[] needs, int scope) {
        return new Backtracker(vertices, availability, stack, counts, budget, orders, deadEnds)
                .fill(needs, scope, states);
    }

    private MixPlacer placer() {
        return new MixPlacer(this, vertices, availability, stack, counts);
    }

    private boolean isShort(Need[] needs, int scope) {
        return new Shortage(availability, counts, orders, scope).rulesOut(needs);
    }

    private Result pack(Need[] needs, int scope) {
        NodeMixes mixes = new NodeMixes(placer(), stack, counts, budget, needs, scope, topology);
        return new NodePacking(mixes, this, states, availability, stack, counts, budget).fill();
    }

    /** Sibling slots of one shape are one slot with the sum of their counts, which can be tried without competition. */
    private boolean likeSlotsExceedRoom(Need[] needs, int scope) {
        for (Need need : needs) {
            long sum = 0;
            for (Need other : needs) {
                sum = other.signature().equals(need.signature()) ? Amounts.plus(sum, counts.least(other)) : sum;
            }
            if (need instanceof SlotNeed slot
                    && sum > counts.least(need)
                    && !slot.overlapping()
                    && Need.ranges(new Need[] {slot}, Need.Descent.CONTESTED).isEmpty()) {
                int base = stack.size();
                long before = counts.pin(need, sum);
                boolean fits = granter.take(need, scope);
                counts.pin(need, before);
                stack.dropFrom(base);
                if (!fits) {
                    return true;
                }
            }
        }
        return false;
    }

    /** An entry that finds nothing left for it goes first the next time. */
    private Result inSomeOrder(Need[] needs, int scope) {
        if (isWide(needs) && isShort(needs, scope)) {
            return Result.IMPOSSIBLE;
        }
        int base = stack.size();
        Need[] order = needs.clone();
        for (int tries = Math.min(MAX_ORDERS, 2 * (needs.length - 1)); ; tries--) {
            int granted = 0;
            while (granted < order.length && granter.take(order[granted], scope)) {
                granted++;
            }
            if (granted == order.length) {
                return Result.GRANTED;
            }
            stack.dropFrom(base);
            Need starved = order[granted];
            if (granted == 0) {
                return starved.overlapping() ? Result.UNDECIDED : Result.IMPOSSIBLE;
            }
            if (tries <= 1) {
                return Result.UNDECIDED;
            }
            System.arraycopy(order, 0, order, 1, granted);
            order[0] = starved;
        }
    }
}
