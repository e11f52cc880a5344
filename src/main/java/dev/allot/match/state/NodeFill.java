package dev.allot.match.state;

import dev.allot.calendar.Holding;
import dev.allot.calendar.NodeRows;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;

/** What an entry takes of one node, which stands for every node that it would take the same of. */
public final class NodeFill {
    final Need need;
    final int node;
    final Pick pick;
    final Holding holding;
    final NodeRows rows;
    final int slots;

    /** Takes the pick of a node, for an entry of nodes or a slot whose sole member that is. */
    public NodeFill(MachineState machine, Need need, Pick pick) {
        this.need = need;
        this.pick = pick;
        node = pick.position;
        PickItems items = new PickItems(machine, new Pick[] {at(machine.topology, node)});
        holding = items.holding;
        slots = items.slots;
        rows = NodeRows.of(holding, machine.calendar.inventory());
    }

    public boolean isFor(Need other) {
        return need.equals(other);
    }

    /** Returns the same picks in the node at a position. */
    Pick at(Topology topology, int other) {
        Pick moved = other == node ? pick : pick.movedBy(other - node);
        return need instanceof SlotNeed slot ? moved.asInstanceOf(slot, topology) : moved;
    }
}
