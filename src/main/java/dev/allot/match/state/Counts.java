package dev.allot.match.state;

import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import java.util.ArrayList;
import java.util.List;

/** The count in force for each entry of one request: what the jobspec allows, unless the search has pinned it. */
public final class Counts {
    /** By entry; 0 where the count is free. */
    private final long[] pinned;

    public Counts(CompiledRequest request) {
        pinned = new long[request.needCount()];
    }

    public long least(Need need) {
        return pinned[need.index] != 0 ? pinned[need.index] : need.count.min();
    }

    public long most(Need need) {
        return pinned[need.index] != 0 ? pinned[need.index] : need.count.max();
    }

    /** Returns the worth of the least count of an entry. */
    public long leastWorth(VertexNeed need) {
        return Amounts.times(least(need), need.unitWorth);
    }

    /** Returns the count to grant when {@code available} would fit; 0 if that is too few. */
    public long settle(Need need, long available) {
        long value = pinned[need.index];
        return value == 0 ? need.count.largestAtMost(available) : available >= value ? value : 0;
    }

    /** Pins an entry's count, or with 0 frees it; returns what it was pinned to before. */
    public long pin(Need need, long value) {
        long before = pinned[need.index];
        pinned[need.index] = value;
        return before;
    }

    public List<Need> unpinned(List<Need> needs) {
        List<Need> free = new ArrayList<>();
        for (Need need : needs) {
            if (pinned[need.index] == 0) {
                free.add(need);
            }
        }
        return free;
    }
}
