package dev.allot.inventory;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Counts how much of a {@link Gres} one job can have of a kind of node. */
public final class GresStock {
    private final NodeKind kind;

    /** One for all of it, but for shares of GPUs: a job's must lie in one, so each is a stock of its own. */
    private final List<Stock> stocks = new ArrayList<>();

    /** The offsets of GPUs that have parts. One serves only while nothing in it is held. */
    private final BitSet divided = new BitSet();

    /** Takes a node of the kind. */
    GresStock(Gres gres, NodeKind kind, Topology topology, int node) {
        this.kind = kind;
        ResourceGraph graph = topology.graph();
        Stock all = kind.stock(graph.typeNamed(gres.kind()));
        if (!topology.nodes().areSelfContained()) {
            stocks.add(all);
            return;
        }
        BitSet plain = new BitSet();
        all.offsets().forEach(offset -> {
            if (!liesOn(gres.path(), topology, node + offset)) {
                return;
            }
            if (Gres.isShareOfGpu(gres.kind())) {
                BitSet alone = new BitSet();
                alone.set(offset);
                stocks.add(new Stock(kind, alone));
            } else {
                (topology.end(node + offset) > node + offset + 1 ? divided : plain).set(offset);
            }
        });
        stocks.add(new Stock(kind, plain));
    }

    private static boolean liesOn(List<String> path, Topology topology, int position) {
        int at = position;
        for (int step = path.size() - 2; step >= 0; step--) {
            at = topology.parent(at);
            if (topology.type(at) != topology.graph().typeNamed(path.get(step))) {
                return false;
            }
        }
        return true;
    }

    /** Returns what is left where a row is held. */
    public long free(long[] held) {
        long free = 0;
        for (int i = 0; i < stocks.size(); i++) {
            free = Math.max(free, stocks.get(i).free(held, false));
        }
        for (int offset = divided.nextSetBit(0); offset >= 0; offset = divided.nextSetBit(offset + 1)) {
            free += kind.isClear(offset, held) ? 1 : 0;
        }
        return free;
    }
}
