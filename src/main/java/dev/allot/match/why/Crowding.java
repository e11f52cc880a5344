package dev.allot.match.why;

import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.search.Search;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.Arrays;
import java.util.List;

/** Among entries that each fit alone, finds the first that does not beside those before it, and how much of it does. */
final class Crowding {
    private final Search search;
    private final PickStack stack;
    private final Counts counts;
    private final int scope;

    /** The entry that is crowded out. */
    final Need need;

    /** The largest count of it that fits; if the budget has run out, the largest that was found to. */
    final long fit;

    /** Leaves the earlier entries claimed as they stand when that much fits. */
    Crowding(Search search, PickStack stack, Counts counts, Group group, int scope) {
        this.stack = stack;
        this.counts = counts;
        this.search = search;
        this.scope = scope;
        int length = 2;
        while (length < group.needs.length
                && !grant(Arrays.copyOf(group.needs, length), 0).isEmpty()) {
            length++;
        }
        Need[] upToIt = Arrays.copyOf(group.needs, Math.min(length, group.needs.length));
        need = upToIt[upToIt.length - 1];
        long works = 0;
        List<Pick> best = grant(Arrays.copyOf(upToIt, upToIt.length - 1), 0);
        for (long fails = need.count.min(); works + 1 < fails; ) {
            long middle = works + (fails - works) / 2;
            List<Pick> picks = grant(upToIt, middle);
            if (picks.isEmpty()) {
                fails = middle;
            } else {
                works = middle;
                best = picks;
            }
        }
        fit = works;
        stack.restore(best.stream().filter(pick -> pick.need() != need).toArray(Pick[]::new));
    }

    /** Returns unclaimed picks for the least of each entry, or {@code lastCount} of the last; none if they do not fit. */
    private List<Pick> grant(Need[] needs, long lastCount) {
        if (needs.length == 0) {
            return List.of();
        }
        int base = stack.size();
        for (Need each : needs) {
            counts.pin(each, each.count.min());
        }
        if (lastCount > 0) {
            counts.pin(needs[needs.length - 1], lastCount);
        }
        boolean fits = search.fillKnots(new Group(List.of(needs)), scope);
        for (Need each : needs) {
            counts.pin(each, 0);
        }
        Pick[] picks = stack.setAside(base);
        return fits ? List.of(picks) : List.of();
    }
}
