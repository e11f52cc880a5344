package dev.allot.match.contention;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Draws;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.search.Ranges;
import dev.allot.match.search.Search;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.FeedCount;
import dev.allot.match.state.FeedLoads;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Grants a request together with what it draws from other subsystems, trying the cheap ways first: refusal by what the feeds
 * have; the policy's first choices, if the feeds bear them; refusal by counts of the nodes; the policy's choices among fewer nodes; and a full search.
 */
public final class FeedSearch {
    private static final long HEAD_START_PER_NODE = 50;

    private final Search search;
    private final Function<@Nullable BitSet, Search> amongNodes;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final ScoreOrders orders;
    private final CompiledRequest request;
    private final Draws draws;
    private final FeedLoads loads;
    private final FeedCount count;

    /** {@code amongNodes} makes a search that keeps to some of the allowed nodes, or with null to all. */
    public FeedSearch(
            Function<@Nullable BitSet, Search> amongNodes,
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget,
            ScoreOrders orders,
            CompiledRequest request) {
        this.amongNodes = amongNodes;
        search = amongNodes.apply(null);
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        this.orders = orders;
        this.request = request;
        draws = requireNonNull(request.draws());
        loads = new FeedLoads(availability, draws);
        count = new FeedCount(availability, counts, loads);
    }

    /** Returns the picks for the first variant that fits, with those of the pools, and no longer claimed; or null. */
    public Pick @Nullable [] select() {
        for (Group variant : request.variants()) {
            if (fill(variant, Topology.TOP, draws.plus(draws.none(), variant))) {
                return Stream.concat(Arrays.stream(stack.setAside(0)), loads.picks().stream())
                        .toArray(Pick[]::new);
            }
        }
        return null;
    }

    public boolean rulesOut(Group variant) {
        return count.rulesOut(variant, draws.plus(draws.none(), variant), Topology.TOP, true);
    }

    /** Returns the feed that the least of the first variant would overdraw, if the policy's choice for that lacks nothing else. */
    public FeedLoads.@Nullable Shortfall shortfall() {
        Group variant = request.variants().get(0);
        List<Need> ranges = variant.ranges().toList();
        ranges.forEach(need -> counts.pin(need, need.count.min()));
        boolean fits = search.fill(variant, Topology.TOP);
        ranges.forEach(need -> counts.pin(need, 0));
        return fits ? loads.shortfall(stack.setAside(0), variant) : null;
    }

    /** Keeps the contract of a {@link Granter}, and draws for the picks too. */
    private boolean fill(Group list, int scope, long[] ofList) {
        int base = stack.size();
        List<Need> inner = new ArrayList<>(list.ranges().toList());
        if (!inner.isEmpty() && !search.fill(list, scope)) {
            return false;
        }
        if (!inner.isEmpty() && isBorne(base, ofList, new BitSet())) {
            return loads.drawAll(topOfStack(base), ofList, 1);
        }
        List<Need> outer = Need.ranges(list.needs, Need.Descent.SLOTS);
        inner.removeAll(outer);
        inner.forEach(need -> counts.pin(need, need.count.min()));
        BooleanSupplier attempt = () -> withPinnedRanges(list, scope, ofList);
        boolean isMonotonic = !draws.sharesOverRange()
                || availability.topology().feeds().stream()
                        .allMatch(feeds -> feeds.all().size() == 1);
        boolean fits = !isMonotonic
                ? downFromTheLargest(outer, list, scope, attempt)
                : new Ranges(stack, counts, availability.topology().totals()).maximise(outer, scope, attempt);
        inner.forEach(need -> counts.pin(need, 0));
        if (fits) {
            Pick[] picks = topOfStack(base);
            loads.drawAll(picks, ofList, 1);
            grow(inner.isEmpty() ? Pick.NO_PARTS : picks, ofList);
        }
        return fits;
    }

