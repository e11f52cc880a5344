package dev.allot;

import dev.allot.engine.Engine;
import dev.allot.find.Census;
import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * How busy one node is at the present time. Immutable.
 *
 * @param parent the path of the vertex that it lies in, such as a rack
 * @param up false if it or a vertex above it is down
 * @param held how many of {@code capacity} running jobs hold
 * @param capacity its cores; or 1, the node itself, if it has none
 * @param inUse whether a running job holds anything of it, cores or not
 * @param reserved whether a job that starts later holds anything of it
 */
public record NodeLoad(
        String name, String parent, boolean up, long held, long capacity, boolean inUse, boolean reserved) {

    /** Reads off the calendar the nodes at, beneath or around some positions. */
    static List<NodeLoad> within(Engine machine, BitSet places) {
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
