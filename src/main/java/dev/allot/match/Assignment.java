package dev.allot.match;

import java.util.Objects;

/**
 * Shares out vertices of one type among sibling entries that each accept some of them.
 *
 * <p>By Hall's theorem this can be done exactly when every set of the entries accepts at least as many vertices as it
 * asks for. Each entry in turn takes its best vertices, passing over any that some set without it cannot spare.
 */
final class Assignment {
    private static final int MAX_ENTRIES = 8;

    private final Search search;
    private final Need[] needs;
    private final VertexNeed[] entries;
    private final int scope;

    static boolean appliesTo(Need[] needs) {
        VertexNeed first = needs[0].asVertices();
        for (Need need : needs) {
            VertexNeed entry = need.asVertices();
            if (first == null || entry == null || entry.type != first.type || entry.overlapping) {
                return false;
            }
        }
        return first != null && !first.facts.isSometimesPool() && needs.length <= MAX_ENTRIES;
    }

    Assignment(Search search, Need[] needs, int scope) {
        this.search = search;
        this.needs = needs;
        this.scope = scope;
        entries = new VertexNeed[needs.length];
        for (int i = 0; i < needs.length; i++) {
            entries[i] = Objects.requireNonNull(needs[i].asVertices());
        }
    }

    boolean fill() {
        int[] order = search.orders.of(scope, entries[0].type);
        int[] acceptedBy = acceptance(order);
        long[] slack = slack(acceptedBy);
        for (long spare : slack) {
            if (spare < 0) {
                return false;
            }
        }
        int base = search.stack.size();
        for (int entry = 0; entry < needs.length; entry++) {
            long missing = search.ranges.least(needs[entry]);
            for (int rank = 0; missing > 0 && rank < order.length; rank++) {
                if (spend(slack, acceptedBy[rank], 1 << entry)
                        && search.vertices.attempt(entries[entry], order[rank])) {
                    acceptedBy[rank] = 0;
                    missing--;
                    if (needs[entry] instanceof SlotNeed slot) {
                        int top = search.stack.size() - 1;
                        search.stack.set(top, search.slots.instanceOf(slot, search.stack.get(top)));
                    }
                }
            }
            if (missing > 0) {
                // Only a budget that ran out since the vertices were judged leads here.
                search.stack.dropFrom(base);
                return false;
            }
        }
        return true;
    }

    /** Returns for each vertex the set of entries that it could serve. */
    private int[] acceptance(int[] order) {
        int base = search.stack.size();
        int[] acceptedBy = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            for (int entry = 0; entry < entries.length; entry++) {
                if (search.vertices.canUse(entries[entry], order[rank], scope)
                        && search.vertices.attempt(entries[entry], order[rank])) {
                    acceptedBy[rank] |= 1 << entry;
                    search.stack.dropFrom(base);
                }
            }
        }
        return acceptedBy;
    }

    /** Returns for each set of entries how many more vertices it accepts than it asks for. */
    private long[] slack(int[] acceptedBy) {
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
                slack[set] -= (set >> entry & 1) * Math.min(search.ranges.least(needs[entry]), Integer.MAX_VALUE);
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
