package dev.allot.match.contention;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.search.VertexSearch;
import dev.allot.match.state.Counts;
import dev.allot.match.state.PickStack;
import java.util.Objects;

/**
 * Shares out vertices of one type among sibling entries that each accept some of them.
 *
 * <p>By Hall's theorem this can be done exactly when every set of the entries accepts at least as many vertices as it
 * asks for. Each entry in turn takes its best vertices, passing over any that some set without it cannot spare.
 */
final class Assignment {
    private static final int MAX_ENTRIES = 8;

    private final VertexSearch vertices;
    private final PickStack stack;
    private final Counts counts;
    private final ScoreOrders orders;
    private final Topology topology;

    Assignment(VertexSearch vertices, PickStack stack, Counts counts, ScoreOrders orders, Topology topology) {
        this.vertices = vertices;
        this.stack = stack;
        this.counts = counts;
        this.orders = orders;
        this.topology = topology;
    }

    static boolean appliesTo(Need[] needs) {
        VertexNeed first = needs[0].asVertices();
        for (Need need : needs) {
            VertexNeed entry = need.asVertices();
            if (first == null || entry == null || entry.type != first.type || entry.overlapping()) {
                return false;
            }
        }
        return first != null && !first.facts.isSometimesPool() && needs.length <= MAX_ENTRIES;
    }

    boolean fill(Need[] needs, int scope) {
        VertexNeed[] entries = new VertexNeed[needs.length];
        for (int i = 0; i < needs.length; i++) {
            entries[i] = Objects.requireNonNull(needs[i].asVertices());
        }
        int[] order = orders.of(scope, entries[0].type);
        int[] acceptedBy = acceptance(entries, order, scope);
        long[] slack = slack(needs, acceptedBy);
        for (long spare : slack) {
            if (spare < 0) {
                return false;
            }
        }
        int base = stack.size();
        for (int entry = 0; entry < needs.length; entry++) {
            long missing = counts.least(needs[entry]);
            for (int rank = 0; missing > 0 && rank < order.length; rank++) {
                if (spend(slack, acceptedBy[rank], 1 << entry) && vertices.attempt(entries[entry], order[rank])) {
                    acceptedBy[rank] = 0;
                    missing--;
                    if (needs[entry] instanceof SlotNeed slot) {
                        int top = stack.size() - 1;
                        stack.set(top, stack.get(top).asInstanceOf(slot, topology));
                    }
                }
            }
            if (missing > 0) {
                // Only a budget that ran out since the vertices were judged leads here.
                stack.dropFrom(base);
                return false;
            }
        }
        return true;
    }

    /** Returns for each vertex the set of entries that it could serve. */
    private int[] acceptance(VertexNeed[] entries, int[] order, int scope) {
        int base = stack.size();
        int[] acceptedBy = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            for (int entry = 0; entry < entries.length; entry++) {
                if (vertices.canUse(entries[entry], order[rank], scope)
                        && vertices.attempt(entries[entry], order[rank])) {
                    acceptedBy[rank] |= 1 << entry;
                    stack.dropFrom(base);
                }
            }
        }
        return acceptedBy;
    }

    /** Returns for each set of entries how many more vertices it accepts than it asks for. */
    private long[] slack(Need[] needs, int[] acceptedBy) {
        long[] alike = new long[1 << needs.length];
        for (int set : acceptedBy) {
            alike[set]++;
        }
        long[] slack = new long[alike.length];
        for (int set = 1; set < slack.length; set++) {
            for (int other = 1; other < alike.length; other++) {
                slack[set] += (set & other) != 0 ? alike[other] : 0;
            }
            for (int entry = 0; entry < needs.length; entry++) {
                slack[set] -= (set >> entry & 1) * Math.min(counts.least(needs[entry]), Integer.MAX_VALUE);
            }
        }
        return slack;
    }

    /** Charges a vertex to the sets that lose it to {@code taker}, unless one of them cannot spare it. */
    private static boolean spend(long[] slack, int acceptedBy, int taker) {
        if ((acceptedBy & taker) == 0) {
            return false;
        }
        for (int set = 1; set < slack.length; set++) {
            if ((set & taker) == 0 && (set & acceptedBy) != 0 && slack[set] == 0) {
                return false;
            }
        }
        for (int set = 1; set < slack.length; set++) {
            slack[set] -= (set & taker) == 0 && (set & acceptedBy) != 0 ? 1 : 0;
        }
        return true;
    }
}
