package dev.allot.match.contention;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Hashes;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.rules.Amounts;
import dev.allot.match.search.VertexSearch;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.FeedCount;
import dev.allot.match.state.FeedLoads;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The full search, for when the policy's first choices are a dead end and counts prove nothing.
 *
 * <p>It works off an agenda of goals, making one choice at a time: a vertex for an entry, or a home for a slot
 * instance. A goal takes its options in order and never returns to one it passed over, and every state that fails is
 * remembered by its {@link StateHash}, so neither the order of choices nor symmetry multiplies the work. Shares of
 * pools are settled last, innermost scope first, where taking whatever is left cannot go wrong. All ranges that
 * matter are pinned by the caller.
 */
final class Backtracker {
    /** Hashing a position costs about this much less than a choice. */
    private static final int POSITIONS_PER_STEP = 8;

    private final VertexSearch vertices;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final ScoreOrders orders;
    private final Set<Long> deadEnds;
    private final Topology topology;
    private final List<Choice> trail = new ArrayList<>();

    /** Null unless the picks draw from other subsystems. */
    private @Nullable FeedLoads loads;

    private @Nullable FeedCount flow;

    private long[] drawnByAll = {};
    private @Nullable StateHash hash;

    Backtracker(
            VertexSearch vertices,
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget,
            ScoreOrders orders,
            Set<Long> deadEnds) {
        this.vertices = vertices;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        this.orders = orders;
        this.deadEnds = deadEnds;
        topology = availability.topology();
    }

    /**
     * What is still missing for an entry, and the goals after it.
     *
     * @param missing instances for a slot, else worth
     * @param options the positions to choose from; null until the goal is first reached
     * @param from the first option not yet passed over
     * @param parent the choice whose pick gets this goal's picks as parts
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared; the goals of one entry share the array.
    private record Goal(
            Need need,
            int scope,
            long missing,
            int @Nullable [] options,
            int from,
            @Nullable Choice parent,
            @Nullable Goal next) {}

    /** One goal on the trail, with the option that is being tried for it. */
    private static final class Choice {
        private final Goal goal;
        private final long state;
        private final int[] options;
        private final List<Pick> parts = new ArrayList<>();
        private int tried;
        private @Nullable Pick pick;
        private boolean postponed;
        private @Nullable Goal rest;
        private long fact;

        // Where the draws stood before the pick, a hash of its own, and what flows on to its parts.
        private int mark;
        private long drawFact;
        private long[] onward = {};

        Choice(Goal goal, long state, int[] options) {
            this.goal = goal;
            this.state = state;
            this.options = options;
            tried = goal.from() - 1;
        }
    }

    /** Makes each pick draw as it is made, given what the outermost list draws. The draws of a success stay. */
    Backtracker drawing(FeedCount count, long[] ofList) {
        flow = count;
        loads = count.loads();
        drawnByAll = ofList;
        return this;
    }

    /** Without {@code states} it remembers no dead end, and saves hashing the subtree. */
    boolean fill(Need[] needs, int top, @Nullable VertexStates states) {
        if (states != null && !budget.spend((topology.end(top) - top) / POSITIONS_PER_STEP)) {
            return false;
        }
        hash = states == null ? null : new StateHash(states, top);
        long pinned = pinnedCounts(needs);
        Goal goal = goals(needs, top, null, null);
        while (goal != null || !finish()) {
            if (goal != null) {
                long state = hash == null ? 0 : stateOf(goal, hash, pinned);
                if (hash == null || !deadEnds.contains(state)) {
                    trail.add(new Choice(goal, state, goal.options() != null ? goal.options() : options(goal)));
                }
            }
            Choice choice = advance();
            if (choice == null) {
                return false;
            }
            goal = choice.rest;
        }
        return true;
    }

    /** Moves the latest choice that has options left to its next one; null when none has. */
    private @Nullable Choice advance() {
        while (!trail.isEmpty()) {
            Choice choice = trail.get(trail.size() - 1);
            long smaller = smallerShare(choice);
            undo(choice);
            if (smaller > 0 && budget.spend(1) && tryOption(choice, choice.tried, smaller)) {
                return choice;
            }
            while (hasOptionsLeft(choice) && budget.spend(1)) {
                if (tryOption(choice, ++choice.tried, Amounts.UNLIMITED)) {
                    return choice;
                }
            }
            if (hash != null && !budget.isSpent()) {
                deadEnds.add(choice.state);
            }
            trail.remove(trail.size() - 1);
        }
        return null;
    }

    /** A share that is not postponed may have to leave part of its pool to a later entry; returns 0 if it need not. */
    private static long smallerShare(Choice choice) {
        Pick pick = choice.pick;
        if (pick == null || pick.use() != Use.AMOUNT || choice.tried + 1 == choice.options.length) {
            return 0;
        }
        VertexNeed entry = (VertexNeed) pick.need();
        for (Goal later = choice.goal.next(); later != null; later = later.next()) {
            if (later.need().footprint.get(entry.type) && !entry.rivals().contains(later.need())) {
                return pick.amount() - 1;
            }
        }
        return 0;
    }

