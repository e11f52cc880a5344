package dev.allot.match.order;

import dev.allot.graph.index.NodeIndex;
import dev.allot.match.state.MachineState;
import java.util.Arrays;
import java.util.BitSet;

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
    public int[] best(BitSet among, int count) {
        BitSet byRank = among;
        if (!isGraphOrder) {
            byRank = new BitSet();
            for (int number = among.nextSetBit(0); number >= 0; number = among.nextSetBit(number + 1)) {
                byRank.set(ranks[number]);
            }
        }
        int[] best = new int[count];
        for (int i = 0, rank = -1; i < count; i++) {
            rank = byRank.nextSetBit(rank + 1);
            best[i] = numbers[rank];
        }
        return best;
    }
}
