package dev.allot.match.state;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Holding;
import dev.allot.calendar.NodeRows;
import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a request would be given, and when. It keeps its slots, so a writer can say what belongs to which.
 *
 * <p>One that is made of {@link NodeFill}s spells out its picks and its holding only when they are asked for.
 */
public final class Selection implements Supplier<Holding> {
    private final Topology topology;
    private final long start;
    private final long end;
    private final int slots;

    // Either picks, or nodes with a fill for each and the rows of those.
    private final Pick @Nullable [] picks;
    private final int[] nodes;
    private final NodeFill[] fills;
    private final @Nullable NodeRows rows;

    private volatile @Nullable Holding holding;

    public Selection(MachineState machine, Pick[] picks, long start, long end) {
        PickItems items = new PickItems(machine, picks);
        topology = machine.topology;
        this.start = start;
        this.end = end;
        slots = items.slots;
        this.picks = picks;
        nodes = new int[0];
        fills = new NodeFill[0];
        rows = null;
        holding = items.holding;
    }

    /** Takes the numbers of nodes in the order in which they were chosen, and what is taken of each. */
    public Selection(MachineState machine, int[] nodes, NodeFill[] fills, long start, long end) {
        topology = machine.topology;
        this.start = start;
        this.end = end;
        picks = null;
        this.nodes = nodes;
        this.fills = fills;
        rows = new NodeRows(machine.calendar.inventory());
        int count = 0;
        for (int from = 0, to; from < nodes.length; from = to) {
            to = endOfRange(from);
            int first = Math.min(nodes[from], nodes[to - 1]);
            rows.addLike(fills[from].rows, first, first + to - from);
            count += fills[from].slots * (to - from);
        }
        slots = count;
    }

    /** Returns where the consecutive nodes end that have one fill from an index on. */
    private int endOfRange(int from) {
        int to = from + 1;
        int step = to < nodes.length && nodes[to] < nodes[from] ? -1 : 1;
        while (to < nodes.length && nodes[to] == nodes[to - 1] + step && fills[to] == fills[from]) {
            to++;
        }
        return to;
    }

    /** Hears that each of a half-open range of nodes has the like of what is held of one. */
    public interface RangeVisitor {
        void visit(Holding ofOneNode, int first, int end);
    }

    /** Tells what is held range by range, and returns true, if this is made of fills. */
    public boolean forEachRange(RangeVisitor visitor) {
        for (int from = 0, to; from < nodes.length; from = to) {
            to = endOfRange(from);
            int first = Math.min(nodes[from], nodes[to - 1]);
            if (fills[from].holding.size() > 0) {
                visitor.visit(fills[from].holding, first, first + to - from);
            }
        }
        return picks == null;
    }

    /** Makes the same choice for another interval. */
    public Selection(Selection same, long start, long end) {
        topology = same.topology;
        this.start = start;
        this.end = end;
        slots = same.slots;
        picks = same.picks;
        nodes = same.nodes;
        fills = same.fills;
        rows = same.rows;
        holding = same.holding;
    }

    /** Joins choices for one interval on different nodes. Empty if one holds anything outside its nodes, or what another does. */
    public static Optional<Selection> joined(MachineState machine, List<Selection> parts) {
        Selection first = parts.get(0);
        if (parts.size() == 1) {
            return Optional.of(first);
        }
        boolean withinNodes = parts.stream()
                .map(Selection::runs)
                .allMatch(held -> IntStream.range(0, held.size())
                        .allMatch(item -> machine.topology.isWithinNode(held.position(item))));
        Pick[] all =
                parts.stream().flatMap(part -> Arrays.stream(part.outermost())).toArray(Pick[]::new);
        return withinNodes && (machine.topology.isTree() || areDisjoint(parts))
                ? Optional.of(new Selection(machine, all, first.start, first.end))
                : Optional.empty();
    }

    /** Adds a choice for the same interval that has nothing in common with this. */
    public Selection plus(MachineState machine, Selection other) {
        Pick[] all = Stream.concat(Arrays.stream(outermost()), Arrays.stream(other.outermost()))
                .toArray(Pick[]::new);
        return new Selection(machine, all, start, end);
    }

    private static boolean areDisjoint(List<Selection> parts) {
        BitSet taken = new BitSet();
        for (Selection part : parts) {
            Holding held = part.runs().byVertex();
            if (held.holdsAnyOf(taken)) {
                return false;
            }
            held.addFootprintTo(taken);
        }
        return true;
    }

    /** Returns the picks for the request's outermost entries. */
    public List<Pick> picks() {
        return Pick.oneByOne(outermost());
    }

    private Pick[] outermost() {
        if (picks != null) {
            return picks;
        }
        Pick[] all = new Pick[nodes.length];
        for (int i = 0; i < all.length; i++) {
            all[i] = fills[i].at(topology, topology.nodes().position(nodes[i]));
        }
        return all;
    }

    public Topology topology() {
        return topology;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    @Override
    public Holding get() {
        return runs();
    }

    /** Returns what is held, with leaves in runs. */
    public Holding runs() {
        Holding known = holding;
        if (known == null) {
            Holding.Builder items = new Holding.Builder(topology);
            for (int i = 0; i < nodes.length; i++) {
                items.addMoved(fills[i].holding, topology.nodes().position(nodes[i]) - fills[i].node);
            }
            known = items.build();
            holding = known;
        }
        return known;
    }

    /** Returns the number of innermost slot instances. */
    public int slots() {
        return slots;
    }

    /** Returns what is to be entered in the calendar. */
    public Booking booking(long job) {
        return new Booking(job, this, rows, start, end);
    }
}
