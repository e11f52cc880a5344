package dev.allot.match.state;

import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a request would be given, and when. It keeps its slots, so a writer can say what belongs to which. */
public final class Selection {
    private final MachineState machine;
    private final Pick[] picks;
    private final long start;
    private final long end;
    private final Holding holding;
    private @Nullable Map<Integer, Integer> firstRoutes;
    private int slots;
    private int lastWholeNode = -1;

    public Selection(MachineState machine, Pick[] picks, long start, long end) {
        this.machine = machine;
        this.picks = picks;
        this.start = start;
        this.end = end;
        Holding.Builder items = new Holding.Builder(machine.topology);
        add(picks, items);
        holding = items.build();
    }

    /** Makes the same choice for another interval. */
    public Selection(Selection same, long start, long end) {
        machine = same.machine;
        picks = same.picks;
        holding = same.holding;
        slots = same.slots;
        this.start = start;
        this.end = end;
    }

    /** Joins choices for one interval on different nodes. Empty if one holds anything outside its nodes. */
    public static Optional<Selection> joined(List<Selection> parts) {
        Selection first = parts.get(0);
        if (parts.size() == 1) {
            return Optional.of(first);
        }
        Topology topology = first.machine.topology;
        boolean withinNodes = parts.stream()
                .allMatch(part -> IntStream.range(0, part.holding.size())
                        .allMatch(item -> topology.isWithinNode(part.holding.position(item))));
        Pick[] picks = parts.stream().flatMap(part -> Arrays.stream(part.picks)).toArray(Pick[]::new);
        return withinNodes
                ? Optional.of(new Selection(first.machine, picks, first.start, first.end))
                : Optional.empty();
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
        Topology topology = machine.topology;
        if (use.isWhole() && topology.row(position) >= 0 && !machine.down.isEmpty()) {
            machine.down.get(position, topology.end(position)).stream()
                    .forEach(offset -> items.leaveOut(position + offset));
        }
    }

    /** Returns the picks for the request's outermost entries. */
    public List<Pick> picks() {
        return Pick.oneByOne(picks);
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    /** Returns what is held, with leaves in runs. */
    public Holding runs() {
        return holding;
    }

    /** Returns the number of innermost slot instances. */
    public int slots() {
        return slots;
    }
}
