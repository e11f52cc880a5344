package dev.allot.match;

import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import org.jspecify.annotations.Nullable;

/** Chooses vertices for an entry: it visits candidates in the policy's order, and stops when it has enough. */
final class VertexSearch {
    private final Search search;
    private final Machine machine;
    private final Topology topology;
    private final PickStack stack;
    private final Availability availability;

    VertexSearch(Search search) {
        this.search = search;
        machine = search.machine;
        topology = search.topology;
        stack = search.stack;
        availability = search.availability;
    }

    boolean take(VertexNeed need, int scope) {
        int base = stack.size();
        gather(need, scope, Amounts.times(search.ranges.most(need), need.unitWorth), 1);
        long found = 0;
        for (int i = base; i < stack.size(); i++) {
            found = Amounts.plus(found, worth(stack.get(i)));
        }
        long wanted = Amounts.times(search.ranges.settle(need, found / need.unitWorth), need.unitWorth);
        int kept = base;
        for (long missing = wanted; missing > 0; kept++) {
            missing -= takeNoMore(stack.get(kept), missing);
        }
        stack.dropFrom(kept);
        return wanted > 0;
    }

    /** Shrinks a share of a pool to what is missing, and returns the pick's worth. */
    long takeNoMore(Pick pick, long missing) {
        if (pick.use == Use.AMOUNT) {
            pick.amount = Math.min(pick.amount, Amounts.divideUp(missing, factor(pick)));
        }
        return worth(pick);
    }

    long worth(Pick pick) {
        return Amounts.times(pick.amount, factor(pick));
    }

    private long factor(Pick pick) {
        return ((VertexNeed) pick.need).factor(machine.graph, topology.vertex(pick.position));
    }

    /**
     * Pushes vertices, best first, until they make {@code bundles} bundles that are each worth {@code bundle}, or
     * none is left. It may push more than that.
     */
    void gather(VertexNeed need, int scope, long bundle, long bundles) {
        if (topology.totals().beneath(scope, need.type) == 0) {
            return;
        }
        int base = stack.size();
        Steering steering = search.steering;
        if (search.ranksByRuns(scope)) {
            inScoreOrder(need, scope, new Tally(Amounts.UNLIMITED, 1));
            stack.sortByRunsFrom(base);
        } else if (steering == null) {
            inScoreOrder(need, scope, new Tally(bundle, bundles));
        } else {
            discover(need, scope, new Tally(bundle, bundles), steering, search.closedChildren(need, scope, steering));
            stack.sortFrom(base);
        }
    }

    private void inScoreOrder(VertexNeed need, int scope, Tally tally) {
        int[] order = search.orders.of(scope, need.type);
        OpenCandidates open = search.remembers(scope) ? openCandidates(need, scope, order) : null;
        for (int rank = 0; !tally.isFull(); rank++) {
            rank = open == null ? rank : open.nextOpen(rank);
            if (rank >= order.length) {
                return;
            }
            int position = order[rank];
            if (canUse(need, position, scope) && attempt(need, position)) {
                tally.add(worth(stack.get(stack.size() - 1)));
            } else if (open != null && (search.failuresLast(need) || isSpentNow(need, position, scope))) {
                open.close(rank);
            }
        }
    }

    private OpenCandidates openCandidates(VertexNeed need, int scope, int[] order) {
        return search.memos.find(need, scope) instanceof OpenCandidates known
                ? known
                : search.memos.keep(need, scope, new OpenCandidates(machine, need.type, order));
    }

    private boolean isSpentNow(VertexNeed need, int position, int scope) {
        boolean spent = availability.isSpentNow(need, position);
        for (int at = topology.parent(position); !spent && at != scope; at = topology.parent(at)) {
            spent = availability.isHeldNow(need, at);
        }
        return spent;
    }

    /** Returns whether a vertex of the entry's type stands where the entry may look, and can be reached. */
    boolean canUse(VertexNeed need, int position, int scope) {
        return isInBounds(need, position, scope) && availability.canReach(need, position, scope);
    }

    boolean isInBounds(VertexNeed need, int position, int scope) {
        int parent = topology.parent(position);
        return need.direct ? parent == scope : mayEnter(need, scope, parent);
    }

    private boolean mayEnter(VertexNeed need, int from, int position) {
        return !need.keepsOutOfNodes || topology.isWithinNode(from) || !topology.isWithinNode(position);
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
            boolean leadsOn = !need.direct
                    && topology.totals().beneath(child, need.type) > 0
                    && mayEnter(need, parent, child)
                    && availability.hasRoom(child, need.each);
            if ((candidate || leadsOn) && availability.canPass(need, child)) {
                boolean fenced =
                        candidate && attempt(need, child) && stack.get(base).use.isWhole();
                if (leadsOn && !fenced) {
                    discover(need, child, tally.fresh(), steering, closed);
                }
            }
            for (int i = base; i < stack.size(); i++) {
                tally.add(worth(stack.get(i)));
            }
            if (closed != null
                    && stack.size() == base
                    && (search.failuresLast(need) || availability.isSpentNow(need, child))) {
                closed.close(family, cursor);
            }
        }
    }

    private void discoverLeaves(VertexNeed need, int parent, Tally tally) {
        for (int leaf = topology.end(parent) - 1; leaf > parent && !tally.isFull(); leaf--) {
            if (topology.type(leaf) == need.type && availability.canPass(need, leaf) && attempt(need, leaf)) {
                tally.add(worth(stack.get(stack.size() - 1)));
            }
        }
    }

    /** Pushes a vertex that the entry may pass, if the entry can have it and the entries beneath can be filled. */
    boolean attempt(VertexNeed need, int position) {
        Pick pick = claim(need, position);
        if (pick == null) {
            return false;
        }
        if (need.with.needs.length > 0) {
            int base = stack.size();
            if (!search.fill(need.with, position)) {
                search.claims.remove(pick);
                return false;
            }
            pick.parts = stack.popFrom(base);
        }
        stack.push(pick);
        return true;
    }

    /** Claims all that the entry can take of a vertex it may pass, with nothing beneath it yet; or returns null. */
    @Nullable
    Pick claim(VertexNeed need, int position) {
        Use use = need.use(topology.isPool(position));
        long amount = availability.hasRoom(position, need.beneath) ? availability.offer(need, position, use) : 0;
        if (amount == 0) {
            return null;
        }
        Pick pick = new Pick(need, position, use, amount, machine.score(position));
        search.claims.add(pick);
        return pick;
    }
}
