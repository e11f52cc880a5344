package dev.allot.engine;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Gres;
import dev.allot.match.state.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** What a job holds of each node, shadowed vertices included, in the order of the nodes' numbers. */
public final class Footprint {
    private final Topology topology;
    private final Booking booking;
    private final int coreType;
    private final int memoryType;
    private final int gpuType;
    private final List<Share> shares = new ArrayList<>();

    /**
     * What is held of each of a half-open range of like nodes, in the graph's units.
     *
     * @param whole whether the node itself is held
     */
    public record Share(int first, int end, boolean whole, long cores, long memory, long gpus) {
        public int nodes() {
            return end - first;
        }

        private Share plus(Share other) {
            return new Share(
                    first, end, whole || other.whole, cores + other.cores, memory + other.memory, gpus + other.gpus);
        }
    }

    Footprint(Topology topology, Booking booking, @Nullable Selection selection) {
        this.topology = topology;
        this.booking = booking;
        coreType = topology.graph().typeNamed("core");
        memoryType = topology.graph().typeNamed("memory");
        gpuType = topology.graph().typeNamed("gpu");
        if (selection == null || !selection.forEachRange(this::addLike)) {
            add(booking.runs());
        }
        shares.sort((one, other) -> Integer.compare(one.first, other.first));
    }

    public List<Share> shares() {
        return shares;
    }

    public BitSet nodes() {
        BitSet nodes = new BitSet();
        shares.forEach(share -> nodes.set(share.first, share.end));
        return nodes;
    }

    /** Tells the licences and generic resources that are held apart from whole nodes, unless the graph has only plain GPUs. */
    public void forEachDevice(ObjLongConsumer<String> visitor) {
        ResourceGraph graph = topology.graph();
        boolean hasOthers = false;
        for (int type = 0; type < graph.typeCount(); type++) {
            hasOthers |= type != gpuType && isDevice(graph.typeName(type));
        }
        Holding holding = hasOthers ? booking.runs() : null;
        for (int item = 0; holding != null && item < holding.size(); item++) {
            int position = holding.position(item);
            String type = graph.typeName(topology.type(position));
            if (isHeld(holding, item) && holding.use(item) != Use.PATH && isDevice(type)) {
                String above = graph.typeName(topology.type(topology.parent(position)));
                visitor.accept(Gres.kindOf(above).equals(type) ? above : type, holding.amount(item));
            }
        }
    }

    private static boolean isDevice(String type) {
        return Gres.isOne(type) || type.startsWith(Gres.LICENCE);
    }

    private void addLike(Holding ofOneNode, int first, int end) {
        Share all = new Share(first, end, false, 0, 0, 0);
        for (int item = 0; item < ofOneNode.size(); item++) {
            all = isHeld(ofOneNode, item) ? all.plus(shareOf(ofOneNode, item)) : all;
        }
        shares.add(all);
    }

    private void add(Holding holding) {
        NodeIndex nodes = topology.nodes();
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            if (isHeld(holding, item) && topology.isWithinNode(position)) {
                add(shareOf(holding, item));
            } else if (isHeld(holding, item) && holding.use(item).isWhole()) {
                for (int number = nodes.before(position); number < nodes.before(topology.end(position)); number++) {
                    add(shareOf(nodes.position(number), 1, true));
                }
            }
        }
    }

    /** The items of one node come together. */
    private void add(Share share) {
        int last = shares.size() - 1;
        if (last >= 0 && shares.get(last).first == share.first) {
            shares.set(last, shares.get(last).plus(share));
        } else {
            shares.add(share);
        }
    }

    private static boolean isHeld(Holding holding, int item) {
        return !holding.isCovered(item) && holding.use(item) != Use.SHARED;
    }

    private Share shareOf(Holding holding, int item) {
        return shareOf(
                holding.position(item), holding.amount(item), holding.use(item).isWhole());
    }

    /** A node with several parents goes by its first number. */
    private Share shareOf(int position, long amount, boolean whole) {
        int node = topology.nodeOf(position);
        int number = topology.nodes().before(topology.positionOf(topology.vertex(node)));
        return new Share(
                number,
                number + 1,
                position == node,
                amountOf(coreType, position, amount, whole),
                amountOf(memoryType, position, amount, whole),
                amountOf(gpuType, position, amount, whole));
    }

    private long amountOf(int type, int position, long amount, boolean whole) {
        return (topology.type(position) == type ? amount : 0)
                + (whole ? topology.totals().shadowedBy(position, type) : 0);
    }
}
