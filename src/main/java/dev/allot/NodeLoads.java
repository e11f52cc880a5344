package dev.allot;

import dev.allot.find.Census;
import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads each node's {@link NodeLoad} off the calendar. */
final class NodeLoads {
    private NodeLoads() {}

    /** Returns the nodes at, beneath or around some positions. */
    static List<NodeLoad> within(IndexedMachine machine, BitSet places) {
        Topology topology = machine.topology();
        Census census = machine.census();
        BitSet running = census.held(true);
        BitSet reserved = census.held(false);
        int coreType = machine.graph().typeNamed("core");
        BitSet wanted = new BitSet();
        places.stream()
                .map(place -> topology.isWithinNode(place) ? topology.nodeOf(place) : place)
                .forEach(top -> wanted.set(top, topology.end(top)));
        List<NodeLoad> loads = new ArrayList<>();
        for (int at = wanted.nextSetBit(0);
                at >= 0;
                at = wanted.nextSetBit(topology.isNode(at) ? topology.end(at) : at + 1)) {
            if (!topology.isNode(at) || (!topology.isTree() && topology.positionOf(topology.vertex(at)) != at)) {
                continue;
            }
            int node = at;
            BitSet held = running.get(node, topology.end(node));
            long cores = topology.totals().beneath(node, coreType);
            long heldCores = held.stream()
                    .filter(offset -> topology.type(node + offset) == coreType)
                    .mapToLong(offset -> topology.size(node + offset))
                    .sum();
            loads.add(new NodeLoad(
                    machine.graph().name(topology.vertex(node)),
                    topology.pathOfParent(node),
                    !census.isDown(node),
                    cores > 0 ? heldCores : held.get(0) ? 1 : 0,
                    Math.max(1, cores),
                    !held.isEmpty(),
                    !reserved.get(node, topology.end(node)).isEmpty()));
        }
        return loads;
    }
}
