package dev.allot.match.when;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Plan;
import dev.allot.calendar.Sheet;
import dev.allot.match.need.NodeFilter;
import org.jspecify.annotations.Nullable;

/**
 * The runs of nodes that a sweep has yet to look at, in the order in which they may begin to give.
 *
 * <p>The idea: on a busy machine most nodes are closed by a {@link Plan} soon after they open. One of those is put aside by a bit,
 * with no sheet read, until a closure on it ends that may leave it open for long enough. The invariant: no node gives before it is handed over.
 */
final class Entrants {
    /** Hears of a half-open range of nodes. */
    interface Sweep {
        void enter(int first, int end);
    }

    private final Openings.Order order;
    private final NodeFilter allowed;
    private final long duration;
    private final @Nullable Plan plan;
    private final Sweep sweep;
    private int entered;
    private long @Nullable [] aside;
    private long firstReopening = Sheet.NEVER;

    Entrants(Openings.Order order, NodeFilter allowed, long duration, @Nullable Plan plan, Sweep sweep) {
        this.order = order;
        this.allowed = allowed;
        this.duration = duration;
        this.plan = plan;
        this.sweep = sweep;
    }

    /** Returns a time before which none is left to enter. */
    long next() {
        return Math.min(firstReopening, order.time(entered));
    }

    /** Hands over the next that are due by a time, if {@link #next} says that there may be any. */
    void enterNext(long time) {
        if (firstReopening <= time) {
            firstReopening = requireNonNull(plan)
                    .reopen(requireNonNull(aside), firstReopening, time, duration, node -> sweep.enter(node, node + 1));
            return;
        }
        if (!passesOver(time)) {
            sweep.enter(order.first(entered), order.end(entered));
        }
        entered++;
    }

    /** Passes over those that are next and could not give when due, from a time on and before another. */
    void skip(long time, long before) {
        for (long due = order.time(entered);
                due < before && due < firstReopening && passesOver(Math.max(time, due));
                due = order.time(entered)) {
            entered++;
        }
    }

    private boolean passesOver(long time) {
        int node = order.first(entered);
        if (plan == null || order.end(entered) > node + 1) {
            return false;
        }
        if (!allowed.allowsNumber(node)) {
            return true;
        }
        long reopening = plan.notOpenBefore(node, time, duration);
        if (reopening == time) {
            return false;
        }
        aside = aside != null ? aside : Bits.none(plan.calendar().runs().count());
        aside[node >>> 6] |= 1L << node;
        firstReopening = Math.min(firstReopening, reopening);
        return true;
    }
}
