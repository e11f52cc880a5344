package dev.allot;

import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.emit.Emit;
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
import dev.allot.notation.InputException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request was granted, as it stood at that moment. Immutable and safe to share between threads; it stays
 * readable after the job is cancelled or the graph changes. Times are seconds on the scheduler's clock.
 */
public final class Allocation {
    /** The job id of an allocation for which the scheduler was only asked. */
    public static final long NOT_BOOKED = -1;

    private final long jobId;
    private final Holding holding;
    private final Printer.Header header;
    private final Printer printer;
    private final Emit emit;
    private final @Nullable Selection selection;
    private final List<Task> tasks;

    Allocation(long jobId, Selection selection, Jobspec jobspec, Printer printer, Settings settings) {
        this.jobId = jobId;
        this.selection = selection;
        this.printer = printer;
        holding = selection.runs();
        int slots = settings.nslots() ? selection.slots() : 0;
        header = new Printer.Header(selection.start(), selection.end(), slots, jobspec.queue());
        emit = settings.emit();
        tasks = jobspec.tasks();
    }

    /** For a job that was adopted from its R, and so has no slots. */
    Allocation(long jobId, Holding holding, long start, long end, Printer printer, Settings settings) {
        this.jobId = jobId;
        this.holding = holding;
        this.printer = printer;
        selection = null;
        header = new Printer.Header(start, end, 0, null);
        emit = settings.emit();
        tasks = List.of();
    }

    private Allocation(long jobId, Allocation same, long start, long end) {
        this.jobId = jobId;
        holding = same.holding;
        printer = same.printer;
        emit = same.emit;
        tasks = same.tasks;
        selection = same.selection == null ? null : new Selection(same.selection, start, end);
        header = new Printer.Header(start, end, same.header.slots(), same.header.queue());
    }

    /** Returns the same resources as another job's, for another interval. */
    Allocation movedTo(long otherJob, long start, long end) {
        return new Allocation(otherJob, this, start, end);
    }

    Holding holding() {
        return holding;
    }

    /** Returns the id to cancel the job by, or {@link #NOT_BOOKED}. */
    public long jobId() {
        return jobId;
    }

    /** Returns the first second at which the resources are held. */
    public long start() {
        return header.start();
    }

    /** Returns the first second at which they no longer are. */
    public long end() {
        return header.end();
    }

    /** Returns the number of innermost slot instances. */
    public int nslots() {
        return selection == null ? 0 : selection.slots();
    }

    /** Returns every slot instance, each before those nested in it. */
    public List<Slot> slots() {
        return Slots.of(holding.topology(), new SlotLayout(holding, picks(), tasks));
    }

    /** Returns the ranks on which anything is held. */
    public IdSet ranks() {
        return new HeldNodes(holding).ranks();
    }

    /** Returns the names of those ranks' nodes, in the same order. */
    public Hostlist hosts() {
        return new HeldNodes(holding).hosts();
    }

    /** Returns how much of a type is held, shadowed vertices included: the sum of sizes, in the vertices' units. */
    public long amount(String type) {
        return holding.amountOf(holding.topology().graph().typeNamed(type));
    }

    /** Returns how many vertices of a type, such as {@code rack}, are held or have something held beneath them. */
    public int spanned(String type) {
        Topology topology = holding.topology();
        int wanted = topology.graph().typeNamed(type);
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

    /** Tells what is held of each node and in it, shadowed vertices included. One type of one node may come in parts. */
    public void forEachAmountInNodes(AmountVisitor visitor) {
        new NodeAmounts(holding, visitor).visit();
    }

    /** Returns how much is held of each vertex, by the graph's numbers, shadowed vertices included. */
    public Map<Integer, Long> amountsByVertex() {
        Topology topology = holding.topology();
        Holding single = holding.byVertex();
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

    /** Hears of an amount that is held. */
    public interface AmountVisitor {
        /** Takes the graph's numbers of the node and of the type. */
        void held(int node, int type, long amount);
    }

    /** Returns R version 1 (RFC 20) as one line of JSON, without {@code scheduling}. */
    public String toR() {
        return print(Format.RV1_NOSCHED).stripTrailing();
    }

    /**
     * Returns the allocation in a format. The text ends with a line break.
     *
     * @throws InputException if canonical R is asked of a job that was adopted, which has no jobspec
     */
    public String print(Format format) {
        if (format == Format.CANONICAL && selection != null) {
            return CanonicalText.of(selection, tasks);
        }
        return printer.grant(new HoldingListing(holding.byVertex(), emit, picks()), format, header);
    }

    private List<Pick> picks() {
        return selection == null ? List.of() : selection.picks();
    }

    /** Returns {@link #toR}. */
    @Override
    public String toString() {
        return toR();
    }
}
