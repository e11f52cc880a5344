package dev.allot.match.order;

import dev.allot.graph.index.Topology;
import dev.allot.match.state.MachineState;
import java.util.Arrays;

/**
 * The candidates for an entry in score order, with those that are known not to fit at present struck out.
 *
 * <p>The idea: a candidate that fails is closed, and stays so until something in it or above it is freed. A full
 * machine is then scanned once, not once for each request. One bit stands for a candidate, one summary bit for 64.
 */
public final class OpenCandidates extends Memo {
    private final Topology topology;
    private final boolean wholeNodes;
    private final int type;
    private final int[] order;
    private final int[] inGraphOrder;
    private final int[] ranks;
    private final long[] closed;
    private final long[] closedWords;
    private int closedCount;

    /** Every rank below this is closed. */
    private int firstOpen;

    OpenCandidates(MachineState machine, int type, int[] order) {
        super(machine.calendar.changes(), false);
        topology = machine.topology;
        wholeNodes = machine.rules.policy().holdsWholeNodes();
        this.type = type;
        this.order = order;
        inGraphOrder = order.clone();
        Arrays.sort(inGraphOrder);
        ranks = new int[order.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[Arrays.binarySearch(inGraphOrder, order[rank])] = rank;
        }
        closed = new long[order.length / 64 + 2];
        closedWords = new long[closed.length / 64 + 2];
    }

    /** Returns the first open rank from this one on, which is past the last candidate if there is none. */
    public int nextOpen(int from) {
        int rank = Math.max(from, firstOpen);
        int word = rank >>> 6;
        long open = ~closed[word] & (-1L << rank);
        if (open == 0) {
            int summary = ++word >>> 6;
            long openWords = ~closedWords[summary] & (-1L << word);
            while (openWords == 0) {
                openWords = ~closedWords[++summary];
            }
            word = summary * 64 + Long.numberOfTrailingZeros(openWords);
            open = ~closed[word];
        }
        rank = word * 64 + Long.numberOfTrailingZeros(open);
        if (from <= firstOpen) {
            firstOpen = rank;
        }
        return rank;
    }

    public void close(int rank) {
        closed[rank >>> 6] |= 1L << rank;
        closedCount++;
        if (closed[rank >>> 6] == -1L) {
            closedWords[rank >>> 12] |= 1L << (rank >>> 6);
        }
    }

    @Override
    void changed(int place, int length) {
        if (closedCount == 0) {
            return;
        }
        // If a job must hold its nodes whole, a hold anywhere in a node closes all of it.
        int position = wholeNodes && topology.isWithinNode(place) ? topology.nodeOf(place) : place;
        if (topology.totals().beneath(position, type) > 0 || (length > 1 && topology.type(position) == type)) {
            int found = Arrays.binarySearch(inGraphOrder, position);
            int end = Math.max(topology.end(position), place + length);
            for (int i = found < 0 ? ~found : found; i < order.length && inGraphOrder[i] < end; i++) {
                reopen(ranks[i]);
            }
        }
        for (int at = position; at != Topology.TOP; at = topology.parent(at)) {
            int found = topology.type(at) == type ? Arrays.binarySearch(inGraphOrder, at) : -1;
            if (found >= 0) {
                reopen(ranks[found]);
            }
        }
    }

    private void reopen(int rank) {
        if ((closed[rank >>> 6] & (1L << rank)) != 0) {
            closed[rank >>> 6] &= ~(1L << rank);
            closedWords[rank >>> 12] &= ~(1L << (rank >>> 6));
            closedCount--;
            firstOpen = Math.min(firstOpen, rank);
        }
    }

    @Override
    void forget() {
        Arrays.fill(closed, 0);
        Arrays.fill(closedWords, 0);
        closedCount = 0;
        firstOpen = 0;
    }
}
