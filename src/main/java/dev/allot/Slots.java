package dev.allot;

import dev.allot.emit.write.SlotLayout;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.match.state.Pick;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns a selection's slot instances into {@link Slot} values. */
final class Slots {
    private Slots() {}

    private record Key(String type, String place, int rank, String unit) {}

    static List<Slot> of(Topology topology, SlotLayout layout) {
        List<Slot> slots = new ArrayList<>();
        for (Pick slot : layout.slots()) {
            Map<Key, List<Pick>> groups = new LinkedHashMap<>();
            collect(topology, layout, slot, groups);
            List<Slot.Part> parts = new ArrayList<>();
            groups.forEach((key, picks) -> parts.add(part(topology, key, picks)));
            slots.add(new Slot(Objects.requireNonNullElse(slot.entry().label(), ""), layout.tasksOn(slot), parts));
        }
        return List.copyOf(slots);
    }

    private static void collect(Topology topology, SlotLayout layout, Pick parent, Map<Key, List<Pick>> groups) {
        for (Pick pick : layout.partsOf(parent)) {
            if (!pick.isSlot()) {
                int position = pick.position();
                int node = topology.nodeOf(position);
                ResourceGraph graph = topology.graph();
                String place = node >= 0 ? graph.name(topology.vertex(node)) : topology.pathOfParent(position);
                int rank = node >= 0 ? topology.rank(node) : -1;
                Key key = new Key(pick.entry().type(), place, rank, graph.unit(topology.vertex(position)));
                groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(pick);
            }
            collect(topology, layout, pick, groups);
        }
    }

    private static Slot.Part part(Topology topology, Key key, List<Pick> picks) {
        IdSet.Builder ids = new IdSet.Builder();
        long amount = 0;
        for (Pick pick : picks) {
            ids.add(Math.max(0, topology.graph().id(topology.vertex(pick.position()))));
            amount += pick.amount();
        }
        return new Slot.Part(key.type(), key.place(), key.rank(), ids.build(), amount, key.unit());
    }
}
