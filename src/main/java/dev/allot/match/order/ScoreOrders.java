package dev.allot.match.order;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.state.MachineState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The vertices of a type beneath a scope, best score first, sorted when first asked for. */
public final class ScoreOrders {
    private static final Ranking NONE = new Ranking(new int[0], new long[0], true, true);
    private static final long MAX_SUMMABLE_SCORE = 1L << 48;

    private static final long ODD = 0x9E3779B97F4A7C15L;

    private final MachineState machine;
    private final Topology topology;
    private final @Nullable Ranking[] @Nullable [] byRowAndType;

    /** By node; 0 until it is asked for. */
    private final long[] patterns;

    ScoreOrders(MachineState machine) {
        this.machine = machine;
        topology = machine.topology;
        byRowAndType = new Ranking[topology.rowCount()][];
        patterns = new long[topology.nodes().count()];
    }

    /** Returns positions; the array must not be changed. */
    public int[] of(int scope, int type) {
        return ranking(scope, type).positions();
    }

    /** Returns the positions with their scores, which are kept for scopes within nodes alone. */
    public Ranking ranking(int scope, int type) {
        if (topology.totals().beneath(scope, type) == 0) {
            return NONE;
        }
        @Nullable Ranking[] byType = byRowAndType[topology.row(scope)];
        if (byType == null) {
            byType = new Ranking[topology.graph().typeCount()];
            byRowAndType[topology.row(scope)] = byType;
        }
        Ranking ranking = byType[type];
        if (ranking == null) {
            ranking = rank(inGraphOrder(scope, type), topology.isWithinNode(scope));
            byType[type] = ranking;
        }
        return ranking;
    }

    /** Returns a hash that is equal for nodes of one kind in which the scores of each type differ by the same amounts; and so do the vertices' ages, if those steer the policy. */
    public long patternOf(int number) {
        if (patterns[number] == 0) {
            int node = topology.nodes().position(number);
            ResourceGraph graph = machine.graph();
            CheckedPolicy policy = machine.rules.policy();
            long[] last = new long[graph.typeCount()];
            boolean[] seen = new boolean[last.length];
            long hash = 1;
            for (int position = node + 1; position < topology.end(node); position++) {
                int type = topology.type(position);
                int vertex = topology.vertex(position);
                long score = policy.score(graph, vertex, topology.vertex(node));
                long age =
                        policy.stopsAtFirstFit() ? graph.uniqId(vertex) - graph.uniqId(topology.vertex(node + 1)) : 0;
                hash = Long.rotateLeft((hash + (seen[type] ? score - last[type] : 0)) * ODD + age, 29) * ODD;
                last[type] = score;
                seen[type] = true;
            }
            patterns[number] = hash;
        }
        return patterns[number];
    }

    private int[] inGraphOrder(int scope, int type) {
        int[] found = new int[16];
        int count = 0;
        for (int position = scope + 1; position < topology.end(scope); ) {
            if (topology.type(position) == type) {
                if (count == found.length) {
                    found = Arrays.copyOf(found, count * 2);
                }
                found[count++] = position;
            }
            position = topology.totals().beneath(position, type) > 0 ? position + 1 : topology.end(position);
        }
        return Arrays.copyOf(found, count);
    }

    private Ranking rank(int[] positions, boolean keepScores) {
        long[] scores = new long[positions.length];
        for (int i = 0; i < scores.length; i++) {
            scores[i] = machine.score(positions[i]);
        }
        int[] sorted = KeySort.byKeys(positions, scores);
        if (!keepScores) {
            return new Ranking(sorted, NONE.scores(), false, false);
        }
        Arrays.sort(scores);
        boolean strict = true;
        for (int i = 1; i < scores.length; i++) {
            strict &= scores[i - 1] != scores[i];
        }
        boolean summable = scores[0] > -MAX_SUMMABLE_SCORE && scores[scores.length - 1] < MAX_SUMMABLE_SCORE;
        return new Ranking(sorted, scores, summable, strict);
    }
}
