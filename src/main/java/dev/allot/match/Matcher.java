package dev.allot.match;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Sheet;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.NodeDirectory;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.RequestCompiler;
import dev.allot.match.order.Orders;
import dev.allot.match.order.Steering;
import dev.allot.match.order.Weights;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.state.Claims;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.NodeFill;
import dev.allot.match.state.Selection;
import dev.allot.match.when.Openings;
import dev.allot.match.why.Diagnosis;
import dev.allot.notation.Durations;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers whether, when and where a request fits on one graph and calendar. Asking changes no later answer. */
public final class Matcher {
    private static final int REQUESTS_KEPT = 4096;

    private final MachineState machine;
    private final @Nullable Steering steering;
    private final IdentityHashMap<List<Resource>, CompiledRequest> compiled = new IdentityHashMap<>();
    private Orders orders;
    private NodeFiller filler;

    /** For requests whose entries cannot compete, then for the others. As large as the machine, so they are reused. */
    private final @Nullable Claims[] claims = new Claims[2];

    private long visits;
    private long givenUp;

    /** The graph gives the status and properties of the calendar's vertices. */
    public Matcher(ResourceGraph graph, Calendar calendar, MatchRules rules) {
        machine = new MachineState(graph, calendar, rules);
        steering = rules.policy().stopsAtFirstFit() ? new Steering(machine.topology, rules.filters()) : null;
        calendar.observe(steering);
        orders = new Orders(machine, steering);
        filler = new NodeFiller(machine, orders);
    }

    /** Takes over the preferences that the matcher for an earlier graph or policy had built up. */
    public void succeed(Matcher earlier) {
        visits = earlier.visits;
        givenUp = earlier.givenUp;
        if (steering != null && earlier.steering != null) {
            steering.inherit(earlier.steering);
        } else if (steering != null) {
            for (Booking booking : machine.calendar.bookings()) {
                steering.placed(booking.runs());
            }
        }
    }

    /** Returns what steered the policy at the last call: all of it, or what has changed since. */
    public Weights takeEarlierWeights(boolean all) {
        return steering == null ? Weights.NONE : steering.takeEarlier(all);
    }

    public void setWeights(Weights weights) {
        if (steering != null) {
            steering.set(weights);
        }
    }

    public void statusChanged(ResourceGraph graph) {
        machine.statusChanged(graph);
    }

    public void propertiesChanged(ResourceGraph graph) {
        machine.propertiesChanged(graph);
        forget();
    }

    /** Returns the nodes as constraints see them. */
    public NodeDirectory directory() {
        return machine.directory();
    }

    /** Returns when the calendar's nodes first have room for a share, however briefly. */
    public Openings openings(Gauges<?> share) {
        return orders.openings().of(share, 1);
    }

    /** Returns how many vertices all searches so far have visited. */
    public long visits() {
        return visits;
    }

    /** Returns how many questions so far have used up the budget. */
    public long givenUp() {
        return givenUp;
    }

    /** Compiles a jobspec, but for its duration. The result is good until properties change. */
    public CompiledRequest compile(Jobspec jobspec) {
        CompiledRequest request = compile(jobspec.resources());
        return jobspec.constraint().isAlways() ? request : request.on(machine.filter(jobspec.constraint()));
    }

    /** Tries the present time only; a refusal is never {@code NEVER}. */
    public Verdict now(CompiledRequest request, long duration) {
        return ask(request, duration, MatchQuery::now);
    }

    /** Says whether {@link #now} would grant the request. */
    public boolean fitsNow(CompiledRequest request, long duration) {
        return ask(request, duration, MatchQuery::fitsNow);
    }

    /** Returns why {@link #now} would refuse the request. Where counts decide, no node is chosen. */
    public Optional<Verdict.Refusal> refusalNow(CompiledRequest request, long duration) {
        return ask(request, duration, MatchQuery::refusalNow);
    }

    /** Tries the machine with every vertex up and idle; a refusal is never {@code BUSY}. */
    public Verdict whenIdle(CompiledRequest request, long duration) {
        return ask(request, duration, MatchQuery::whenIdle);
    }

    /** Returns whether the request is known not to fit even with every vertex up and idle. */
    public boolean isUnsatisfiable(CompiledRequest request) {
        return ask(request, 1, MatchQuery::isUnsatisfiable);
    }

