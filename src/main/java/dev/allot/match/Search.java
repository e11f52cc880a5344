package dev.allot.match;

import dev.allot.graph.index.Topology;
import dev.allot.jobspec.constraint.Constraint;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The depth-first search for one request in one window, and the state that its parts share.
 *
 * <p>Every {@code fill} and {@code take} keeps one contract: it pushes its picks and returns true, or it leaves the
 * stack as it was and returns false. False means that nothing fits beside what is already claimed, unless the budget
 * has run out. Entries that cannot compete take the policy's first choices and never look back; only a contested knot
 * whose first choices fail goes to the {@link Untangler}.
 */
final class Search {
    final Machine machine;
    final Topology topology;
    final Claims claims;
    final PickStack stack;
    final Availability availability;
    final VertexSearch vertices;
    final SlotSearch slots;
    final Ranges ranges;
    final @Nullable Steering steering;
    final NodeFilter anyNode;

    /** The states, as the {@link Backtracker} hashes them, from which the current request cannot be completed. */
    Set<Long> deadEnds = new HashSet<>();

    ScoreOrders orders;
    Memos memos = new Memos();
    private @Nullable Request request;
    private long stepsLeft;
    private boolean gaveUp;

    Search(Machine machine, @Nullable Steering steering) {
        this.machine = machine;
        this.steering = steering;
        topology = machine.topology;
        claims = new Claims(topology);
        stack = new PickStack(claims);
        anyNode = new NodeFilter(machine, Constraint.ALWAYS);
        availability = new Availability(machine, claims, new Availability.Window(0, 1, true, anyNode));
        orders = new ScoreOrders(machine);
        ranges = new Ranges(this);
        vertices = new VertexSearch(this);
        slots = new SlotSearch(this);
    }

    /** Forgets all that depends on scores. */
    void scoresChanged() {
        orders = new ScoreOrders(machine);
        memos = new Memos();
    }

    /** Starts on a request with a full budget. */
    void begin(Request next) {
        request = next;
        claims.begin(next);
        ranges.begin(next);
        stepsLeft = machine.rules.budget();
        gaveUp = false;
        if (!deadEnds.isEmpty()) {
            deadEnds = new HashSet<>();
        }
    }

    /** Returns the picks for the first variant that fits in the window, no longer claimed; or null. */
    Pick @Nullable [] select(Request current, Availability.Window window) {
        availability.look(window);
        for (Group variant : current.variants()) {
            if (fill(variant, Topology.TOP)) {
                return stack.setAside(0);
            }
        }
        return null;
    }

    /** Grants every entry of a list beneath {@code scope}. */
    boolean fill(Group group, int scope) {
        if (!availability.hasRoom(scope, group.demand)) {
            return false;
        }
        int base = stack.size();
        for (Group.Knot knot : group.knots) {
            if (!fill(knot, scope)) {
                stack.dropFrom(base);
                return false;
            }
        }
        return true;
    }

    boolean fill(Group.Knot knot, int scope) {
        return knot.contested() ? new Untangler(this, knot.needs(), scope).fill() : take(knot.needs()[0], scope);
    }

    /** Grants one entry beneath {@code scope}, at the largest allowed count that fits. */
    boolean take(Need need, int scope) {
        return need instanceof VertexNeed entry ? vertices.take(entry, scope) : slots.take((SlotNeed) need, scope);
    }

    /** Returns whether only the existence of a fit matters, so that any order will do. */
    boolean anyFitWillDo() {
        return availability.window().idle();
    }

    boolean ranksByRuns(int scope) {
        return scope == Topology.TOP && machine.rules.policy().ranksByRuns() && !anyFitWillDo();
    }

    /** Returns whether the entry's search beneath this scope may consult and keep a memo. */
    boolean remembers(int scope) {
        return Memos.serves(scope) && availability.startsNow();
    }

    /** Returns whether a failure of the entry now will stand until something is freed. */
    boolean failuresLast(Need need) {
        return need.undisturbed && !gaveUp && availability.judgesThePresentOnly();
    }

    @Nullable
    ClosedChildren closedChildren(Need need, int scope, Steering order) {
        if (!remembers(scope)) {
            return null;
        }
        return memos.find(need, scope) instanceof ClosedChildren known
                ? known
                : memos.keep(need, scope, new ClosedChildren(topology, machine.calendar.changes(), order));
    }

    boolean selectsByIds(int type) {
        return request != null && request.typesWithIds().get(type);
    }

    /** Pays for backtracking; false once the budget has run out or the thread is interrupted. */
    boolean spend(long steps) {
        stepsLeft -= steps;
        gaveUp |= stepsLeft < 0 || Thread.currentThread().isInterrupted();
        return !gaveUp;
    }

    boolean gaveUp() {
        return gaveUp;
    }
}
