package dev.allot.match.order;

import dev.allot.graph.index.NodeIndex;
import dev.allot.match.state.MachineState;
import java.util.Arrays;

/** The nodes by their numbers, best score first. A policy that stops at the first fit leaves them in graph order. */
public final class NodeOrder {
    final int[] numbers;
    final int[] ranks;

    /** Whether each node's rank is its number. */
    final boolean isGraphOrder;

    NodeOrder(MachineState machine) {
        NodeIndex nodes = machine.topology.nodes();
        int[] inGraphOrder = new int[nodes.count()];
        long[] scores = new long[nodes.count()];
        for (int number = 0; number < scores.length; number++) {
            inGraphOrder[number] = number;
            scores[number] = machine.rules.policy().stopsAtFirstFit() ? 0 : machine.score(nodes.position(number));
        }
        numbers = KeySort.byKeys(inGraphOrder, scores);
        isGraphOrder = Arrays.equals(numbers, inGraphOrder);
        ranks = new int[numbers.length];
        for (int rank = 0; rank < numbers.length; rank++) {
            ranks[numbers[rank]] = rank;
        }
    }

    /** Returns the best so many of some nodes, best first. */
    public int[] best(int[] among, int count) {
        int[] sorted = new int[among.length];
        for (int i = 0; i < sorted.length; i++) {
            sorted[i] = ranks[among[i]];
        }
        Arrays.sort(sorted);
        int[] best = new int[count];
        for (int i = 0; i < count; i++) {
            best[i] = numbers[sorted[i]];
        }
        return best;
    }
}
