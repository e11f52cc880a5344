package dev.allot.find;

import dev.allot.emit.write.Listing;
import dev.allot.graph.index.Topology;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The sum of some jobs' listings: the positions that they list, and how much they hold beneath each. */
final class Usage implements Listing.Visitor {
    final BitSet touched = new BitSet();
    final BitSet held = new BitSet();

    private final Topology topology;
    private final Map<Integer, long[]> beneath = new HashMap<>();
    private int lastListed = -1;

    Usage(Topology topology) {
        this.topology = topology;
    }

    void add(Listing listing) {
        lastListed = -1;
        listing.walk(this);
    }

    @Override
    public void vertex(int position, int depth, long amount, boolean exclusive, boolean parentExclusive) {
        boolean onlyOnTheWay = !exclusive && lastListed >= 0 && topology.contains(position, lastListed);
        lastListed = position;
        mark(position, touched);
        if (onlyOnTheWay) {
            return;
        }
        mark(position, held);
        for (int at = topology.parent(position); at > Topology.TOP; at = topology.parent(at)) {
            long[] amounts = beneath.computeIfAbsent(
                    at, unused -> new long[topology.graph().typeCount()]);
            amounts[topology.type(position)] += amount;
        }
    }

    /** A job lists a vertex by its own route, and {@code find} meets it by the first. */
    private void mark(int position, BitSet positions) {
        positions.set(topology.positionOf(topology.vertex(position)));
    }

    /** Returns whether anything is held beneath the position. */
    boolean counts(int position) {
        return beneath.containsKey(position);
    }

    long beneath(int position, int type) {
        long[] amounts = beneath.get(position);
        return amounts == null || type < 0 ? 0 : amounts[type];
    }
}
