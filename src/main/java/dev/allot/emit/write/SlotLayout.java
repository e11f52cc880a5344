package dev.allot.emit.write;

import dev.allot.calendar.Holding;
import dev.allot.emit.Emit;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Task;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Pick;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A selection's picks in a fixed order, entries as the jobspec has them and then graph order, with their tasks. */
public final class SlotLayout {
    private final IdentityHashMap<Pick, List<Pick>> orderedParts = new IdentityHashMap<>();
    private final IdentityHashMap<Pick, Long> tasks = new IdentityHashMap<>();
    private final List<Pick> slots = new ArrayList<>();
    private final List<Pick> outermost;

    public SlotLayout(Holding holding, List<Pick> picks, List<Task> taskList) {
        outermost = ordered(picks);
        collectSlots(outermost);
        for (Task task : taskList) {
            List<Pick> instances = slots.stream()
                    .filter(slot -> task.slot().equals(slot.entry().label()))
                    .toList();
            if (task.countsWholeNodes()) {
                spreadByNode(task, instances, holding);
            } else {
                spread(task, instances);
            }
        }
    }

    public List<Pick> outermost() {
        return outermost;
    }

    public List<Pick> partsOf(Pick pick) {
        return orderedParts.getOrDefault(pick, List.of());
    }

    /** Returns every slot instance, each before those nested in it. */
    public List<Pick> slots() {
        return slots;
    }

    public long tasksOn(Pick slot) {
        return tasks.getOrDefault(slot, 0L);
    }

    private List<Pick> ordered(List<Pick> picks) {
        for (Pick pick : picks) {
            List<Pick> parts = pick.parts();
            if (!parts.isEmpty()) {
                orderedParts.put(pick, ordered(parts));
            }
        }
        List<Pick> sorted = new ArrayList<>(picks);
        sorted.sort(Comparator.comparingInt(Pick::entryNumber).thenComparingInt(this::firstPosition));
        return sorted;
    }

    private int firstPosition(Pick pick) {
        return pick.isSlot() ? firstPosition(partsOf(pick).get(0)) : pick.position();
    }

    private void collectSlots(List<Pick> picks) {
        for (Pick pick : picks) {
            if (pick.isSlot()) {
                slots.add(pick);
            }
            collectSlots(partsOf(pick));
        }
    }

    private void spread(Task task, List<Pick> instances) {
        if (task.per() == Task.Per.TOTAL) {
            deal(task.count(), instances);
            return;
        }
        for (Pick slot : instances) {
            long each = task.per() == Task.Per.SLOT ? 1 : resources(slot, task);
            tasks.merge(slot, Amounts.times(task.count(), each), Amounts::plus);
        }
    }

    /** Deals each node's tasks out to the slots that are on it. */
    private void spreadByNode(Task task, List<Pick> instances, Holding holding) {
        Topology topology = holding.topology();
        Map<Integer, List<Pick>> slotsOnNode = new HashMap<>();
        for (Pick slot : instances) {
            nodesOf(slot, topology)
                    .distinct()
                    .forEach(node -> slotsOnNode
                            .computeIfAbsent(node, unused -> new ArrayList<>())
                            .add(slot));
        }
        Map<Integer, Long> held = new HashMap<>();
        boolean perNode = "node".equals(task.resourceType());
        if (!perNode) {
            new HoldingListing(holding, Emit.SHADOWED, List::of)
                    .walk((position, depth, amount, exclusive, inherited) -> {
                        if (topology.graph().type(topology.vertex(position)).equals(task.resourceType())) {
                            held.merge(topology.nodeOf(position), 1L, Long::sum);
                        }
                    });
        }
        slotsOnNode.forEach((node, onNode) ->
                deal(Amounts.times(task.count(), perNode ? 1 : held.getOrDefault(node, 0L)), onNode));
    }

    /** Returns the positions of the nodes that a pick lies in, names or holds. */
    private IntStream nodesOf(Pick pick, Topology topology) {
        int position = pick.position();
        if (!pick.isSlot() && topology.isWithinNode(position)) {
            return IntStream.of(topology.nodeOf(position));
        }
        if (!pick.isSlot() && pick.use().isWhole()) {
            NodeIndex nodes = topology.nodes();
            return IntStream.range(nodes.before(position), nodes.before(topology.end(position)))
                    .map(nodes::position);
        }
        return partsOf(pick).stream().flatMapToInt(part -> nodesOf(part, topology));
    }

    /** A total is dealt out in blocks: the first slots get one more if it does not divide. */
    private void deal(long total, List<Pick> instances) {
        for (int i = 0; i < instances.size(); i++) {
            tasks.merge(
                    instances.get(i), total / instances.size() + (i < total % instances.size() ? 1 : 0), Amounts::plus);
        }
    }

    private long resources(Pick pick, Task task) {
        long count = !pick.isSlot() && pick.entry().type().equals(task.resourceType()) ? 1 : 0;
        for (Pick part : partsOf(pick)) {
            count += resources(part, task);
        }
        return count;
    }
}