    private boolean hasOptionsLeft(Choice choice) {
        VertexNeed entry = choice.goal.need().asVertices();
        long left = choice.options.length - choice.tried - 1L;
        boolean oneEach = entry != null && !entry.facts.isSometimesPool();
        return left >= (entry != null && oneEach ? choice.goal.missing() / entry.unitWorth : 1);
    }

    private boolean tryOption(Choice choice, int option, long largestShare) {
        Goal goal = choice.goal;
        VertexNeed entry = goal.need().asVertices();
        if (entry == null) {
            return tryHome(choice, (SlotNeed) goal.need(), option);
        }
        if (isPostponed(entry)) {
            return postpone(choice, entry);
        }
        int position = choice.options[option];
        Pick pick = vertices.canUse(entry, position, goal.scope()) ? claim(entry, position) : null;
        if (pick == null) {
            return false;
        }
        if (!draw(choice, pick)) {
            stack.unclaim(pick);
            return false;
        }
        pick.limitAmount(largestShare);
        long missing = goal.missing() - pick.takeNoMore(goal.missing());
        Goal rest = remainder(choice, missing, option + 1);
        choice.pick = pick;
        choice.rest = isSealed(entry, position) ? rest : goals(entry.with.needs, position, choice, rest);
        long kind = Hashes.mix(pick.use().name().hashCode(), entry.passesHolds() ? 1 : 0);
        choice.fact = Hashes.mix(Hashes.mix(kind, pick.amount()), pick.use() == Use.AMOUNT ? entry.index : -1);
        note(position, choice.fact);
        return true;
    }

    /** Returns whether any way to fill the entry's vertex will do. */
    private boolean isSealed(VertexNeed entry, int position) {
        return entry.sealed()
                && (loads == null
                        || (topology.isWithinNode(position) && !loads.draws().dependsOnForms()));
    }

    /** Returns false, having drawn nothing, if a feed is short. */
    private boolean draw(Choice choice, Pick pick) {
        if (loads == null) {
            return true;
        }
        Goal goal = choice.goal;
        long[] inflow = loads.draws()
                .share(
                        goal.parent() == null ? drawnByAll : goal.parent().onward,
                        goal.need(),
                        counts.least(goal.need()));
        if (!pick.isSlot() && goal.need() instanceof SlotNeed slot) {
            inflow = loads.draws().plus(inflow, slot.forms[0].members());
        }
        choice.mark = loads.mark();
        long[] onward = loads.draw(pick, inflow, 1);
        if (onward == null
                || (!topology.isWithinNode(pick.position())
                        && requireNonNull(flow).rulesOut(pick.list(), onward, pick.position(), true))) {
            loads.rollBack(choice.mark);
            return false;
        }
        choice.onward = onward;
        choice.drawFact =
                loads.mark() == choice.mark ? 0 : Hashes.mix(pick.need().index, System.identityHashCode(pick.entry()));
        note(pick.position(), choice.drawFact);
        return true;
    }

    private @Nullable Pick claim(VertexNeed entry, int position) {
        if (!isSealed(entry, position)) {
            return vertices.claim(entry, position);
        }
        int base = stack.size();
        return vertices.attempt(entry, position) ? stack.popFrom(base)[0] : null;
    }

    /** Options come in runs, one for each form, so the form is the option's number modulo theirs. */
    private boolean tryHome(Choice choice, SlotNeed slot, int option) {
        int home = choice.options[option];
        SlotNeed.Form form = slot.forms[option % slot.forms.length];
        if (!availability.isHome(slot, form, home, true) || !availability.canReach(slot, home, choice.goal.scope())) {
            return false;
        }
        Pick pick = new Pick(slot, form, home);
        if (!draw(choice, pick)) {
            return false;
        }
        choice.pick = pick;
        choice.rest = goals(form.members().needs, home, choice, remainder(choice, choice.goal.missing() - 1, option));
        return true;
    }

    private boolean postpone(Choice choice, VertexNeed entry) {
        int base = stack.size();
        if (!vertices.take(entry, choice.goal.scope())) {
            return false;
        }
        stack.dropFrom(base);
        choice.postponed = true;
        choice.rest = choice.goal.next();
        choice.fact = Hashes.mix(-choice.goal.missing(), entry.index);
        note(choice.goal.scope(), choice.fact);
        pinScope(choice, 1);
        return true;
    }

    private void note(int position, long fact) {
        if (hash != null) {
            hash.add(position, fact);
        }
    }

    /** A postponed share must keep later picks from taking its scope exclusively. */
    private void pinScope(Choice choice, int sign) {
        if (!choice.goal.need().passesHolds()) {
            availability.claims().pin(choice.goal.scope(), sign);
        }
    }

