package dev.allot.match.search;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.order.ClosedChildren;
import dev.allot.match.order.Siblings;
import dev.allot.match.order.Steering;
import dev.allot.match.order.ZoneRanking;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;
import dev.allot.match.state.PickStack;
import org.jspecify.annotations.Nullable;

/** Walks a subtree for a slot's homes, has {@link HomeFiller} fill them, and keeps the best instances. */
final class SlotOffers {
    private final HomeFiller filler;
    private final Availability availability;
    private final PickStack stack;
    private final @Nullable Steering steering;
    private final Topology topology;

    SlotOffers(HomeFiller filler, Availability availability, PickStack stack, @Nullable Steering steering) {
        this.filler = filler;
        this.availability = availability;
        this.stack = stack;
        this.steering = steering;
        topology = availability.topology();
    }

    /** Returns what each zone beneath a scope offers, for a ranking. */
    ZoneRanking.Source byZone(SlotNeed need, int scope) {
        return (zone, limit) -> {
            if (availability.hasRoom(zone, need.beneath()) && availability.canReach(need, zone, scope)) {
                offer(need, zone, limit, false, null);
            }
        };
    }

    /**
     * Pushes the best {@code limit} instances whose homes are {@code position} or lie beneath it, best first. Tighter
     * homes go before wider ones whatever their scores; with exact levels, outer homes go before inner ones.
     */
    void offer(SlotNeed need, int position, long limit, boolean widened, @Nullable ClosedChildren closed) {
        int base = stack.size();
        boolean outerFirst = need.forms[0].homes().isExact();
        if (outerFirst) {
            filler.fill(need, position, limit, widened);
        } else {
            offerChildren(need, position, limit, widened, closed);
        }
        int second = stack.size();
        if (second - base < limit) {
            if (outerFirst) {
                offerChildren(need, position, limit - (second - base), widened, closed);
            } else {
                filler.fill(need, position, limit - (second - base), widened);
            }
            rankBehind(base, second);
        }
        stack.keepBest(base, limit);
    }

    private void rankBehind(int base, int second) {
        long worst = Long.MIN_VALUE;
        for (int i = base; i < second && second < stack.size(); i++) {
            worst = Math.max(worst, stack.get(i).score());
        }
        for (int i = second; i < stack.size(); i++) {
            stack.get(i).rankNoBetterThan(worst);
        }
    }

    private void offerChildren(
            SlotNeed need, int parent, long limit, boolean widened, @Nullable ClosedChildren closed) {
        if (!topology.hasGrandchildren(parent)) {
            return;
        }
        int base = stack.size();

        if (steering == null) {
            long enough = availability.anyFitWillDo() ? limit : Amounts.UNLIMITED;
            int end = topology.end(parent);
            for (int child = parent + 1; child < end && stack.size() - base < enough; child = topology.end(child)) {
                if (availability.canEnter(need, child)) {
                    offer(need, child, limit, widened, null);
                }
            }
            return;
        }
        Siblings family = steering.childrenOf(parent);
        for (long cursor = 0; stack.size() - base < limit; cursor++) {
            cursor = family.next(cursor, closed == null ? null : closed.bitsFor(family));
            if (cursor == Siblings.DONE) {
                return;
            }
            int child = family.child(cursor);
            int before = stack.size();
            if (availability.canEnter(need, child)) {
                offer(need, child, limit, widened, closed);
            }
            if (closed != null
                    && stack.size() == before
                    && (availability.failuresLast(need) || availability.isSpentNow(need, child))) {
                closed.close(family, cursor);
            }
        }
    }
}
