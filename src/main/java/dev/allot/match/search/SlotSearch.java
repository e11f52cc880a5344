package dev.allot.match.search;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.Orders;
import dev.allot.match.order.Steering;
import dev.allot.match.place.LoadAwareOrder;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Chooses the instances of a slot: the policy's best of what the homes offer or, if those are too few, a packing. */
public final class SlotSearch {
    private final SlotOffers offers;
    private final Supplier<SlotOffers> presentOffers;
    private final VertexSearch vertices;
    private final Arbiter arbiter;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final Orders orders;
    private final Topology topology;

    SlotSearch(
            SlotOffers offers,
            Supplier<SlotOffers> presentOffers,
            VertexSearch vertices,
            Arbiter arbiter,
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget,
            Orders orders) {
        this.offers = offers;
        this.presentOffers = presentOffers;
        this.vertices = vertices;
        this.arbiter = arbiter;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        this.orders = orders;
        topology = availability.topology();
    }

    SlotOffers offers() {
        return offers;
    }

    boolean take(SlotNeed need, int scope) {
        if (need.memberRanges().isEmpty()) {
            return takeInstances(need, scope);
        }
        List<Need> ranges = new ArrayList<>();
        need.collectRanges(Need.Descent.SLOTS, ranges);
        return new Ranges(stack, counts, topology.totals())
                .maximise(counts.unpinned(ranges), scope, () -> takeInstances(need, scope));
    }

    private boolean takeInstances(SlotNeed need, int scope) {
        int base = stack.size();
        long limit = counts.most(need);
        placeByPolicy(need, scope, limit);
        if (need.tangled() && stack.size() - base < limit) {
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
        long granted = counts.settle(need, stack.size() - base);
        stack.keepFirst(base, granted);
        return granted > 0;
    }

    /** Pushes up to {@code limit} instances made of the policy's first choices, best first. */
    public void placeByPolicy(SlotNeed need, int scope, long limit) {
        int base = stack.size();
        VertexNeed sole = need.asVertices();
        if (sole != null) {
            vertices.gather(sole, scope, sole.unitWorth, limit);
            stack.keepFirst(base, limit);
            for (int i = base; i < stack.size(); i++) {
                stack.set(i, stack.get(i).asInstanceOf(need, topology));
            }
            return;
        }
        LoadAwareOrder loadAware = orders.loadAware(need, scope, availability);
        if (loadAware != null) {
            placeByLoad(need, scope, limit, loadAware);
            return;
        }
        Steering steering = orders.steering();
        boolean memorable = need.memberRanges().isEmpty() && availability.suitsMemos(scope);
        if (orders.ranksByRuns(scope) && !availability.anyFitWillDo()) {
            offers.offer(need, scope, Amounts.UNLIMITED, false, null);
            stack.sortByRunsFrom(base);
            stack.keepFirst(base, limit);
        } else if (memorable && steering == null && need.undisturbed() && need.fillsInOrder()) {
            orders.zoneRanking(need, scope, availability.end())
                    .place(
                            limit,
                            offers.byZone(need, scope),
                            presentOffers.get().byZone(need, scope),
                            availability.filter().allowsAll(),
                            stack,
                            budget);
        } else {
            offers.offer(
                    need,
                    scope,
                    limit,
                    false,
                    memorable && steering != null ? orders.closedChildren(need, scope, steering) : null);
        }
        if (stack.size() - base < limit && need.widensAcrossZones()) {
            offers.offer(need, scope, limit - (stack.size() - base), true, null);
        }
    }

    /** Whatever the policy's order has left out is tried last, so that it never decides whether the slot fits. */
    private void placeByLoad(SlotNeed need, int scope, long limit, LoadAwareOrder loadAware) {
        int base = stack.size();
        if (!need.isZone(scope)) {
            loadAware.place(need, scope, availability, limit, (zone, count) -> offer(need, scope, zone, count, false));
        }
        offer(need, scope, scope, limit - (stack.size() - base), false);
        if (stack.size() - base < limit && need.widensAcrossZones()) {
            loadAware.placeAcrossZones(
                    need,
                    scope,
                    availability,
                    limit - (stack.size() - base),
                    (home, count) -> offer(need, scope, home, count, true));
            offer(need, scope, scope, limit - (stack.size() - base), true);
        }
    }

    private long offer(SlotNeed need, int scope, int position, long limit, boolean widened) {
        int base = stack.size();
        if (limit > 0 && availability.canReach(need, position, scope)) {
            offers.offer(need, position, limit, widened, null);
        }
        return (long) stack.size() - base;
    }

    /** Pushes as many instances as the zones can give, up to {@code limit}. Each zone is packed alone. */
    private void packZones(SlotNeed need, int position, long limit) {
        int base = stack.size();
        if (need.isZone(position)) {
            pack(need, position, limit);
            return;
        }
        int end = topology.end(position);
        for (int child = position + 1; child < end && stack.size() - base < limit; child = topology.end(child)) {
            if (availability.canEnter(need, child)) {
                packZones(need, child, limit - (stack.size() - base));
            }
        }
    }

    private void pack(SlotNeed need, int zone, long limit) {
        int base = stack.size();
        offers.offer(need, zone, limit, true, null);
        improve(need, zone, base, 1, limit);
    }

    /** Adds instances of what the zones have left over, and only if that is too few searches the whole scope. */
    private void packAcrossZones(SlotNeed need, int scope, int base, long limit) {
        if (stack.size() - base < limit) {
            offers.offer(need, scope, limit - (stack.size() - base), true, null);
            improve(need, scope, base, counts.least(need), limit);
        }
    }

    /** Replaces the instances from {@code base} up by as many more as a full search finds, if at least {@code least}. */
    private void improve(SlotNeed need, int zone, int base, long least, long limit) {
        Pick[] best = stack.setAside(base);
        long most = Math.min(limit, need.ceiling(topology.totals(), zone));
        long pinnedBefore = counts.pin(need, 0);
        for (long count = Math.max(least, best.length + 1L); count <= most; count++) {
            counts.pin(need, count);
            if (!arbiter.exhaustively(new Need[] {need}, zone)) {
                break;
            }
            best = stack.setAside(base);
        }
        counts.pin(need, pinnedBefore);
        stack.restore(best);
    }
}
