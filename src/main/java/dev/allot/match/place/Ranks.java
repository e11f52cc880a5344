package dev.allot.match.place;

import dev.allot.calendar.ChangeLog;
import dev.allot.match.policy.LoadAwarePolicy;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * A policy's ranks of the places in some {@link Rooms}.
 *
 * <p>The idea: they stand in a tournament that also counts ties, so the best of any subtree's places, or any one of the
 * equally good, is found without a scan. The invariant: for every need from {@code leastNeed} to {@code mostNeed}, each
 * question that the policy asked would get the same answer, and so each place the same rank.
 */
final class Ranks {
    private final Rooms rooms;
    private final int leaves;
    private final long[] best;
    private final int[] ties;
    private long leastNeed;
    private long mostNeed;
    private long read;

    Ranks(Rooms rooms, SubtreeView view) {
        this.rooms = rooms;
        leaves = rooms.places.count();
        best = new long[2 * leaves];
        ties = new int[2 * leaves];
        Arrays.fill(ties, leaves, 2 * leaves, 1);
        rankAll(view);
    }

    boolean holdFor(long needed) {
        return leastNeed <= needed && needed <= mostNeed;
    }

    void catchUp(SubtreeView view) {
        ChangeLog log = rooms.touched;
        if (!log.reachesBackTo(read) || log.next() - read > leaves) {
            rankAll(view);
        }
        for (; read < log.next(); read++) {
            int node = leaves + log.position(read);
            long rank = rank(log.position(read), view);
            boolean changed = rank != best[node];
            best[node] = rank;
            for (node /= 2; changed && node > 0; node /= 2) {
                changed = play(node);
            }
        }
    }

    private void rankAll(SubtreeView view) {
        leastNeed = 1;
        mostNeed = Long.MAX_VALUE;
        for (int place = 0; place < leaves; place++) {
            best[leaves + place] = rank(place, view);
        }
        for (int node = leaves - 1; node > 0; node--) {
            play(node);
        }
        read = rooms.touched.next();
    }

    private long rank(int place, SubtreeView view) {
        long rank = view.rank(place);
        leastNeed = Math.max(leastNeed, view.leastNeed);
        mostNeed = Math.min(mostNeed, view.mostNeed);
        return rank;
    }

    /** Returns whether the result differs from before. */
    private boolean play(int node) {
        long left = best[2 * node];
        long right = best[2 * node + 1];
        long winner = left <= right ? left : right;
        int tied = (left <= right ? ties[2 * node] : 0) + (right <= left ? ties[2 * node + 1] : 0);
        boolean changed = winner != best[node] || tied != ties[node];
        best[node] = winner;
        ties[node] = tied;
        return changed;
    }

    /** Returns a best place in a half-open range that has a ranked one; {@code lot} says which of so many. */
    int choose(int from, int to, IntUnaryOperator lot) {
        int[] tops = topsOf(from, to);
        long least = LoadAwarePolicy.PASS;
        int tied = 0;
        for (int top : tops) {
            tied = top == 0 || best[top] > least ? tied : ties[top] + (best[top] == least ? tied : 0);
            least = top == 0 || best[top] > least ? least : best[top];
        }
        int skipped = lot.applyAsInt(tied);
        int node = 0;
        for (int i = 0; node == 0; i++) {
            int here = tops[i] != 0 && best[tops[i]] == least ? ties[tops[i]] : 0;
            node = skipped < here ? tops[i] : 0;
            skipped -= skipped < here ? 0 : here;
        }
        while (node < leaves) {
            int left = best[2 * node] == least ? ties[2 * node] : 0;
            node = skipped < left ? 2 * node : 2 * node + 1;
            skipped -= skipped < left ? 0 : left;
        }
        return node - leaves;
    }

    /** Returns the nodes of the tournament that cover a range, from left to right, with zeros between them. */
    private int[] topsOf(int from, int to) {
        int[] tops = new int[2 * (Integer.SIZE + 1 - Integer.numberOfLeadingZeros(to - from))];
        int left = 0;
        int right = tops.length;
        for (int low = leaves + from, high = leaves + to; low < high; low /= 2, high /= 2) {
            if (low % 2 == 1) {
                tops[left++] = low++;
            }
            if (high % 2 == 1) {
                tops[--right] = --high;
            }
        }
        return tops;
    }
}
