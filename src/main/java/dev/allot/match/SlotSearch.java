package dev.allot.match;

import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the instances of a slot: it finds the homes, has {@link HomeFiller} fill them, and keeps the best. */
final class SlotSearch {
    private final Search search;
    private final Topology topology;
    private final PickStack stack;
    private final Availability availability;
    private final HomeFiller filler;

    SlotSearch(Search search) {
        this.search = search;
        topology = search.topology;
        stack = search.stack;
        availability = search.availability;
        filler = new HomeFiller(search);
    }

    boolean take(SlotNeed need, int scope) {
        if (need.memberRanges.isEmpty()) {
            return takeInstances(need, scope);
        }
        List<Need> ranges = new ArrayList<>();
        need.collectRanges(Need.Descent.SLOTS, ranges);
        return search.ranges.maximise(search.ranges.unpinned(ranges), scope, () -> takeInstances(need, scope));
    }

    private boolean takeInstances(SlotNeed need, int scope) {
        int base = stack.size();
        long limit = search.ranges.most(need);
        placeByPolicy(need, scope, limit);
        if (need.tangled && stack.size() - base < limit) {
            Pick[] preferred = stack.setAside(base);
            packZones(need, scope, limit);
            if (need.widensAcrossZones()) {
                packAcrossZones(need, scope, base, limit);
            }
            if (stack.size() - base <= preferred.length) {
                stack.dropFrom(base);
                stack.restore(preferred);
            }
        }
        long granted = search.ranges.settle(need, stack.size() - base);
        stack.keepFirst(base, granted);
        return granted > 0;
    }

    /** Pushes up to {@code limit} instances made of the policy's first choices, best first. */
    void placeByPolicy(SlotNeed need, int scope, long limit) {
        int base = stack.size();
        VertexNeed sole = need.soleMember;
        if (sole != null) {
            search.vertices.gather(sole, scope, sole.unitWorth, limit);
            stack.keepFirst(base, limit);
            for (int i = base; i < stack.size(); i++) {
                stack.set(i, instanceOf(need, stack.get(i)));
            }
            return;
        }
        Steering steering = search.steering;
        boolean memorable = need.memberRanges.isEmpty() && search.remembers(scope);
        if (search.ranksByRuns(scope)) {
            offer(need, scope, Amounts.UNLIMITED, false, null);
            stack.sortByRunsFrom(base);
            stack.keepFirst(base, limit);
        } else if (memorable && steering == null && need.undisturbed && !need.tangled) {
            ZoneRanking.of(search, need, scope).place(need, limit);
        } else {
            offer(
                    need,
                    scope,
                    limit,
                    false,
                    memorable && steering != null ? search.closedChildren(need, scope, steering) : null);
        }
        if (stack.size() - base < limit && need.widensAcrossZones()) {
            offer(need, scope, limit - (stack.size() - base), true, null);
        }
    }

    /** Wraps a vertex as an instance of a slot that has no other member. */
    Pick instanceOf(SlotNeed need, Pick member) {
        return new Pick(need, need.forms[0], topology.parent(member.position), member);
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
            worst = Math.max(worst, stack.get(i).score);
        }
        for (int i = second; i < stack.size(); i++) {
            stack.get(i).score = Math.max(worst, stack.get(i).score);
        }
    }

    private void offerChildren(
            SlotNeed need, int parent, long limit, boolean widened, @Nullable ClosedChildren closed) {
        if (!topology.hasGrandchildren(parent)) {
            return;
        }
        int base = stack.size();
        Steering steering = search.steering;
        if (steering == null) {
            long enough = search.anyFitWillDo() ? limit : Amounts.UNLIMITED;
            int end = topology.end(parent);
            for (int child = parent + 1; child < end && stack.size() - base < enough; child = topology.end(child)) {
                if (canEnter(need, child)) {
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
            if (canEnter(need, child)) {
                offer(need, child, limit, widened, closed);
            }
            if (closed != null
                    && stack.size() == before
                    && (search.failuresLast(need) || availability.isSpentNow(need, child))) {
                closed.close(family, cursor);
            }
        }
    }

    boolean canEnter(SlotNeed need, int position) {
        return availability.hasRoom(position, need.beneath)
                && need.isCoveredBy(position)
                && availability.canPass(need, position);
    }

    /** Pushes as many instances as the zones can give, up to {@code limit}. Each zone is packed alone. */
    void packZones(SlotNeed need, int position, long limit) {
        int base = stack.size();
        if (need.isZone(position)) {
            pack(need, position, limit);
            return;
        }
        int end = topology.end(position);
        for (int child = position + 1; child < end && stack.size() - base < limit; child = topology.end(child)) {
            if (canEnter(need, child)) {
                packZones(need, child, limit - (stack.size() - base));
            }
        }
    }

    private void pack(SlotNeed need, int zone, long limit) {
        int base = stack.size();
        offer(need, zone, limit, true, null);
        improve(need, zone, base, 1, limit);
    }

    /** Adds instances of what the zones have left over, and only if that is too few searches the whole scope. */
    private void packAcrossZones(SlotNeed need, int scope, int base, long limit) {
        if (stack.size() - base < limit) {
            offer(need, scope, limit - (stack.size() - base), true, null);
            improve(need, scope, base, search.ranges.least(need), limit);
        }
    }

    /** Replaces the instances from {@code base} up by as many more as a full search finds, if at least {@code least}. */
    private void improve(SlotNeed need, int zone, int base, long least, long limit) {
        Pick[] best = stack.setAside(base);
        long most = Math.min(limit, search.ranges.ceiling(need, zone));
        long pinnedBefore = search.ranges.pin(need, 0);
        for (long count = Math.max(least, best.length + 1L); count <= most; count++) {
            search.ranges.pin(need, count);
            if (!new Untangler(search, new Need[] {need}, zone).exhaustively()) {
                break;
            }
            best = stack.setAside(base);
        }
        search.ranges.pin(need, pinnedBefore);
        stack.restore(best);
    }
}
