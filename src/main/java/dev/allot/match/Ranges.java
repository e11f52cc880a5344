package dev.allot.match;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Resolves counts that must take one value across several picks. Left alone, a range takes all that fits where it
 * stands; here it is pinned to a value, and the largest value that works is found by bisection.
 */
final class Ranges {
    private final Search search;

    /** By entry; 0 where the count is free. */
    private long[] pinned = new long[16];

    Ranges(Search search) {
        this.search = search;
    }

    void begin(Request request) {
        if (pinned.length < request.needCount()) {
            pinned = new long[request.needCount()];
        }
    }

    long least(Need need) {
        return pinned[need.index] != 0 ? pinned[need.index] : need.count.min();
    }

    long most(Need need) {
        return pinned[need.index] != 0 ? pinned[need.index] : need.count.max();
    }

    /** Returns the count to grant when {@code available} would fit; 0 if that is too few. */
    long settle(Need need, long available) {
        long value = pinned[need.index];
        return value == 0 ? need.count.largestAtMost(available) : available >= value ? value : 0;
    }

    /** Pins an entry's count, or with 0 frees it; returns what it was pinned to before. */
    long pin(Need need, long value) {
        long before = pinned[need.index];
        pinned[need.index] = value;
        return before;
    }

    List<Need> unpinned(List<Need> needs) {
        List<Need> free = new ArrayList<>();
        for (Need need : needs) {
            if (pinned[need.index] == 0) {
                free.add(need);
            }
        }
        return free;
    }

    /**
     * Makes {@code attempt} succeed with each range in turn as large as the ones before it allow. The attempt keeps
     * the contract of {@link Search}, and so does this.
     */
    boolean maximise(List<Need> ranges, int scope, BooleanSupplier attempt) {
        int base = search.stack.size();
        for (Need need : ranges) {
            pin(need, need.count.min());
        }
        boolean fits = attempt.getAsBoolean();
        if (fits) {
            Pick[] best = search.stack.setAside(base);
            for (Need need : ranges) {
                long works = need.count.min();
                long ceiling = need.count.largestAtMost(ceiling(need, scope));
                // The answer is often the ceiling or just under it, so the steps down start small.
                for (long step = 0; works < ceiling; step = Amounts.plus(Amounts.times(step, 8), 1)) {
                    long value = need.count.largestAtMost(ceiling - Math.min(step, (ceiling - works) / 2));
                    pin(need, value > works ? value : ceiling);
                    if (attempt.getAsBoolean()) {
                        best = search.stack.setAside(base);
                        works = least(need);
                    } else {
                        ceiling = need.count.largestAtMost(least(need) - 1);
                    }
                }
                pin(need, works);
            }
            search.stack.restore(best);
        }
        for (Need need : ranges) {
            pin(need, 0);
        }
        return fits;
    }

    /** Returns a count that the entry cannot exceed beneath the scope. */
    long ceiling(Need need, int scope) {
        if (need instanceof VertexNeed entry) {
            long total = search.topology.totals().beneath(scope, entry.type);
            return Amounts.times(total, entry.largestFactor) / entry.unitWorth;
        }
        long sum = 0;
        for (Group members : need.groups()) {
            long instances = Amounts.UNLIMITED;
            for (Need member : members.needs) {
                instances = Math.min(instances, ceiling(member, scope) / member.count.min());
            }
            sum = Amounts.plus(sum, instances);
        }
        return sum;
    }
}
