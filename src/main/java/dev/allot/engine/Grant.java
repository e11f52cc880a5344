package dev.allot.engine;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.emit.Format;
import dev.allot.emit.write.CanonicalText;
import dev.allot.emit.write.HoldingListing;
import dev.allot.emit.write.Printer;
import dev.allot.emit.write.SlotLayout;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Task;
import dev.allot.match.state.Pick;
import dev.allot.match.state.Selection;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a request was granted, as it stood at that moment. It stays readable after the job ends or the graph changes. */
public final class Grant {
    private final Booking booking;
    private final Printer printer;
    private final EngineOptions options;

    // Null for a job that was adopted, and so has no slots.
    private final @Nullable Selection selection;
    private final @Nullable Jobspec jobspec;

    Grant(
            Booking booking,
            @Nullable Selection selection,
            @Nullable Jobspec jobspec,
            Printer printer,
            EngineOptions options) {
        this.booking = booking;
        this.selection = selection;
        this.jobspec = jobspec;
        this.printer = printer;
        this.options = options;
    }

    /** Returns the same resources as another job's, for another interval. */
    Grant movedTo(long job, long start, long end) {
        Selection moved = selection == null ? null : new Selection(selection, start, end);
        return new Grant(new Booking(job, holding(), start, end), moved, jobspec, printer, options);
    }

    public Booking booking() {
        return booking;
    }

    public Holding holding() {
        return booking.runs();
    }

    private Topology topology() {
        return selection != null ? selection.topology() : holding().topology();
    }

    public long start() {
        return booking.start();
    }

    public long end() {
        return booking.end();
    }

    public int nslots() {
        return selection == null ? 0 : selection.slots();
    }

    public SlotLayout slotLayout() {
        return new SlotLayout(holding(), picks(), tasks());
    }

    public IdSet ranks() {
        return new HeldNodes(holding()).ranks();
    }

    public Hostlist hosts() {
        return new HeldNodes(holding()).hosts();
    }

    /** Returns the numbers of its nodes, if they were filled range by range; else null. */
    public @Nullable BitSet filledNodes() {
        BitSet nodes = new BitSet();
        return selection != null && selection.forEachRange((one, first, end) -> nodes.set(first, end)) ? nodes : null;
    }

    public long amount(String type) {
        int number = topology().graph().typeNamed(type);
        long[] sum = {0};
        return selection != null
                        && selection.forEachRange((one, first, end) -> sum[0] += (end - first) * one.amountOf(number))
                ? sum[0]
                : holding().amountOf(number);
    }

    /** Returns how many vertices of a type, such as {@code rack}, are held or have something held beneath them. */
    public int spanned(String type) {
        Topology topology = topology();
        int wanted = topology.graph().typeNamed(type);
        BitSet nodes = wanted >= 0
                        && !topology.facts().of(wanted).isSometimesInsideNodes()
                        && !topology.facts().of(wanted).overlaps()
                ? filledNodes()
                : null;
        return nodes != null ? spannedBy(nodes, wanted) : spannedByItems(wanted);
    }

    private int spannedBy(BitSet nodes, int type) {
        Topology topology = topology();
        if (topology.nodes().areAllOf(type)) {
            return nodes.cardinality();
        }
        int spanned = 0;
        for (int number = nodes.nextSetBit(0); number >= 0; ) {
            int at = topology.nodes().position(number);
            while (at > Topology.TOP && topology.type(at) != type) {
                at = topology.parent(at);
            }
            spanned += at > Topology.TOP ? 1 : 0;
            number = nodes.nextSetBit(at > Topology.TOP ? topology.nodes().before(topology.end(at)) : number + 1);
        }
        return spanned;
    }

    private int spannedByItems(int wanted) {
        Holding holding = holding();
        Topology topology = holding.topology();
        BitSet seen = new BitSet(0);
        int spanned = 0;
        for (int item = 0, done = Topology.TOP; item < holding.size() && wanted >= 0; item++) {
            int position = holding.position(item);
            boolean descends = holding.use(item).isWhole() && topology.totals().shadowedBy(position, wanted) > 0;
            int last = descends ? topology.end(position) - 1 : position;
            spanned += topology.type(position) == wanted ? holding.length(item) - 1 : 0;
            for (int at = last; at > done; at = at > position ? at - 1 : topology.parent(at)) {
                boolean counts = topology.type(at) == wanted && (at <= position || topology.shadows(position, at));
                if (counts && (topology.isTree() || !seen.get(topology.vertex(at)))) {
                    spanned++;
                    seen.set(topology.isTree() ? 0 : topology.vertex(at));
                }
            }
            done = Math.max(done, last);
        }
        return spanned;
    }

    public Footprint footprint() {
        return new Footprint(topology(), booking, selection);
    }

    /** Returns how much is held of each vertex, by the graph's numbers, shadowed vertices included. */
    public Map<Integer, Long> amountsByVertex() {
        Topology topology = topology();
        Holding single = holding().byVertex();
        Map<Integer, Long> amounts = new HashMap<>();
        for (int item = 0; item < single.size(); item++) {
            int top = single.position(item);
            if (single.use(item) != Use.SHARED) {
                amounts.putIfAbsent(topology.vertex(top), single.amount(item));
            }
            for (int position = top + 1; single.use(item).isWhole() && position < topology.end(top); position++) {
                if (single.shadows(position)) {
                    amounts.put(topology.vertex(position), topology.size(position));
                }
            }
        }
        return amounts;
    }

    public String print(Format format) {
        if (format == Format.CANONICAL && selection != null) {
            return CanonicalText.of(selection, tasks());
        }
        Printer.Header header = new Printer.Header(
                start(), end(), options.nslots() ? nslots() : 0, jobspec == null ? null : jobspec.queue());
        return printer.grant(new HoldingListing(holding(), options.emit(), this::picks), format, header);
    }

    private List<Pick> picks() {
        return selection == null ? List.of() : selection.picks();
    }

    private List<Task> tasks() {
        return jobspec == null ? List.of() : jobspec.tasks();
    }
}
