package dev.allot.match;

import dev.allot.calendar.Hashes;
import dev.allot.calendar.NodeLayout;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.NodeShare;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.Orders;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Claims;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFilter;
import dev.allot.match.state.Selection;
import dev.allot.match.state.Window;
import dev.allot.match.when.NodeSweep;
import dev.allot.match.when.StartTimes;
import dev.allot.match.why.Diagnosis;
import dev.allot.match.why.NodeSurvey;
import dev.allot.notation.Durations;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One question about one request.
 *
 * <p>Counting comes before searching. It may refuse any request. For a lone entry whose {@link NodeShare} is exact, where
 * nothing is held shared, it also decides that the request fits, when, and on which nodes; the search then only fills those.
 */
final class MatchQuery {
    private final MachineState machine;
    private final Orders orders;
    private final Claims claims;
    private final CompiledRequest request;
    private final NodeFilter filter;
    private final long now;
    private final long duration;
    private final Budget budget;
    private final @Nullable NodeSheets sheets;

    /** The request's one entry, if counting decides it. */
    private final @Nullable Need counted;

    private @Nullable Attempts attempts;

    MatchQuery(
            MachineState machine,
            Orders orders,
            Claims claims,
            CompiledRequest request,
            Jobspec jobspec,
            @Nullable BitSet nodes) {
        this.machine = machine;
        this.orders = orders;
        this.claims = claims;
        this.request = request;
        filter = machine.filter(jobspec.constraint()).among(nodes);
        now = machine.calendar.now();
        duration = jobspec.duration() == 0 ? Durations.END_OF_TIME : jobspec.duration();
        budget = new Budget(machine.rules.budget());
        sheets = machine.calendar.sheets();
        counted = sheets != null && !machine.calendar.hasSharedHolds() ? request.exactlyCounted() : null;
    }

    long visits() {
        return budget.visits();
    }

    boolean gaveUp() {
        return budget.isSpent();
    }

    boolean fitsNow() {
        return countsAllowNow(null) && (counted != null || attempts().in(window(now)) instanceof Verdict.Fits);
    }

    Verdict now() {
        int[] best = counted != null && takesBestNodes(counted) ? new int[(int) counted.count.min()] : null;
        // Where failures last, a search that stops at the first fit remembers them, and is as quick as a count.
        boolean remembersFailures =
                orders.steering() != null && !machine.calendar.hasReservations() && filter.allowsAll();
        if (!remembersFailures && !countsAllowNow(best)) {
            return Verdict.Refusal.BUSY;
        }
        return counted != null && best != null
                ? new Verdict.Fits(attempts().onNodes(counted, best, window(now)))
                : attempts().in(window(now));
    }

    Verdict whenIdle() {
        Verdict verdict = attempts().in(idleWindow());
        return verdict == Verdict.Refusal.BUSY ? Verdict.Refusal.NEVER : verdict;
    }

    /** Returns whether {@link #whenIdle} would refuse the request as {@code NEVER}. */
    boolean isUnsatisfiable() {
        if (counted == null || sheets == null) {
            return whenIdle() == Verdict.Refusal.NEVER;
        }
        long missing = counted.leastShares();
        for (int number = 0; number < machine.topology.nodes().count() && missing > 0; number++) {
            missing -= filter.allowsNumber(number)
                    ? counted.share().gauge(sheets.layout(number)).most()
                    : 0;
        }
        return missing > 0;
    }

    Verdict earliest() {
        Verdict verdict = now();
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        if (counted != null && sheets != null && !machine.calendar.hasHoldsAboveNodes() && mightEverFit()) {
            return earliestByNode(counted, sheets);
        }
        StartTimes times = startTimes();
        long first = times.firstFrom(now);
        // The first time that counts allow nearly always works, and then proves the request satisfiable too.
        if (first > now && first != Sheet.NEVER) {
            budget.renew(machine.rules.budget());
            verdict = attempts().in(window(first));
        }
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        budget.renew(machine.rules.budget());
        if (isUnsatisfiable()) {
            return Verdict.Refusal.NEVER;
        }
        return first == Sheet.NEVER ? verdict : laterStarts().earliest(times, first);
    }