    /** Returns true only if the request fits with every vertex up and idle. It never searches. */
    public boolean isCountedSatisfiable(CompiledRequest request) {
        return ask(request, 1, MatchQuery::isCountedSatisfiable);
    }

    /** Finds the earliest time at which the request fits for its whole duration. */
    public Verdict earliest(CompiledRequest request, long duration) {
        return ask(request, duration, query -> query.earliest(0, Sheet.NEVER));
    }

    /** Finds the earliest such time in a closed interval. A refusal is never {@code NEVER}. */
    public Verdict within(CompiledRequest request, long duration, long from, long until) {
        Verdict verdict = ask(request, duration, query -> query.earliest(from, until));
        return verdict == Verdict.Refusal.NEVER ? Verdict.Refusal.BUSY : verdict;
    }

    /** Grants from a time, on every node of each set, what a request for one node asks. The sets are disjoint. */
    public Verdict onNodes(List<Map.Entry<CompiledRequest, BitSet>> parts, long start, long duration) {
        int[] numbers = new int
                [parts.stream().mapToInt(part -> part.getValue().cardinality()).sum()];
        NodeFill[] fills = new NodeFill[numbers.length];
        int count = 0;
        for (Map.Entry<CompiledRequest, BitSet> part : parts) {
            int from = count;
            for (int node = part.getValue().nextSetBit(0);
                    node >= 0;
                    node = part.getValue().nextSetBit(node + 1)) {
                numbers[count++] = node;
            }
            int to = count;
            if (!ask(part.getKey(), duration, query -> query.fill(numbers, from, to, start, fills))) {
                return Verdict.Refusal.BUSY;
            }
        }
        return new Verdict.Fits(
                new Selection(machine, numbers, fills, start, Math.min(start + duration, Durations.END_OF_TIME)));
    }

    /** Joins grants for one interval on different nodes. Busy if one holds anything outside its nodes, or what another does. */
    public Verdict joined(List<Selection> parts) {
        return Selection.joined(machine, parts).<Verdict>map(Verdict.Fits::new).orElse(Verdict.Refusal.BUSY);
    }

    /** Joins a grant in nodes with one, for the same interval, of what lies outside them. */
    public Selection joined(Selection inside, Selection outside) {
        return inside.plus(machine, outside);
    }

    /** Finds some time at which the request fits, for when the earliest cannot be found within the budget. */
    public Verdict anyKnownFit(CompiledRequest request, long duration) {
        return ask(request, duration, MatchQuery::anyKnownFit);
    }

    /** Returns whether an answer to the request stays the same when others take what it left. */
    public boolean isSteady(CompiledRequest request) {
        return ask(request, 1, MatchQuery::isSteady);
    }

    /** Finds what limits a request that was refused, now or with {@code idle} on an idle machine. */
    public Diagnosis diagnose(CompiledRequest request, long duration, boolean idle) {
        return ask(request, duration, query -> query.diagnose(idle));
    }

    private <T> T ask(CompiledRequest request, long duration, Function<MatchQuery, T> question) {
        MatchQuery query = new MatchQuery(machine, orders, filler, claimsFor(request), request, duration);
        boolean finished = false;
        try {
            T answer = question.apply(query);
            finished = true;
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("interrupted");
            }
            return answer;
        } finally {
            visits += query.visits();
            givenUp += query.gaveUp() ? 1 : 0;
            if (!finished) {
                // A user's policy threw in mid-search, leaving claims behind and memos half changed.
                Arrays.fill(claims, null);
                forget();
            }
        }
    }

    private void forget() {
        orders = new Orders(machine, steering);
        filler = new NodeFiller(machine, orders);
    }

    private Claims claimsFor(CompiledRequest request) {
        int kind = request.contested() ? 1 : 0;
        if (claims[kind] == null) {
            claims[kind] = new Claims(machine.topology, request.contested());
        }
        return requireNonNull(claims[kind]);
    }

    private CompiledRequest compile(List<Resource> resources) {
        CompiledRequest request = compiled.get(resources);
        if (request == null) {
            request = RequestCompiler.compile(resources, machine.topology, machine.rules);
            if (compiled.size() == REQUESTS_KEPT) {
                compiled.clear();
            }
            compiled.put(resources, request);
        }
        return request;
    }
}
