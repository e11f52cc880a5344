package dev.allot.match.state;

import dev.allot.calendar.DownVertices;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns picks into the items of a holding, and counts their innermost slot instances. */
final class PickItems {
    final Holding holding;
    int slots;

    private final MachineState machine;
    private @Nullable Map<Integer, Integer> firstRoutes;
    private int lastWholeNode = -1;

    PickItems(MachineState machine, Pick[] picks) {
        this.machine = machine;
        Holding.Builder items = new Holding.Builder(machine.topology);
        add(picks, items);
        holding = items.build();
    }

    private void add(Pick[] list, Holding.Builder items) {
        for (Pick pick : list) {
            if (pick.form != null) {
                slots += pick.form.innermost() ? 1 : 0;
            } else {
                if (pick.leaves != null) {
                    long[] bits = pick.leaves.bits();
                    for (int word = 0; word < bits.length; word++) {
                        items.addLeaves(pick.position + word * Long.SIZE, bits[word], pick.use);
                    }
                } else if (pick.use != Use.PATH) {
                    hold(placeOf(pick), pick.use, pick.amount, items);
                }
                int node = machine.wholeNodes.any() ? machine.topology.nodeOf(pick.position) : -1;
                if (node >= 0 && node != lastWholeNode && machine.wholeNodes.includes(machine.topology.type(node))) {
                    lastWholeNode = node;
                    hold(node, Use.DECLARED_WHOLE, machine.topology.size(node), items);
                }
            }
            add(pick.parts, items);
        }
    }

    /** Shares of one pool must add up in one item, though they reached it by different routes. */
    private int placeOf(Pick pick) {
        Topology topology = machine.topology;
        if (pick.use != Use.AMOUNT || topology.isTree()) {
            return pick.position;
        }
        firstRoutes = firstRoutes == null ? new HashMap<>() : firstRoutes;
        return firstRoutes.computeIfAbsent(topology.vertex(pick.position), unused -> pick.position);
    }

    private void hold(int position, Use use, long amount, Holding.Builder items) {
        items.add(position, use, amount);
        DownVertices down = machine.calendar.down();
        if (use.isWhole() && machine.topology.row(position) >= 0 && !down.isEmpty()) {
            down.within(position).stream().forEach(offset -> items.leaveOut(position + offset));
        }
    }
}
