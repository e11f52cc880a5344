package dev.allot.match.contention;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.search.Arbiter;
import dev.allot.match.search.Granter;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Shares out the subtrees of a scope, such as chassis, among competing entries at and above node level.
 *
 * <p>The idea: the children's {@link SubtreeMixes} add up to a {@link Frontier}. If the counts are beyond it the
 * request is impossible, at no cost to the budget. Otherwise the sums are traced back to a mix for each child, which
 * the search then has to find in that child alone. If that fails nothing is proved.
 */
final class Apportionment {
    private static final long MAX_CELLS_KEPT = 1 << 24;

    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final SubtreeMixes subtrees;
    private final Topology topology;
    private final Need[] needs;
    private final int scope;
    private final Level level;
    private final List<Step> steps = new ArrayList<>();
    private final Untangler.Result counted;

    /** One child, and what the children before it give. */
    private record Step(int child, List<long[]> mixes, Frontier before) {}

    static boolean appliesTo(int scope, Availability availability) {
        return availability.machine().calendar.countsNodes()
                && availability.topology().isTree()
                && availability.topology().hasNodeBeneath(scope);
    }

    Apportionment(
            Availability availability, PickStack stack, Counts counts, ScoreOrders orders, Need[] needs, int outer) {
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.needs = needs;
        topology = availability.topology();
        subtrees = new SubtreeMixes(availability, counts, orders);
        scope = outer == Topology.TOP && mayStartAtRoot() ? Topology.ROOT : outer;
        level = new Level(counts, scope);
        for (Need need : needs) {
            level.add(need, counts.least(need));
        }
        counted = level.needs.isEmpty() ? Untangler.Result.UNDECIDED : count();
    }

    private boolean mayStartAtRoot() {
        boolean may = topology.hasNodeBeneath(Topology.ROOT);
        for (Need need : needs) {
            may &= !need.footprint.get(topology.type(Topology.ROOT)) && availability.canPass(need, Topology.ROOT);
        }
        return may;
    }

    boolean rulesOut() {
        return counted == Untangler.Result.IMPOSSIBLE;
    }

    /** Returns whether counts have found a mix for each child. */
    boolean hasPlan() {
        return counted == Untangler.Result.GRANTED;
    }

    private Untangler.Result count() {
        long[] wanted = level.wanted();
        if (!subtrees.affords(wanted, 1)) {
            return Untangler.Result.UNDECIDED;
        }
        Frontier frontier = new Frontier(wanted);
        boolean traceable = true;
        for (int child : childrenBestFirst()) {
            List<long[]> mixes = subtrees.at(child, level.needs, wanted);
            if (!subtrees.affords(wanted, mixes.size())) {
                return Untangler.Result.UNDECIDED;
            }
            if (!mixes.isEmpty()) {
                traceable &= steps.size() * Frontier.cells(wanted) < MAX_CELLS_KEPT;
                if (traceable) {
                    steps.add(new Step(child, mixes, frontier));
                }
                frontier = frontier.plus(mixes);
            }
            if (frontier.gives(wanted)) {
                return traceable ? Untangler.Result.GRANTED : Untangler.Result.UNDECIDED;
            }
        }
        return Untangler.Result.IMPOSSIBLE;
    }

    private List<Integer> childrenBestFirst() {
        List<Integer> children = new ArrayList<>();
        for (int child = scope + 1; child < topology.end(scope); child = topology.end(child)) {
            children.add(child);
        }
        children.sort(Comparator.comparingLong(availability.machine()::score));
        return children;
    }

    /** Grants the entries by the plan, keeping the contract of {@link Granter} but for proving nothing. */
    boolean fill(Granter granter, Arbiter arbiter, MixPlacer placer) {
        int base = stack.size();
        if (placeByPlan(placer) && assemble(granter, arbiter, base)) {
            return true;
        }
        stack.dropFrom(base);
        return false;
    }

    private boolean placeByPlan(MixPlacer placer) {
        Need[] counting = level.needs.toArray(new Need[0]);
        if (Arrays.stream(counting).anyMatch(Apportionment::dependsOnItsScope)) {
            return false;
        }
        long[] missing = level.wanted();
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            if (step.before().gives(missing)) {
                continue;
            }
            long[] mix = step.mixes().stream()
                    .filter(candidate -> step.before().gives(less(missing, candidate)))
                    .findFirst()
                    .orElseThrow();
            long[] rest = less(missing, mix);
            if (!placer.place(counting, scope, step.child(), less(missing, rest))) {
                return false;
            }
            System.arraycopy(rest, 0, missing, 0, rest.length);
        }
        return true;
    }

    /** With exact levels, an entry would find other vertices from a child than from the scope. */
    private static boolean dependsOnItsScope(Need need) {
        VertexNeed entry = need.asVertices();
        return entry != null && entry.direct();
    }

    private static long[] less(long[] mix, long[] taken) {
        long[] rest = new long[mix.length];
        Arrays.setAll(rest, entry -> Math.max(0, mix[entry] - taken[entry]));
        return rest;
    }

    /** Deals the members of the slots that are at home in the scope into instances, and grants what was not counted. */
    private boolean assemble(Granter granter, Arbiter arbiter, int base) {
        Map<Need, Queue<Pick>> placed = new HashMap<>();
        for (Pick pick : stack.popFrom(base)) {
            placed.computeIfAbsent(pick.need(), unused -> new ArrayDeque<>()).add(pick);
        }
        List<Need> rest = new ArrayList<>();
        boolean dealt = true;
        for (Need need : needs) {
            if (Level.isCounted(need)) {
                dealt = dealt && deal(need, placed, granter);
            } else {
                rest.add(need);
            }
        }
        placed.values().forEach(left -> left.forEach(stack::unclaim));
        return dealt && (rest.isEmpty() || arbiter.fill(rest.toArray(new Need[0]), scope));
    }

    private boolean deal(Need need, Map<Need, Queue<Pick>> placed, Granter granter) {
        if (!Level.isCounted(need)) {
            return granter.take(need, scope);
        }
        for (long made = 0; made < counts.least(need); made++) {
            if (!level.isAtHome(need)) {
                stack.push(requireNonNull(placed.get(need)).remove());
                continue;
            }
            SlotNeed slot = (SlotNeed) need;
            int first = stack.size();
            for (Need member : slot.members()) {
                if (!slot.forms[0].homes().isHome(scope, true) || !deal(member, placed, granter)) {
                    return false;
                }
            }
            stack.push(new Pick(slot, slot.forms[0], scope, stack.popFrom(first)));
        }
        return true;
    }
}
