package dev.allot.match.contention;

import dev.allot.calendar.Hashes;
import dev.allot.graph.index.Topology;
import dev.allot.match.contention.Untangler.Result;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.search.Arbiter;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Counts;
import dev.allot.match.state.PickStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shares out many nodes among a few entries that each count by node, such as slots of two sizes.
 *
 * <p>The idea: nodes that can give the same {@link NodeMixes} are interchangeable, so the question is only how many of
 * each kind give which mix, a linear program of a few rows. If even fractions of nodes cannot meet the counts, the
 * request is impossible. Otherwise the solution is rounded down, and the little that is then missing is searched for
 * in the ordinary way. If that fails nothing is proved, and the caller searches in full.
 */
final class NodePacking {
    private static final int MAX_ENTRIES = 6;
    private static final long MAX_CELLS = 1 << 22;

    /** Far above the solver's rounding errors, so that they never pass for a shortage. */
    private static final double TOLERANCE = 1e-6;

    /** A failure to place the rest proves nothing, so it must not take the budget from what might. */
    private static final long STEPS_FOR_THE_REST = 200_000;

    private final NodeMixes mixes;
    private final Arbiter arbiter;
    private final VertexStates states;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Budget budget;
    private final Topology topology;
    private final Need[] needs;
    private final int scope;
    private final long[] missing;

    static boolean appliesTo(Need[] needs, int scope, Topology topology) {
        return needs.length > 1
                && needs.length <= MAX_ENTRIES
                && topology.isTree()
                && !topology.isWithinNode(scope)
                && Arrays.stream(needs).allMatch(NodeMixes::countsByNode);
    }

    NodePacking(
            NodeMixes mixes,
            Arbiter arbiter,
            VertexStates states,
            Availability availability,
            PickStack stack,
            Counts counts,
            Budget budget) {
        this.mixes = mixes;
        this.arbiter = arbiter;
        this.states = states;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        this.budget = budget;
        topology = availability.topology();
        needs = mixes.needs();
        scope = mixes.scope();
        missing = Arrays.stream(needs).mapToLong(counts::least).toArray();
    }

    Result fill() {
        Map<List<List<Long>>, List<Integer>> kinds = nodesByMixes();
        double[] shares = budget.isSpent() ? null : solve(kinds);
        if (shares == null) {
            return Result.UNDECIDED;
        }
        if (shares[0] < 1 - TOLERANCE) {
            return Result.IMPOSSIBLE;
        }
        int base = stack.size();
        int unknown = 1;
        for (Map.Entry<List<List<Long>>, List<Integer>> kind : kinds.entrySet()) {
            List<Integer> nodes = kind.getValue();
            nodes.sort(Comparator.comparingLong(availability.machine()::score));
            int next = 0;
            for (List<Long> mix : kind.getKey()) {
                int end = Math.min(nodes.size(), next + (int) (shares[unknown++] / shares[0] + TOLERANCE));
                while (next < end) {
                    place(nodes.get(next++), mix);
                }
            }
        }
        if (stack.size() > base && placeTheRest()) {
            return Result.GRANTED;
        }
        stack.dropFrom(base);
        return Result.UNDECIDED;
    }

    /** Mixes are worked out once for all the nodes that are in one state and that the same entries can reach. */
    private Map<List<List<Long>>, List<Integer>> nodesByMixes() {
        Map<List<List<Long>>, List<Integer>> kinds = new LinkedHashMap<>();
        Map<Long, List<Integer>> kindByState = new HashMap<>();
        for (int position = scope + 1; position < topology.end(scope) && budget.spend(1); ) {
            if (!topology.isNode(position)) {
                position++;
                continue;
            }
            int node = position;
            long state = StateHash.ofSubtree(states, node);
            for (Need need : needs) {
                VertexNeed entry = need.asVertices();
                state = Hashes.mix(state, availability.canReach(need, node, scope) ? 1 : 0);
                state = Hashes.mix(state, entry != null && entry.direct() && topology.parent(node) == scope ? 1 : 0);
            }
            kindByState
                    .computeIfAbsent(state, s -> kinds.computeIfAbsent(mixes.largest(node), m -> new ArrayList<>()))
                    .add(node);
            position = topology.end(node);
        }
        return kinds;
    }

    /** Returns how many times over the counts can be met, then how many nodes give each mix of each kind. */
    private double @Nullable [] solve(Map<List<List<Long>>, List<Integer>> kinds) {
        int rows = needs.length + kinds.size();
        int unknowns = 1 + kinds.keySet().stream().mapToInt(List::size).sum();
        if ((long) rows * (rows + unknowns) > MAX_CELLS) {
            return null;
        }
        Simplex program = new Simplex(rows, unknowns);
        for (int entry = 0; entry < needs.length; entry++) {
            program.setCoefficient(entry, 0, (double) missing[entry]);
        }
        int row = needs.length;
        int unknown = 1;
        for (Map.Entry<List<List<Long>>, List<Integer>> kind : kinds.entrySet()) {
            program.setBound(row, kind.getValue().size());
            for (List<Long> mix : kind.getKey()) {
                for (int entry = 0; entry < needs.length; entry++) {
                    program.setCoefficient(entry, unknown, -mix.get(entry).doubleValue());
                }
                program.setCoefficient(row, unknown++, 1);
            }
            row++;
        }
        return program.solve(budget);
    }

    private void place(int node, List<Long> largest) {
        long[] mix = new long[needs.length];
        Arrays.setAll(mix, entry -> Math.min(largest.get(entry), missing[entry]));
        if (mixes.place(node, mix)) {
            Arrays.setAll(missing, entry -> missing[entry] - mix[entry]);
        }
    }

    private boolean placeTheRest() {
        List<Need> rest = new ArrayList<>();
        long[] before = new long[needs.length];
        for (int entry = 0; entry < needs.length; entry++) {
            before[entry] = counts.pin(needs[entry], missing[entry]);
            if (missing[entry] > 0) {
                rest.add(needs[entry]);
            }
        }
        int base = stack.size();
        budget.within(STEPS_FOR_THE_REST, () -> arbiter.fill(rest.toArray(new Need[0]), scope));
        for (int entry = 0; entry < needs.length; entry++) {
            counts.pin(needs[entry], before[entry]);
        }
        return rest.isEmpty() || stack.size() > base;
    }
}
