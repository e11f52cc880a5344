package dev.allot.proof;

import dev.allot.proof.Claim.Use;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one job holds, part by part, from {@code start} until just before {@code end}. */
final class Holdings {
    final long start;
    final long end;
    final Set<Part> whole = new HashSet<>();
    final Set<Part> shared = new HashSet<>();
    final Map<Part, Long> amounts = new HashMap<>();
    /** Asked for as shared, and held whole from above. The share outlasts a release that splits that hold. */
    final Set<Part> covered = new HashSet<>();

    Holdings(List<Claim> claims, Options options, long start, long end) {
        this.start = start;
        this.end = end;
        for (Claim claim : claims) {
            switch (claim.use()) {
                case WHOLE -> holdWhole(claim.part(), options);
                case AMOUNT -> amounts.merge(claim.part(), claim.amount(), Long::sum);
                case SHARED -> shared.add(claim.part());
                case PASSAGE -> {}
            }
            if (options.holdsNodeOf(claim.part())) {
                holdWhole(claim.part().node(), options);
            }
        }
        // A policy of whole nodes leaves no share of the node itself.
        shared.stream()
                .filter(part -> whole.contains(part) && !(part.equals(part.node()) && options.holdsNodeOf(part)))
                .forEach(covered::add);
        shared.removeAll(whole);
        amounts.keySet().removeAll(whole);
    }

    private void holdWhole(Part top, Options options) {
        whole.addAll(top.reach(part -> part.up && !options.spared().contains(part.type)));
    }

    boolean overlaps(long from, long until) {
        return start < until && from < end;
    }

    Set<Part> parts() {
        Set<Part> parts = new HashSet<>(whole);
        parts.addAll(shared);
        parts.addAll(amounts.keySet());
        return parts;
    }

    /** Gives up a subtree. What covered it is no longer held as a whole, but its other parts are. */
    void release(Part top, Set<String> spared) {
        Set<Part> released = top.cover(Set.of());
        whole.removeIf(part -> !Collections.disjoint(part.cover(spared), released));
        drop(released);
        covered.stream().filter(part -> !whole.contains(part)).forEach(shared::add);
    }

    void drop(Collection<Part> parts) {
        whole.removeAll(parts);
        shared.removeAll(parts);
        covered.removeAll(parts);
        amounts.keySet().removeAll(parts);
    }

    /** Returns whether all this could be booked beside the jobs of a window. */
    boolean fitsIn(Window window) {
        return whole.stream().allMatch(part -> window.admits(part, Use.WHOLE))
                && shared.stream().allMatch(part -> window.admits(part, Use.SHARED))
                && amounts.keySet().stream()
                        .allMatch(pool -> window.admits(pool, Use.AMOUNT) && amounts.get(pool) <= window.freeIn(pool));
    }
}
