package dev.allot.match.search;

import dev.allot.calendar.Bits;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.Orders;
import dev.allot.match.order.Ranking;
import dev.allot.match.order.Siblings;
import dev.allot.match.order.Steering;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Leaves;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;

/**
 * Chooses an entry's leaves within one node, such as its cores, as bits.
 *
 * <p>The invariant: it chooses just what {@link VertexSearch} would one by one. Where it could not be sure of that, it
 * declines.
 */
final class LeafSearch {
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Orders orders;
    private final Topology topology;

    enum Result {
        TAKEN,
        TOO_FEW,
        DECLINED
    }

    LeafSearch(Availability availability, PickStack stack, Counts counts, Orders orders) {
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.orders = orders;
        topology = availability.topology();
    }

    Result take(VertexNeed need, int scope) {
        long[] free = availability.freeLeaves(need, scope);
        if (free == null) {
            return Result.DECLINED;
        }
        long wanted = counts.settle(need, Bits.count(free));
        if (wanted == 0) {
            return Result.TOO_FEW;
        }
        Ranking ranking = orders.scores().ranking(scope, need.type);
        Steering steering = orders.steering();
        // Among equal scores, the order of discovery would decide.
        if (!ranking.summable() || (steering != null && !ranking.strict())) {
            return Result.DECLINED;
        }
        int node = topology.nodeOf(scope);
        long[] candidates = free;
        if (steering != null) {
            candidates = new long[free.length];
            discover(need, scope, node, free, candidates, steering);
        }
        pushBest(need, node, candidates, wanted, ranking);
        return Result.TAKEN;
    }

    /** Cuts the candidates down to the best of them. */
    private void pushBest(VertexNeed need, int node, long[] candidates, long wanted, Ranking ranking) {
        int[] order = ranking.positions();
        long[] scores = ranking.scores();
        long[] chosen = new long[candidates.length];
        long score = 0;
        for (int rank = 0, missing = (int) wanted; missing > 0; rank++) {
            int bit = order[rank] - node;
            long found = candidates[bit >>> 6] & (1L << bit);
            if (found != 0) {
                chosen[bit >>> 6] |= found;
                score += scores[rank];
                missing--;
            }
        }
        Pick pick = new Pick(need, new Leaves(node, chosen, order), wanted, score);
        stack.claim(pick);
        stack.push(pick);
    }

    /** Sets the bits of the leaves that a search in steering order finds, and returns how many those are. */
    private long discover(VertexNeed need, int parent, int node, long[] free, long[] found, Steering steering) {
        long most = counts.most(need);
        long count = 0;
        if (steering.hasPlainChildren(parent)) {
            for (int word = free.length - 1; word >= 0; word--) {
                long rest = free[word] & Bits.range(word, parent + 1 - node, topology.end(parent) - node);
                for (; rest != 0 && count < most; count++) {
                    long last = Long.highestOneBit(rest);
                    found[word] |= last;
                    rest ^= last;
                }
            }
            return count;
        }
        Siblings family = steering.childrenOf(parent);
        for (long cursor = family.next(0, null); cursor != Siblings.DONE && count < most; ) {
            int child = family.child(cursor);
            if (Bits.get(free, child - node)) {
                Bits.set(found, child - node, child - node + 1);
                count++;
            } else if (topology.totals().beneath(child, need.type) > 0) {
                count += discover(need, child, node, free, found, steering);
            }
            cursor = family.next(cursor + 1, null);
        }
        return count;
    }
}
