package dev.allot.calendar;

import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.inventory.NodeKind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The positions that are down, and what they leave of each node. */
public final class DownVertices {
    private final Inventory inventory;
    private final Topology topology;
    private final BitSet down = new BitSet();

    /** By number: the nodes that are up, as is all above them; and those in which something is down. */
    private final BitSet nodesUp = new BitSet();

    private final BitSet impaired = new BitSet();

    /** By the whole kind and what it lacks. */
    private final Map<List<Object>, NodeKind> reducedKinds = new HashMap<>();

    DownVertices(Inventory inventory) {
        this.inventory = inventory;
        topology = inventory.topology();
        nodesUp.set(0, inventory.count());
    }

    public boolean isDown(int position) {
        return down.get(position);
    }

    public boolean isEmpty() {
        return down.isEmpty();
    }

    /** Returns the positions that are down in a subtree, counted from its top. */
    public BitSet within(int top) {
        return down.get(top, topology.end(top));
    }

    /** Returns the nodes that are up, as is all above them on their first route, in a set that must not be changed. */
    public BitSet nodesUp() {
        return nodesUp;
    }

    public boolean isAnyNodeImpaired() {
        return !impaired.isEmpty();
    }

    /** Returns whether a position lies in a node in which something is down. */
    public boolean isImpairedAround(int position) {
        return topology.isWithinNode(position) && impaired.get(topology.nodes().around(position));
    }

    /** Returns whether something that is held is down, or lies beneath a vertex that is. */
    public boolean touches(Holding holding) {
        return down.stream().anyMatch(position -> holding.hasItemWithin(position) || holding.shadows(position));
    }

    void set(int position, boolean isDown) {
        down.set(position, isDown);
    }

    /** Looks at a node again, and returns its kind less what is down. Nodes that lack the same share one. */
    NodeKind review(int number) {
        int node = topology.nodes().position(number);
        int above = node;
        while (above != Topology.TOP && !down.get(above)) {
            above = topology.parent(above);
        }
        BitSet lacking = within(node);
        for (int at = lacking.nextSetBit(1); at >= 0; at = lacking.nextSetBit(topology.end(node + at) - node)) {
            lacking.set(at, topology.end(node + at) - node);
        }
        // A node with several parents is counted once.
        lacking.set(0, above != Topology.TOP || topology.positionOf(topology.vertex(node)) != node);
        nodesUp.set(number, !lacking.get(0));
        impaired.set(number, lacking.length() > 1);
        NodeKind whole = inventory.kind(number);
        return lacking.isEmpty()
                ? whole
                : reducedKinds.computeIfAbsent(
                        List.of(whole.id, lacking),
                        same -> whole.without(inventory.kindCount() + reducedKinds.size(), lacking));
    }
}
