package dev.allot.engine;

import dev.allot.calendar.Holding;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The nodes on which a job holds anything, one for each rank, in the order of their ranks. */
final class HeldNodes {
    private final Topology topology;

    /** Rank and position, packed so that they sort by rank. */
    private long[] nodes = new long[4];

    private int count;

    HeldNodes(Holding holding) {
        topology = holding.topology();
        NodeIndex index = topology.nodes();
        int done = Topology.TOP;
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            for (int at = position; at > done && topology.isWithinNode(at); at = topology.parent(at)) {
                addIfNode(at);
            }
            done = position;
            int end = holding.use(item).isWhole() ? index.before(topology.end(position)) : 0;
            for (int number = index.before(position + 1); number < end; number++) {
                if (holding.shadows(index.position(number))) {
                    addIfNode(index.position(number));
                }
            }
        }
        Arrays.sort(nodes, 0, count);
    }

    private void addIfNode(int position) {
        if (topology.isNode(position)) {
            nodes = count < nodes.length ? nodes : Arrays.copyOf(nodes, 4 * count);
            nodes[count++] = (long) topology.rank(topology.positionOf(topology.vertex(position))) << 32 | position;
        }
    }

    IdSet ranks() {
        IdSet.Builder ranks = new IdSet.Builder();
        for (int i = 0; i < count; i++) {
            ranks.add(nodes[i] >>> 32);
        }
        return ranks.build();
    }

    Hostlist hosts() {
        List<String> names = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            if (i == 0 || nodes[i] >>> 32 != nodes[i - 1] >>> 32) {
                names.add(topology.graph().name(topology.vertex((int) nodes[i])));
            }
        }
        return Hostlist.of(names);
    }
}
