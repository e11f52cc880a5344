package dev.allot.match;

import dev.allot.calendar.Sheet;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.need.NodeShare;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.Orders;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Claims;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFill;
import dev.allot.match.state.Selection;
import dev.allot.match.state.Window;
import dev.allot.match.when.Gates;
import dev.allot.match.when.StartTimes;
import dev.allot.match.why.Diagnosis;
import dev.allot.match.why.NodeSurvey;
import dev.allot.notation.Durations;
import java.util.BitSet;
import java.util.Optional;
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
    private final NodeFiller filler;
    private final Claims claims;
    private final CompiledRequest request;
    private final NodeFilter filter;
    private final long now;
    private final long duration;
    private final Budget budget;
    private final boolean countsNodes;

    /** The request's one entry, if counting decides it. */
    private final @Nullable Need counted;

    private @Nullable Attempts attempts;
    private @Nullable StartTimes times;

    /** A duration of 0 lasts until the end of time. */
    MatchQuery(
            MachineState machine,
            Orders orders,
            NodeFiller filler,
            Claims claims,
            CompiledRequest request,
            long duration) {
        this.machine = machine;
        this.orders = orders;
        this.filler = filler;
        this.claims = claims;
        this.request = request;
        this.duration = duration == 0 ? Durations.END_OF_TIME : duration;
        filter = request.filter();
        now = machine.calendar.now();
        budget = new Budget(machine.rules.budget());
        countsNodes = machine.calendar.countsNodes();
        counted = countsNodes && !machine.calendar.hasSharedHolds() ? request.exactlyCounted() : null;
    }

    long visits() {
        return budget.visits() + (times == null ? 0 : times.takeVisits());
    }

    boolean gaveUp() {
        return budget.isSpent();
    }

    boolean fitsNow() {
        return countsAllowNow() && (counted != null || attempts().in(window(now)) instanceof Verdict.Fits);
    }

    Optional<Verdict.Refusal> refusalNow() {
        if (counted != null) {
            return countsAllowNow() ? Optional.empty() : Optional.of(Verdict.Refusal.BUSY);
        }
        return now() instanceof Verdict.Refusal refusal ? Optional.of(refusal) : Optional.empty();
    }

    Verdict now() {
        if (counted != null && isChosenByCounts(counted)) {
            int[] nodes = request.variants().get(0).demand.isFreeNow(machine.calendar, Topology.TOP)
                    ? orders.chooseNow(counted, filter, endFrom(now), budget)
                    : null;
            return nodes == null ? Verdict.Refusal.BUSY : onNodes(nodes, now);
        }
        // Where failures last, a search that stops at the first fit remembers them, and is as quick as a count.
        boolean remembersFailures =
                orders.steering() != null && !machine.calendar.hasReservations() && filter.allowsAll();
        return remembersFailures || countsAllowNow() ? attempts().in(window(now)) : Verdict.Refusal.BUSY;
    }

    /** Returns true only if counts prove that {@link #whenIdle} would grant the request. */
    boolean isCountedSatisfiable() {
        return counted != null && !isUnsatisfiable();
    }

    Verdict whenIdle() {
        Verdict verdict = attempts().in(idleWindow());
        return verdict == Verdict.Refusal.BUSY ? Verdict.Refusal.NEVER : verdict;
    }

    /** Returns whether {@link #whenIdle} would refuse the request as {@code NEVER}. */
    boolean isUnsatisfiable() {
        if (counted == null) {
            return whenIdle() == Verdict.Refusal.NEVER;
        }
        long missing = counted.leastShares();
        for (int number = 0; number < machine.topology.nodes().count() && missing > 0; number++) {
            missing -= filter.allowsNumber(number)
                    ? counted.share()
                            .gauge(machine.calendar.inventory().kind(number))
                            .most()
                    : 0;
        }
        return missing > 0;
    }

    /** Finds the first start in a closed interval. Only if it has no end is a request ever found unsatisfiable. */
    Verdict earliest(long from, long until) {
        long first = Math.max(from, now);
        if (first > until || first >= Durations.END_OF_TIME) {
            return Verdict.Refusal.BUSY;
        }
        Verdict verdict = first == now ? now() : Verdict.Refusal.BUSY;
        if (verdict != Verdict.Refusal.BUSY || until == now) {
            return verdict;
        }
        // The first time that counts allow nearly always works, and then proves the request satisfiable too.
        StartTimes allowed = startTimes(first);
        first = allowed.firstFrom(first, until);
        if (first > now && first != Sheet.NEVER) {
            budget.renew(machine.rules.budget());
            verdict = counted == null ? attempts().in(window(first)) : amongGivers(counted, allowed, first);
        }
        if (verdict != Verdict.Refusal.BUSY || (first == until && first != Sheet.NEVER)) {
            return verdict;
        }
        budget.renew(machine.rules.budget());
        if (request.draws() != null && first != Sheet.NEVER) {
            // The counts above left the feeds out, so a failure is no sign that the request can never run.
            verdict = laterStarts().earliest(allowed, first, until);
            budget.renew(machine.rules.budget());
            return !(verdict instanceof Verdict.Fits) && until == Sheet.NEVER && isUnsatisfiable()
                    ? Verdict.Refusal.NEVER
                    : verdict;
        }
        if (until == Sheet.NEVER && isUnsatisfiable()) {
            return Verdict.Refusal.NEVER;
        }
        return first == Sheet.NEVER ? verdict : laterStarts().earliest(allowed, first, until);
    }

    Verdict anyKnownFit() {
        return laterStarts().anyFit(Gates.of(request, attempts().availability(window(now)), duration, budget));
    }

    private StartTimes startTimes(long from) {
        Need only = countsNodes ? request.exactlyCounted() : null;
        times = only != null && request.variants().get(0).demand.exists(machine.topology.totals(), Topology.TOP)
                ? orders.openings().of(only.share(), duration).startTimes(only, filter, counted != null && from == now)
                : Gates.of(request, attempts().availability(window(from)), duration, budget);
        return times;
    }

    private LaterStarts laterStarts() {
        return new LaterStarts(attempts(), machine, budget, window(now), duration);
    }

    Diagnosis diagnose(boolean idle) {
        return !idle
                        && counted != null
                        && counted.share().blamesByParts()
                        && !machine.calendar.down().isAnyNodeImpaired()
                ? NodeSurvey.of(counted, machine, window(now))
                : attempts().diagnose(idle ? idleWindow() : window(now));
    }

    /** Returns false only if the request does not fit now. */
    private boolean countsAllowNow() {
        if (!countsNodes || request.variants().size() > 1) {
            return true;
        }
        Group group = request.variants().get(0);
        if (counted == null || !counted.share().isOnePerNode()) {
            machine.calendar.prepareSearch();
        }
        if (!group.demand.isFreeNow(machine.calendar, Topology.TOP)) {
            return false;
        }

        for (Need need : group.needs) {
            if (need.isCountedByNode()
                    && !orders.openNodes(need.share()).suffice(need, filter, endFrom(now), budget, null)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether losing what it did not choose can never change what the request chooses. */
    boolean isSteady() {
        Need sole = request.exactlyCounted();
        return sole != null && countsNodes && orders.goesByScores() && isChosenByCounts(sole);
    }

    /** Returns whether the nodes that the entry gets follow from which serve it. */
    private boolean isChosenByCounts(Need need) {
        VertexNeed entry = need.asVertices();
        return entry != null
                && entry.isOfNodes()
                && need.count.isFixed()
                && need.count.min() <= machine.topology.nodes().count()
                && !machine.rules.policy().seesLoad()
                && !orders.ranksByRuns(Topology.TOP);
    }

    private Verdict amongGivers(Need need, StartTimes allowed, long start) {
        BitSet givers = new BitSet();
        allowed.forEachGiver((first, end, each) -> givers.set(first, end));
        return isChosenByCounts(need)
                ? onNodes(orders.choose(givers, (int) need.count.min()), start)
                : attempts()
                        .in(new Window(start, endFrom(start), false, new NodeFilter(machine.topology.nodes(), givers)));
    }

    private Verdict onNodes(int[] numbers, long start) {
        NodeFill[] fills = new NodeFill[numbers.length];
        if (!fill(numbers, 0, numbers.length, start, fills)) {
            throw new IllegalStateException("a node that was counted as free does not serve");
        }
        return new Verdict.Fits(new Selection(machine, numbers, fills, start, endFrom(start)));
    }

    /** Fills a range of some nodes for a request of one entry of nodes, whatever its count; false if one does not serve. */
    boolean fill(int[] numbers, int from, int to, long start, NodeFill[] fills) {
        return filler.fill(this, window(start), numbers, from, to, fills);
    }

    Need soleEntry() {
        return request.variants().get(0).needs[0];
    }

    boolean isExact() {
        return counted != null;
    }

    Attempts attempts() {
        if (attempts == null) {
            attempts = new Attempts(machine, orders, claims, request, budget);
        }
        return attempts;
    }

    private long endFrom(long start) {
        return Math.min(start + duration, Durations.END_OF_TIME);
    }

    private Window window(long start) {
        return new Window(start, endFrom(start), false, filter);
    }

    private Window idleWindow() {
        return new Window(now, endFrom(now), true, filter);
    }
}
