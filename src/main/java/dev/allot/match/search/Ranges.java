package dev.allot.match.search;

import dev.allot.graph.index.SubtreeTotals;
import dev.allot.match.need.Need;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Resolves counts that must take one value across several picks. Left alone, a range takes all that fits where it
 * stands; here it is pinned to a value, and the largest value that works is found by bisection.
 */
public final class Ranges {
    private final PickStack stack;
    private final Counts counts;
    private final SubtreeTotals totals;

    public Ranges(PickStack stack, Counts counts, SubtreeTotals totals) {
        this.stack = stack;
        this.counts = counts;
        this.totals = totals;
    }

    /**
     * Makes {@code attempt} succeed with each range in turn as large as the ones before it allow. The attempt keeps
     * the contract of {@link Granter}, and so does this.
     */
    public boolean maximise(List<Need> ranges, int scope, BooleanSupplier attempt) {
        int base = stack.size();
        for (Need need : ranges) {
            counts.pin(need, need.count.min());
        }
        boolean fits = attempt.getAsBoolean();
        if (fits) {
            Pick[] best = stack.setAside(base);
            for (Need need : ranges) {
                long works = need.count.min();
                long ceiling = need.count.largestAtMost(need.ceiling(totals, scope));
                // The answer is often the ceiling or just under it, so the steps down start small.
                for (long step = 0; works < ceiling; step = Amounts.plus(Amounts.times(step, 8), 1)) {
                    long value = need.count.largestAtMost(ceiling - Math.min(step, (ceiling - works) / 2));
                    counts.pin(need, value > works ? value : ceiling);
                    if (attempt.getAsBoolean()) {
                        best = stack.setAside(base);
                        works = counts.least(need);
                    } else {
                        ceiling = need.count.largestAtMost(counts.least(need) - 1);
                    }
                }
                counts.pin(need, works);
            }
            stack.restore(best);
        }
        for (Need need : ranges) {
            counts.pin(need, 0);
        }
        return fits;
    }
}