    /** A shared draw may fit on more nodes where it does not on fewer, so no count speaks for another. */
    private boolean downFromTheLargest(List<Need> ranges, Group list, int scope, BooleanSupplier attempt) {
        if (ranges.isEmpty()) {
            return attempt.getAsBoolean();
        }
        Need need = ranges.get(0);
        List<Need> others = ranges.subList(1, ranges.size());
        long[] largest = {0};
        int base = stack.size();
        others.forEach(other -> counts.pin(other, other.count.min()));
        new Ranges(stack, counts, availability.topology().totals()).maximise(List.of(need), scope, () -> {
            boolean fits = search.fill(list, scope);
            largest[0] = fits ? counts.least(need) : largest[0];
            return fits;
        });
        stack.dropFrom(base);
        boolean fits = false;
        for (long value = largest[0];
                !fits && value > 0 && budget.spend(value);
                value = need.count.largestAtMost(value - 1)) {
            counts.pin(need, value);
            fits = downFromTheLargest(others, list, scope, attempt);
        }
        ranges.forEach(each -> counts.pin(each, 0));
        return fits;
    }

    /** Pushes picks that the feeds bear, and draws nothing. */
    private boolean withPinnedRanges(Group list, int scope, long[] ofList) {
        int base = stack.size();
        if (count.rulesOut(list, ofList, scope, false) || !search.fill(list, scope)) {
            return false;
        }
        BitSet left = new BitSet();
        left.set(0, availability.topology().nodes().count());
        if (isBorne(base, ofList, left)) {
            return true;
        }
        if (count.rulesOut(list, ofList, scope, !availability.topology().isWithinNode(scope))) {
            return false;
        }
        for (int before = Integer.MAX_VALUE; left.cardinality() < before; ) {
            before = left.cardinality();
            if (amongNodes.apply(left).fill(list, scope) && isBorne(base, ofList, left)) {
                return true;
            }
        }
        // Drawing as it picks, the search seldom meets a dead end, so it first goes without hashing the machine.
        boolean isDecided = budget.within(
                HEAD_START_PER_NODE * availability.topology().nodes().count(),
                () -> backtrack(list, scope, ofList, null));
        if (!isDecided && stack.size() == base) {
            backtrack(list, scope, ofList, new VertexStates(availability, request.typesWithIds(), loads));
        }
        return stack.size() > base;
    }

    private void backtrack(Group list, int scope, long[] ofList, @Nullable VertexStates states) {
        int mark = loads.mark();
        new Backtracker(search.vertices(), availability, stack, counts, budget, orders, new HashSet<>())
                .drawing(count, ofList)
                .fill(list.needs, scope, states);
        loads.rollBack(mark);
    }

    /** Unless the feeds bear the picks from an index up, drops them, and clears the nodes that would overdraw them. */
    private boolean isBorne(int base, long[] ofList, BitSet nodes) {
        int mark = loads.mark();
        boolean isBorne = loads.drawAll(topOfStack(base), ofList, 1);
        if (!isBorne) {
            nodes.andNot(loads.nodesLeftShort(mark));
        }
        loads.rollBack(mark);
        stack.dropFrom(isBorne ? stack.size() : base);
        return isBorne;
    }

    private Pick[] topOfStack(int base) {
        return IntStream.range(base, stack.size()).mapToObj(stack::get).toArray(Pick[]::new);
    }

    /** Vertices were chosen for the minimum of the ranges beneath them, which now grow beneath each in turn. */
    private void grow(Pick[] picks, long[] ofList) {
        IdentityHashMap<Need, Long> each = FeedLoads.countsOf(picks);
        for (Pick pick : picks) {
            long[] onward = loads.onward(pick, draws.share(ofList, pick.need(), requireNonNull(each.get(pick.need()))));
            if (!(pick.need() instanceof VertexNeed entry)) {
                grow(pick.children(), onward);
            } else if (entry.with.ranges().findAny().isPresent()) {
                int base = stack.size();
                loads.drawAll(pick.children(), onward, -1);
                Arrays.stream(pick.children()).forEach(stack::unclaim);
                if (!fill(entry.with, pick.position(), onward)) {
                    // The budget has run out, so the minimum stands.
                    stack.restore(pick.children());
                    loads.drawAll(pick.children(), onward, 1);
                }
                pick.setChildren(stack.popFrom(base));
            }
        }
    }
}
