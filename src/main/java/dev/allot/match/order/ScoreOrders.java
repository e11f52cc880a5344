package dev.allot.match.order;

import dev.allot.graph.index.Topology;
import dev.allot.match.state.MachineState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The vertices of a type beneath a scope, best score first, sorted when first asked for. */
public final class ScoreOrders {
    private static final int[] NONE = {};

    private final MachineState machine;
    private final Topology topology;
    private final int[] @Nullable [] @Nullable [] byRowAndType;

    ScoreOrders(MachineState machine) {
        this.machine = machine;
        topology = machine.topology;
        byRowAndType = new int[topology.rowCount()][][];
    }

    /** Returns positions; the array must not be changed. */
    public int[] of(int scope, int type) {
        if (topology.totals().beneath(scope, type) == 0) {
            return NONE;
        }
        int[][] byType = byRowAndType[topology.row(scope)];
        if (byType == null) {
            byType = new int[topology.graph().typeCount()][];
            byRowAndType[topology.row(scope)] = byType;
        }
        if (byType[type] == null) {
            byType[type] = sortByScore(inGraphOrder(scope, type));
        }
        return byType[type];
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

    private int[] sortByScore(int[] positions) {
        long[] scores = new long[positions.length];
        for (int i = 0; i < scores.length; i++) {
            scores[i] = machine.score(positions[i]);
        }
        return KeySort.byKeys(positions, scores);
    }
}
