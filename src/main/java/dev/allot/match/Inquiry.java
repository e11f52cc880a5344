package dev.allot.match;

import dev.allot.calendar.Booking;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.contention.Untangler;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.order.Orders;
import dev.allot.match.search.Arbiter;
import dev.allot.match.search.Granter;
import dev.allot.match.search.Search;
import dev.allot.match.search.VertexSearch;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Claims;
import dev.allot.match.state.Counts;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFilter;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import dev.allot.match.state.Selection;
import dev.allot.match.state.Window;
import dev.allot.match.when.StartTimes;
import dev.allot.match.why.Diagnosis;
import dev.allot.match.why.Diagnostician;
import dev.allot.notation.Durations;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One question about one request: the searches that it takes, which share a budget and what they have ruled out. */
final class Inquiry implements Search.Arbitration {
    private final MachineState machine;
    private final Orders orders;
    private final Claims claims;
    private final CompiledRequest request;
    private final NodeFilter filter;
    private final long duration;
    private final Budget budget;
    private final PickStack stack;
    private final Counts counts;
    private @Nullable Set<Long> deadEnds;

    /** What counts alone say of a request. */
    private enum Fit {
        YES,
        NO,
        UNDECIDED
    }

    /** The claims are empty, and are so again after any method returns. */
    Inquiry(MachineState machine, Orders orders, Claims claims, CompiledRequest request, Jobspec jobspec) {
        this.machine = machine;
        this.orders = orders;
        this.claims = claims;
        this.request = request;
        filter = machine.filter(jobspec.constraint());
        duration = jobspec.duration() == 0 ? Durations.END_OF_TIME : jobspec.duration();
        budget = new Budget(machine.rules.budget());
        stack = new PickStack(claims);
        counts = new Counts(request);
    }

    long visits() {
        return budget.visits();
    }

    boolean gaveUp() {
        return budget.isSpent();
    }

    Verdict now() {
        return countNow() == Fit.NO ? Verdict.Refusal.BUSY : at(machine.calendar.now(), false);
    }

    /** Says whether {@link #now} would grant the request, where counts can tell without choosing anything. */
    boolean fitsNow() {
        Fit counted = countNow();
        return counted == Fit.UNDECIDED
                ? at(machine.calendar.now(), false) instanceof Verdict.Fits
                : counted == Fit.YES;
    }

    private Fit countNow() {
        NodeSheets sheets = machine.calendar.sheets();
        if (sheets == null || request.variants().size() > 1) {
            return Fit.UNDECIDED;
        }
        Group group = request.variants().get(0);
        if (!group.demand.isFreeNow(machine.calendar, Topology.TOP)) {
            return Fit.NO;
        }
        Need[] needs = group.needs;
        long end = Math.min(machine.calendar.now() + duration, Durations.END_OF_TIME);
        for (Need need : needs) {
            if (need.isCountedByNode()
                    && !orders.openNodes(need.share(), sheets).suffice(need, filter, end, budget)) {
                return Fit.NO;
            }
        }
        boolean exact = needs.length == 1
                && needs[0].isCountedByNode()
                && needs[0].share().isExact();
        return exact && machine.areNodesPlain() ? Fit.YES : Fit.UNDECIDED;
    }

    Verdict whenIdle() {
        Verdict verdict = at(machine.calendar.now(), true);
        return verdict == Verdict.Refusal.BUSY ? Verdict.Refusal.NEVER : verdict;
    }

    Verdict earliest() {
        long now = machine.calendar.now();
        Verdict verdict = now();
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        Availability always = new Availability(machine, window(now, false), claims, budget);
        StartTimes times = new StartTimes(request, always, duration, budget);
        long first = times.firstFrom(now);
        // The first time that counts allow nearly always works, and then proves the request satisfiable too.
        if (first > now && first != Sheet.NEVER) {
            verdict = at(first, false);
        }
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        if (whenIdle() == Verdict.Refusal.NEVER) {
            return Verdict.Refusal.NEVER;
        }
        return first == Sheet.NEVER ? verdict : atLaterEnds(times, first);
    }

    /** A request that does not fit can only begin to when some booking ends. */
    private Verdict atLaterEnds(StartTimes times, long tried) {
        long[] ends = machine.calendar.bookings().stream()
                .mapToLong(Booking::end)
                .sorted()
                .distinct()
                .toArray();
        long allowed = tried;
        for (long end : ends) {
            allowed = end > allowed ? times.firstFrom(end) : allowed;
            Verdict verdict = allowed == end && end > tried ? at(end, false) : Verdict.Refusal.BUSY;
            if (verdict != Verdict.Refusal.BUSY) {
                return verdict;
            }
        }
        return Verdict.Refusal.BUSY;
    }

    Diagnosis diagnose(boolean idle) {
        Availability availability = new Availability(machine, window(machine.calendar.now(), idle), claims, budget);
        return new Diagnostician(search(availability), availability, stack, counts, budget, orders.scores())
                .diagnose(request.variants().get(0), request.variants().size());
    }

    private Verdict at(long start, boolean idle) {
        Window window = window(start, idle);
        Pick[] picks = search(new Availability(machine, window, claims, budget)).select(request);
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        if (picks != null) {
            return new Verdict.Fits(new Selection(machine, picks, start, window.end()));
        }
        return budget.isSpent() ? Verdict.Refusal.GAVE_UP : Verdict.Refusal.BUSY;
    }

    private Window window(long start, boolean idle) {
        return new Window(start, Math.min(start + duration, Durations.END_OF_TIME), idle, filter);
    }

    private Search search(Availability availability) {
        return new Search(availability, stack, counts, budget, orders, this);
    }

    @Override
    public Arbiter of(Granter granter, VertexSearch vertices, Availability availability) {
        if (deadEnds == null) {
            deadEnds = new HashSet<>();
        }
        return new Untangler(
                granter,
                vertices,
                availability,
                stack,
                counts,
                budget,
                orders.scores(),
                request.typesWithIds(),
                deadEnds);
    }
}
