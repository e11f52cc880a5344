package dev.allot.engine;

import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;

/** Goes through what a job holds node by node. */
record NodeAmounts(Holding holding, Grant.AmountVisitor visitor) {
    void visit() {
        Topology topology = holding.topology();
        NodeIndex nodes = topology.nodes();
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            Use use = holding.use(item);
            if (holding.isCovered(item) || use == Use.SHARED) {
                continue;
            }
            if (topology.isWithinNode(position)) {
                visit(position, holding.amount(item), use.isWhole());
                continue;
            }
            int end = use.isWhole() ? nodes.before(topology.end(position)) : 0;
            for (int number = nodes.before(position); number < end; number++) {
                visit(nodes.position(number), 1, true);
            }
        }
    }

    private void visit(int position, long amount, boolean whole) {
        Topology topology = holding.topology();
        int node = topology.vertex(topology.nodeOf(position));
        visitor.held(node, topology.type(position), amount);
        int types = whole && topology.row(position) >= 0 ? topology.graph().typeCount() : 0;
        for (int type = 0; type < types; type++) {
            long shadowed = topology.totals().shadowedBy(position, type);
            if (shadowed > 0) {
                visitor.held(node, type, shadowed);
            }
        }
    }
}