    private void undo(Choice choice) {
        Pick pick = choice.pick;
        if (choice.postponed) {
            note(choice.goal.scope(), -choice.fact);
            pinScope(choice, -1);
        } else if (pick != null && !pick.isSlot()) {
            note(pick.position(), -choice.fact);
            stack.unclaim(pick);
        }
        if (pick != null && loads != null) {
            loads.rollBack(choice.mark);
            note(pick.position(), -choice.drawFact);
        }
        choice.pick = null;
        choice.postponed = false;
    }

    /** Settles the postponed shares and, if they fit, pushes the picks on the trail as a tree. */
    private boolean finish() {
        int base = stack.size();
        List<Choice> postponed = trail.stream()
                .filter(choice -> choice.postponed)
                .sorted(Comparator.comparingInt(choice -> -choice.goal.scope()))
                .toList();
        int[] starts = new int[postponed.size()];
        for (int i = 0; i < starts.length; i++) {
            Goal goal = postponed.get(i).goal;
            starts[i] = stack.size();
            if (!budget.spend(1) || !vertices.take((VertexNeed) goal.need(), goal.scope())) {
                stack.dropFrom(base);
                return false;
            }
        }
        List<Pick> outermost = new ArrayList<>();
        for (int i = starts.length - 1; i >= 0; i--) {
            pinScope(postponed.get(i), -1);
            siblingsOf(postponed.get(i), outermost).addAll(List.of(stack.popFrom(starts[i])));
        }
        for (int i = trail.size() - 1; i >= 0; i--) {
            Choice choice = trail.get(i);
            if (choice.pick != null) {
                siblingsOf(choice, outermost).add(assemble(choice, choice.pick));
            }
        }
        for (int i = outermost.size() - 1; i >= 0; i--) {
            stack.push(outermost.get(i));
        }
        return true;
    }

    private Pick assemble(Choice choice, Pick pick) {
        if (!choice.parts.isEmpty()) {
            pick.setChildren(choice.parts.toArray(Pick.NO_PARTS));
        }
        return !pick.isSlot() && choice.goal.need() instanceof SlotNeed slot ? pick.asInstanceOf(slot, topology) : pick;
    }

    private static List<Pick> siblingsOf(Choice choice, List<Pick> outermost) {
        Choice parent = choice.goal.parent();
        return parent == null ? outermost : parent.parts;
    }

    private @Nullable Goal remainder(Choice choice, long missing, int from) {
        Goal goal = choice.goal;
        return missing <= 0
                ? goal.next()
                : new Goal(goal.need(), goal.scope(), missing, choice.options, from, goal.parent(), goal.next());
    }

    private @Nullable Goal goals(Need[] needs, int scope, @Nullable Choice parent, @Nullable Goal after) {
        Goal goal = after;
        for (int i = needs.length - 1; i >= 0; i--) {
            VertexNeed entry = needs[i].asVertices();
            long missing = Amounts.times(counts.least(needs[i]), entry == null ? 1 : entry.unitWorth);
            goal = new Goal(needs[i], scope, missing, null, 0, parent, goal);
        }
        return goal;
    }

    private int[] options(Goal goal) {
        VertexNeed entry = goal.need().asVertices();
        List<Integer> options = new ArrayList<>();
        long visitsBefore = budget.visits();
        if (entry == null) {
            addHomes((SlotNeed) goal.need(), goal.scope(), options);
        } else if (isPostponed(entry)) {
            options.add(goal.scope());
        } else {
            for (int position : orders.of(goal.scope(), entry.type)) {
                Pick pick = vertices.canUse(entry, position, goal.scope()) ? claim(entry, position) : null;
                if (pick != null) {
                    stack.unclaim(pick);
                    options.add(position);
                }
            }
        }
        budget.spend((options.size() + budget.visits() - visitsBefore) / POSITIONS_PER_STEP);
        return options.stream().mapToInt(Integer::intValue).toArray();
    }

    private void addHomes(SlotNeed slot, int position, List<Integer> homes) {
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            if (availability.canEnter(slot, child)) {
                addHomes(slot, child, homes);
            }
        }
        for (int form = 0; form < slot.forms.length; form++) {
            homes.add(position);
        }
    }

    private static boolean isPostponed(VertexNeed entry) {
        return entry.facts.isAlwaysPool()
                && entry.use(true) == Use.AMOUNT
                && entry.with.needs.length == 0
                && entry.rivals().isEmpty()
                && entry.ids == null
                && !entry.overlapping();
    }

    private long stateOf(Goal first, StateHash states, long pinned) {
        long state = pinned;
        for (Goal goal = first; goal != null; goal = goal.next()) {
            state = Hashes.mix(Hashes.mix(state, goal.need().index), goal.missing());
            state = Hashes.mix(state, states.seenFrom(goal.scope()));
        }
        return state;
    }

    /** Hashes the counts in force beneath the outermost entries, whose own are in their goals. */
    private long pinnedCounts(Need[] needs) {
        long hash = 0;
        for (Need need : needs) {
            for (Group group : need.groups()) {
                for (Need inner : group.needs) {
                    hash = Hashes.mix(hash, counts.least(inner));
                }
                hash = Hashes.mix(hash, pinnedCounts(group.needs));
            }
        }
        return hash;
    }
}
