package dev.allot;

import dev.allot.emit.write.SlotLayout;
import dev.allot.engine.Grant;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.match.state.Pick;
import dev.allot.notation.IdSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One instance of a jobspec's slot, and where it went. Immutable.
 *
 * @param tasks how many of the jobspec's tasks run on it
 * @param parts what its entries were given, those of nested slots included
 */
public record Slot(String label, long tasks, List<Part> parts) {
    /** Copies the list. */
    public Slot {
        parts = List.copyOf(parts);
    }

    private record Key(String type, String place, int rank, String unit) {}

    static List<Slot> allOf(Grant grant) {
        Topology topology = grant.holding().topology();
        SlotLayout layout = grant.slotLayout();
        List<Slot> slots = new ArrayList<>();
        for (Pick slot : layout.slots()) {
            Map<Key, List<Pick>> groups = new LinkedHashMap<>();
            collect(topology, layout, slot, groups);
            List<Part> parts = new ArrayList<>();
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

    private static Part part(Topology topology, Key key, List<Pick> picks) {
        IdSet.Builder ids = new IdSet.Builder();
        long amount = 0;
        for (Pick pick : picks) {
            ids.add(Math.max(0, topology.graph().id(topology.vertex(pick.position()))));
            amount += pick.amount();
        }
        return new Part(key.type(), key.place(), key.rank(), ids.build(), amount, key.unit());
    }

    /**
     * The vertices of one type that a slot was given in one place.
     *
     * @param place the name of the node that they are or lie in; else the path of their parent
     * @param rank that node's rank, or -1 outside nodes
     * @param amount the sum of what was taken of them, in {@code unit}; their number if they are no pools
     * @param unit empty if they have none
     */
    public record Part(String type, String place, int rank, IdSet ids, long amount, String unit) {}
}
