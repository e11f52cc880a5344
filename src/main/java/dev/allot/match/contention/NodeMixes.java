package dev.allot.match.contention;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.PickStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one node can give to competing entries. A mix is a count for each entry, all granted together. */
final class NodeMixes {
    /** About what one trial on a node costs, in steps of the budget. */
    private static final int STEPS_PER_TRIAL = 20;

    private final MixPlacer placer;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final Need[] needs;
    private final int scope;
    private final Topology topology;

    NodeMixes(
            MixPlacer placer,
            PickStack stack,
            Counts counts,
            Budget budget,
            Need[] needs,
            int scope,
            Topology topology) {
        this.placer = placer;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        this.needs = needs;
        this.scope = scope;
        this.topology = topology;
    }

    Need[] needs() {
        return needs;
    }

    int scope() {
        return scope;
    }

    /** Returns whether each one of the entry's count is a node, or is found within a single node. */
    static boolean countsByNode(Need need) {
        VertexNeed entry = need.asVertices();
        if (need.overlapping() || (entry != null && entry.facts.isSometimesPool())) {
            return false;
        }
        if (entry != null) {
            return entry.isOfNodes()
                    || (entry.facts.isAlwaysInsideNodes() && !entry.direct() && !entry.keepsOutOfNodes());
        }
        return Arrays.stream(((SlotNeed) need).forms)
                .allMatch(form -> form.homes().areWithinNodes());
    }

    /** Returns the mixes that fit and that no other exceeds. They mean nothing if the budget has run out. */
    List<List<Long>> largest(int node) {
        List<long[]> fitting = new ArrayList<>();
        collect(node, new long[needs.length], 0, Amounts.UNLIMITED, fitting);
        return fitting.stream()
                .filter(mix -> fitting.stream().noneMatch(other -> other != mix && includes(other, mix)))
                .map(mix -> Arrays.stream(mix).boxed().toList())
                .toList();
    }

    /**
     * Tries each count of one entry, given those before it, and returns the largest count of the last entry that fits.
     * That can only fall as the others rise, so {@code lastAtMost} carries it from one trial to the next.
     */
    private long collect(int node, long[] mix, int entry, long lastAtMost, List<long[]> fitting) {
        long most = Math.min(counts.least(needs[entry]), ceiling(needs[entry], node));
        long last = lastAtMost;
        if (entry == needs.length - 1) {
            mix[entry] = Math.min(most, lastAtMost);
            while (mix[entry] >= 0 && !fits(node, mix)) {
                mix[entry] = budget.isSpent() ? -1 : mix[entry] - 1;
            }
            if (mix[entry] >= 0 && budget.spend(fitting.size() / STEPS_PER_TRIAL)) {
                fitting.add(mix.clone());
            }
            return mix[entry];
        }
        long first = -1;
        for (mix[entry] = 0; mix[entry] <= most && last >= 0; mix[entry]++) {
            last = collect(node, mix, entry + 1, last, fitting);
            first = Math.max(first, last);
        }
        return first;
    }

    private long ceiling(Need need, int node) {
        VertexNeed entry = need.asVertices();
        return entry != null && entry.isOfNodes() ? 1 : need.ceiling(topology.totals(), node);
    }

    private static boolean includes(long[] larger, long[] smaller) {
        for (int i = 0; i < larger.length; i++) {
            if (larger[i] < smaller[i]) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(int node, long[] mix) {
        int base = stack.size();
        boolean fits = budget.spend(STEPS_PER_TRIAL) && place(node, mix);
        stack.dropFrom(base);
        return fits;
    }

    boolean place(int node, long[] mix) {
        return placer.place(needs, scope, node, mix);
    }
}
