package dev.allot.match.search;

import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ClosedChildren;
import dev.allot.match.order.OpenCandidates;
import dev.allot.match.order.Orders;
import dev.allot.match.order.Siblings;
import dev.allot.match.order.Steering;
import dev.allot.match.place.LoadAwareOrder;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import org.jspecify.annotations.Nullable;

/** Chooses vertices for an entry: it visits candidates in the policy's order, and stops when it has enough. */
public final class VertexSearch {
    private final Granter granter;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Orders orders;
    private final MachineState machine;
    private final Topology topology;
    private final LeafSearch leaves;

    VertexSearch(Granter granter, Availability availability, PickStack stack, Counts counts, Orders orders) {
        this.granter = granter;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.orders = orders;
        machine = availability.machine();
        topology = availability.topology();
        leaves = new LeafSearch(availability, stack, counts, orders);
    }

    public boolean take(VertexNeed need, int scope) {
        LeafSearch.Result together = leaves.take(need, scope);
        if (together != LeafSearch.Result.DECLINED) {
            return together == LeafSearch.Result.TAKEN;
        }
        int base = stack.size();
        gather(need, scope, Amounts.times(counts.most(need), need.unitWorth), 1);
        long found = stack.worthFrom(base);
        long wanted = Amounts.times(counts.settle(need, found / need.unitWorth), need.unitWorth);
        int kept = base;
        for (long missing = wanted; missing > 0; kept++) {
            missing -= stack.get(kept).takeNoMore(missing);
        }
        stack.dropFrom(kept);
        return wanted > 0;
    }

    /**
     * Pushes vertices, best first, until they make {@code bundles} bundles that are each worth {@code bundle}, or
     * none is left. It may push more than that.
     */
    public void gather(VertexNeed need, int scope, long bundle, long bundles) {
        if (topology.totals().beneath(scope, need.type) == 0) {
            return;
        }
        int base = stack.size();
        Steering steering = orders.steering();
        LoadAwareOrder loadAware = orders.loadAware(need, scope, availability);
        if (loadAware != null) {
            byLoad(need, scope, new Tally(bundle, bundles), loadAware);
        } else if (orders.ranksByRuns(scope) && !availability.anyFitWillDo()) {
            inScoreOrder(need, scope, new Tally(Amounts.UNLIMITED, 1));
            stack.sortByRunsFrom(base);
        } else if (steering == null) {
            inScoreOrder(need, scope, new Tally(bundle, bundles));
        } else {
            ClosedChildren closed =
                    availability.suitsMemos(scope) ? orders.closedChildren(need, scope, steering) : null;
            discover(need, scope, new Tally(bundle, bundles), steering, closed);
            stack.sortFrom(base);
        }
    }

    /** Whatever the policy's order has left out is tried last, so that it never decides whether the entry fits. */
    private void byLoad(VertexNeed need, int scope, Tally tally, LoadAwareOrder loadAware) {
        long wanted = need.leastSize(Amounts.divideUp(tally.missing(), need.unitWorth));
        loadAware.place(need, scope, availability, wanted, (position, count) -> {
            int base = stack.size();
            int[] candidates = topology.type(position) == need.type
                    ? new int[] {position}
                    : orders.scores().of(position, need.type);
            attemptEach(need, scope, candidates, new Tally(Math.min(tally.missing(), need.worthOf(count)), 1));
            long size = 0;
            for (int i = base; i < stack.size(); i++) {
                tally.add(stack.get(i).worth());
                size += stack.get(i).amount();
            }
            return size;
        });
        if (!tally.isFull()) {
            attemptEach(need, scope, orders.scores().of(scope, need.type), tally);
        }
    }

    private void attemptEach(VertexNeed need, int scope, int[] candidates, Tally tally) {
        for (int i = 0; i < candidates.length && tally.missing() > 0; i++) {
            if (canUse(need, candidates[i], scope) && attempt(need, candidates[i])) {
                tally.add(stack.get(stack.size() - 1).worth());
            }
        }
    }

