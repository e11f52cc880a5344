package dev.allot.queue.choice;

import dev.allot.inventory.Inventory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A half-open range of like nodes, each of which can take, or is given, so many tasks. */
public record Offer(int first, int end, int tasks) {
    public int nodes() {
        return end - first;
    }

    /** Adds an offer for each run of its nodes that is in a set. */
    void addPartsOn(BitSet nodes, List<Offer> offers) {
        for (int from = nodes.nextSetBit(first); from >= 0 && from < end; ) {
            int to = Math.min(end, nodes.nextClearBit(from));
            offers.add(new Offer(from, to, tasks));
            from = nodes.nextSetBit(to);
        }
    }

    static List<Offer> within(List<Offer> offers, BitSet nodes) {
        List<Offer> parts = new ArrayList<>();
        offers.forEach(offer -> offer.addPartsOn(nodes, parts));
        return parts;
    }

    /** Adds an offer of nodes of one build, or lengthens the last if that is the same. */
    public static void add(List<Offer> offers, int first, int end, long tasks, Inventory machine) {
        Offer last = offers.isEmpty() ? null : offers.get(offers.size() - 1);
        if (last != null
                && last.end == first
                && last.tasks == tasks
                && machine.build(first).index() == machine.build(first - 1).index()) {
            offers.set(offers.size() - 1, new Offer(last.first, end, last.tasks));
        } else {
            offers.add(new Offer(first, end, (int) tasks));
        }
    }

    long total() {
        return (long) nodes() * tasks;
    }

    public static BitSet nodesOf(List<Offer> offers) {
        int end = 0;
        for (int i = 0; i < offers.size(); i++) {
            end = Math.max(end, offers.get(i).end);
        }
        BitSet nodes = new BitSet(end);
        for (Offer offer : offers) {
            nodes.set(offer.first, offer.end);
        }
        return nodes;
    }
}
