package dev.allot.queue.slurm;

import dev.allot.queue.choice.Offer;
import java.util.BitSet;
import java.util.List;

/** The nodes that a constraint allows, countable over any range in one step. */
final class NodeSet {
    final BitSet bits;
    private final int[] before;

    // How many of them had room, and were idle, at one version of the node table.
    long countedAt = -1;
    int withRoom;
    int idle;

    NodeSet(BitSet bits, int nodes) {
        this.bits = bits;
        before = new int[nodes + 1];
        for (int node = 0; node < nodes; node++) {
            before[node + 1] = before[node] + (bits.get(node) ? 1 : 0);
        }
    }

    int count(int first, int end) {
        return before[end] - before[first];
    }

    /** Adds an offer for each run of its nodes in a range. */
    void addOffers(int first, int end, int tasks, List<Offer> offers) {
        Offer offer = new Offer(first, end, tasks);
        if (count(first, end) == end - first) {
            offers.add(offer);
        } else {
            offer.addPartsOn(bits, offers);
        }
    }
}