    private void inScoreOrder(VertexNeed need, int scope, Tally tally) {
        int[] order = orders.scores().of(scope, need.type);
        OpenCandidates open = availability.suitsMemos(scope) ? orders.openCandidates(need, scope) : null;
        for (int rank = 0; !tally.isFull(); rank++) {
            rank = open == null ? rank : open.nextOpen(rank);
            if (rank >= order.length) {
                return;
            }
            int position = order[rank];
            if (availability.mayGive(need, position) && canUse(need, position, scope) && attempt(need, position)) {
                tally.add(stack.get(stack.size() - 1).worth());
            } else if (open != null && (availability.failuresLast(need) || isSpentNow(need, position, scope))) {
                open.close(rank);
            }
        }
    }

    private boolean isSpentNow(VertexNeed need, int position, int scope) {
        boolean spent = availability.isSpentNow(need, position);
        for (int at = topology.parent(position); !spent && at != scope; at = topology.parent(at)) {
            spent = availability.isHeldNow(need, at);
        }
        return spent;
    }

    /** Returns whether a vertex of the entry's type stands where the entry may look, and can be reached. */
    public boolean canUse(VertexNeed need, int position, int scope) {
        return isInBounds(need, position, scope) && availability.canReach(need, position, scope);
    }

    private boolean isInBounds(VertexNeed need, int position, int scope) {
        int parent = topology.parent(position);
        return need.direct() ? parent == scope : mayEnter(need, scope, parent);
    }

    private boolean mayEnter(VertexNeed need, int from, int position) {
        return !need.keepsOutOfNodes() || topology.isWithinNode(from) || !topology.isWithinNode(position);
    }

    /**
     * Takes children in steering order. As in Fluxion, each subtree looks for the whole amount, so more may be found
     * than is needed, and scores then decide among what was found.
     */
    private void discover(
            VertexNeed need, int parent, Tally tally, Steering steering, @Nullable ClosedChildren closed) {
        if (steering.hasPlainChildren(parent)) {
            discoverLeaves(need, parent, tally);
            return;
        }
        Siblings family = steering.childrenOf(parent);
        for (long cursor = 0; !tally.isFull(); cursor++) {
            cursor = family.next(cursor, closed == null ? null : closed.bitsFor(family));
            if (cursor == Siblings.DONE) {
                return;
            }
            int child = family.child(cursor);
            int base = stack.size();
            boolean candidate = topology.type(child) == need.type;
            boolean leadsOn = !need.direct()
                    && topology.totals().beneath(child, need.type) > 0
                    && mayEnter(need, parent, child)
                    && availability.hasRoom(child, need.each());
            if ((candidate || leadsOn) && availability.mayGive(need, child) && availability.canPass(need, child)) {
                boolean fenced = candidate
                        && attempt(need, child)
                        && stack.get(base).use().isWhole();
                if (leadsOn && !fenced) {
                    discover(need, child, tally.fresh(), steering, closed);
                }
            }
            for (int i = base; i < stack.size(); i++) {
                tally.add(stack.get(i).worth());
            }
            if (closed != null
                    && stack.size() == base
                    && (availability.failuresLast(need) || availability.isSpentNow(need, child))) {
                closed.close(family, cursor);
            }
        }
    }

    private void discoverLeaves(VertexNeed need, int parent, Tally tally) {
        for (int leaf = topology.end(parent) - 1; leaf > parent && !tally.isFull(); leaf--) {
            if (topology.type(leaf) == need.type && availability.canPass(need, leaf) && attempt(need, leaf)) {
                tally.add(stack.get(stack.size() - 1).worth());
            }
        }
    }

    /** Pushes a vertex that the entry may pass, if the entry can have it and the entries beneath can be filled. */
    public boolean attempt(VertexNeed need, int position) {
        Pick pick = claim(need, position);
        if (pick == null) {
            return false;
        }
        if (need.with.needs.length > 0) {
            int base = stack.size();
            if (!granter.fill(need.with, position)) {
                stack.unclaim(pick);
                return false;
            }
            pick.setChildren(stack.popFrom(base));
        }
        stack.push(pick);
        return true;
    }

    /** Claims all that the entry can take of a vertex it may pass, with nothing beneath it yet; or returns null. */
    @Nullable
    public Pick claim(VertexNeed need, int position) {
        Use use = need.use(topology.isPool(position));
        long amount = availability.hasRoom(position, need.beneath()) ? availability.offer(need, position, use) : 0;
        if (amount == 0) {
            return null;
        }
        Pick pick = new Pick(
                need,
                position,
                use,
                amount,
                need.factor(machine.graph(), topology.vertex(position)),
                machine.score(position));
        stack.claim(pick);
        return pick;
    }
}
