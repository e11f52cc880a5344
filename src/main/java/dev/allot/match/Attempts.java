package dev.allot.match;

import static java.util.Objects.requireNonNull;

import dev.allot.graph.index.Topology;
import dev.allot.match.contention.FeedSearch;
import dev.allot.match.contention.Untangler;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.order.Orders;
import dev.allot.match.place.LoadAwareOrder;
import dev.allot.match.search.Arbiter;
import dev.allot.match.search.Granter;
import dev.allot.match.search.Search;
import dev.allot.match.search.VertexSearch;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Claims;
import dev.allot.match.state.Counts;
import dev.allot.match.state.FeedLoads;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import dev.allot.match.state.Selection;
import dev.allot.match.state.Window;
import dev.allot.match.why.Diagnosis;
import dev.allot.match.why.Diagnostician;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The searches for one question, which share a budget and what they have ruled out. */
final class Attempts implements Search.Arbitration {
    private static final long STEPS_IN_ONE_SUBTREE = 10_000;

    private final MachineState machine;
    private final Orders orders;
    private final Claims claims;
    private final CompiledRequest request;
    private final Budget budget;
    private final PickStack stack;
    private final Counts counts;
    private @Nullable Set<Long> deadEnds;

    /** A question fills given nodes in one window at most. */
    private @Nullable VertexSearch nodeSearch;

    /** The claims are empty, and are so again after any method returns. */
    Attempts(MachineState machine, Orders orders, Claims claims, CompiledRequest request, Budget budget) {
        this.machine = machine;
        this.orders = orders;
        this.claims = claims;
        this.request = request;
        this.budget = budget;
        machine.calendar.prepareSearch();
        stack = new PickStack(claims);
        counts = new Counts(request);
    }

    Availability availability(Window window) {
        return new Availability(machine, window, claims, budget);
    }

    Verdict in(Window window) {
        Pick[] picks = request.draws() != null ? feedSearch(window).select() : select(availability(window));
        if (picks != null) {
            return new Verdict.Fits(new Selection(machine, picks, window.start(), window.end()));
        }
        return budget.isSpent() ? Verdict.Refusal.GAVE_UP : Verdict.Refusal.BUSY;
    }

    private Pick @Nullable [] select(Availability availability) {
        Search search = search(availability);
        return fillsOneSubtree(search, availability) ? stack.setAside(0) : search.select(request);
    }

    /** Entries that are placed in turn could each go their own way, so the policy first chooses for them together. */
    private boolean fillsOneSubtree(Search search, Availability availability) {
        Group entries = request.variants().get(0);
        LoadAwareOrder loadAware =
                entries.needs.length > 1 ? orders.loadAware(entries.needs[0], Topology.TOP, availability) : null;
        int subtree = loadAware == null ? Topology.TOP : loadAware.forAll(entries, availability);
        if (subtree != Topology.TOP) {
            budget.within(STEPS_IN_ONE_SUBTREE, () -> search.fill(entries, subtree));
        }
        return stack.size() > 0;
    }

    /** Returns whether counts alone prove that no variant fits in a window. */
    boolean rulesOut(Window window) {
        if (request.draws() != null) {
            return request.variants().stream().allMatch(feedSearch(window)::rulesOut);
        }
        Search search = search(availability(window));
        return request.variants().stream()
                .allMatch(variant ->
                        Arrays.stream(variant.knots).anyMatch(knot -> search.rulesOut(knot.needs(), Topology.TOP)));
    }

    /** Returns what an entry of nodes takes of the node at a position, which it may pass; null if that does not serve. */
    @Nullable
    Pick onNode(Need need, int node, Window window) {
        if (nodeSearch == null) {
            nodeSearch = search(availability(window)).vertices();
        }
        return nodeSearch.attempt(requireNonNull(need.asVertices()), node) ? stack.setAside(0)[0] : null;
    }

    Diagnosis diagnose(Window window) {
        FeedLoads.Shortfall lack =
                request.draws() == null ? null : feedSearch(window).shortfall();
        if (lack != null) {
            return Diagnosis.of(lack, request.variants().size());
        }
        Diagnostician atOnce = window.idle() || !machine.calendar.hasReservations()
                ? null
                : diagnostician(new Window(window.start(), window.start() + 1, false, window.filter()), null);
        return diagnostician(window, atOnce)
                .diagnose(request.variants().get(0), request.variants().size());
    }

    private Diagnostician diagnostician(Window window, @Nullable Diagnostician atOnce) {
        Availability availability = availability(window);
        return new Diagnostician(search(availability), availability, stack, counts, budget, orders.scores(), atOnce);
    }

    private FeedSearch feedSearch(Window window) {
        return new FeedSearch(
                nodes -> search(availability(new Window(
                        window.start(),
                        window.end(),
                        window.idle(),
                        window.filter().among(nodes)))),
                availability(window),
                stack,
                counts,
                budget,
                orders.scores(),
                request);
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
