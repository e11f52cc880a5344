package dev.allot.match.search;

import dev.allot.match.rules.Amounts;

/** Counts whole vertices into bundles of a given worth. What a bundle has too much of is lost to the next. */
final class Tally {
    private final long bundle;
    private final long wanted;
    private long bundles;
    private long partial;

    Tally(long bundle, long wanted) {
        this.bundle = bundle;
        this.wanted = wanted;
    }

    /** Adds a vertex, and returns whether it completes a bundle. */
    boolean add(long worth) {
        partial = Amounts.plus(partial, worth);
        if (partial < bundle) {
            return false;
        }
        bundles++;
        partial = 0;
        return true;
    }

    /** Returns the least worth that would fill it. */
    long missing() {
        return isFull() ? 0 : Amounts.times(wanted - bundles, bundle) - partial;
    }

    boolean isFull() {
        return bundles >= wanted;
    }

    /** Returns an empty tally with the same aim. */
    Tally fresh() {
        return new Tally(bundle, wanted);
    }
}