    Verdict between(long from, long until) {
        if (until < Math.max(now, from) || from >= Durations.END_OF_TIME) {
            return Verdict.Refusal.BUSY;
        }
        Verdict verdict = from > now ? attempts().in(window(from)) : until > now ? earliest() : now();
        if (verdict == Verdict.Refusal.BUSY && from > now && until > from) {
            verdict = laterStarts().earliest(startTimes(), from);
        }
        boolean tooLate =
                verdict instanceof Verdict.Fits fits && fits.selection().start() > until;
        return tooLate || verdict == Verdict.Refusal.NEVER ? Verdict.Refusal.BUSY : verdict;
    }

    Verdict anyKnownFit() {
        return laterStarts().anyFit(startTimes());
    }

    private StartTimes startTimes() {
        return new StartTimes(request, attempts().availability(window(now)), duration, budget);
    }

    private LaterStarts laterStarts() {
        return new LaterStarts(attempts(), machine, budget, window(now), duration);
    }

    Diagnosis diagnose(boolean idle) {
        return !idle
                        && counted != null
                        && sheets != null
                        && counted.share().blamesByParts()
                        && !machine.isAnyNodeImpaired()
                ? NodeSurvey.of(counted, machine, sheets, window(now))
                : attempts().diagnose(idle ? idleWindow() : window(now));
    }

    private boolean mightEverFit() {
        return request.variants().get(0).demand.exists(machine.topology.totals(), Topology.TOP);
    }

    /** Returns false only if the request does not fit now; {@code best}, if not null, gets the nodes that serve. */
    private boolean countsAllowNow(int @Nullable [] best) {
        if (sheets == null || request.variants().size() > 1) {
            return true;
        }
        Group group = request.variants().get(0);
        if (!group.demand.isFreeNow(machine.calendar, Topology.TOP)) {
            return false;
        }
        long end = Math.min(now + duration, Durations.END_OF_TIME);
        for (Need need : group.needs) {
            if (need.isCountedByNode()
                    && !orders.openNodes(need.share(), sheets).suffice(need, filter, end, budget, best)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether losing what it did not choose can never change what the request chooses. */
    boolean isSteady() {
        Need sole = request.exactlyCounted();
        return sole != null && sheets != null && takesBestNodes(sole);
    }

    /** Returns whether the entry gets just the best-scored nodes that serve it. */
    private boolean takesBestNodes(Need need) {
        VertexNeed entry = need.asVertices();
        return entry != null
                && entry.isOfNodes()
                && need.count.isFixed()
                && need.count.min() <= machine.topology.nodes().count()
                && orders.steering() == null
                && !machine.rules.policy().seesLoad()
                && !orders.ranksByRuns(Topology.TOP);
    }

    private Verdict earliestByNode(Need need, NodeSheets all) {
        NodeSweep sweep = new NodeSweep(machine, all, need.share(), duration, budget);
        long start = sweep.earliest(need.leastShares(), filter, orders.openings());
        if (start == Sheet.NEVER) {
            return isUnsatisfiable() ? Verdict.Refusal.NEVER : Verdict.Refusal.BUSY;
        }
        Window window = window(start);
        if (takesBestNodes(need)) {
            return new Verdict.Fits(
                    onNodes(need, orders.nodes().best(sweep.givers(), (int) need.count.min()), window, all));
        }
        BitSet givers = new BitSet();
        for (int number : sweep.givers()) {
            givers.set(number);
        }
        return attempts().in(new Window(start, window.end(), false, new NodeFilter(machine.topology.nodes(), givers)));
    }

    private Selection onNodes(Need need, int[] numbers, Window window, NodeSheets all) {
        long state = 0;
        for (int number : numbers) {
            NodeLayout layout = machine.layoutAsUp(all, number);
            int node = machine.topology.nodes().position(number);
            NodeGauge gauge = need.share().gauge(layout);
            state = Hashes.mix(
                    state,
                    gauge.choices(machine.calendar, node, all.sheet(number, layout), window.start(), window.end()));
        }
        Selection past = orders.pastChoices().find(need, state);
        if (past != null) {
            return new Selection(past, window.start(), window.end());
        }
        Selection selection = attempts().onNodes(need, numbers, window);
        orders.pastChoices().keep(need, state, numbers.length, selection);
        return selection;
    }

    private Attempts attempts() {
        if (attempts == null) {
            attempts = new Attempts(machine, orders, claims, request, budget);
        }
        return attempts;
    }

    private Window window(long start) {
        return new Window(start, Math.min(start + duration, Durations.END_OF_TIME), false, filter);
    }

    private Window idleWindow() {
        return new Window(now, Math.min(now + duration, Durations.END_OF_TIME), true, filter);
    }
}
