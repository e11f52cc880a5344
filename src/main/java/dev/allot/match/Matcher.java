package dev.allot.match;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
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
import dev.allot.match.why.Diagnosis;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers whether, when and where a jobspec fits on one graph and calendar. Asking changes no later answer. */
public final class Matcher {
    private static final int REQUESTS_KEPT = 4096;

    private final MachineState machine;
    private final @Nullable Steering steering;
    private final IdentityHashMap<List<Resource>, CompiledRequest> compiled = new IdentityHashMap<>();
    private Orders orders;

    /** For requests whose entries cannot compete, then for the others. As large as the machine, so they are reused. */
    private final @Nullable Claims[] claims = new Claims[2];

    private long visits;
    private long givenUp;

    /** The graph gives the status and properties of the topology's vertices. */
    public Matcher(Topology topology, ResourceGraph graph, Calendar calendar, MatchRules rules) {
        machine = new MachineState(topology, graph, calendar, rules);
        steering = rules.policy().stopsAtFirstFit() ? new Steering(topology, rules.filters()) : null;
        calendar.observe(steering);
        orders = new Orders(machine, steering);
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

    public void statusChanged(ResourceGraph graph, int vertex) {
        machine.statusChanged(graph, vertex);
        int position = machine.topology.positionOf(vertex);
        if (position >= 0 && machine.topology.isWithinNode(machine.topology.parent(position))) {
            // What is remembered of a node's counts goes by its holds alone.
            orders = new Orders(machine, steering);
        }
    }

    public void propertiesChanged(ResourceGraph graph) {
        machine.propertiesChanged(graph);
        orders = new Orders(machine, steering);
    }

    /** Returns whether something that is held is down, or lies beneath a vertex that is. */
    public boolean holdsAnythingDown(Holding holding) {
        return machine.holdsAnythingDown(holding);
    }

    /** Returns the nodes as constraints see them. */
    public NodeDirectory directory() {
        return machine.directory();
    }

    /** Returns how many vertices all searches so far have visited. */
    public long visits() {
        return visits;
    }

    /** Returns how many questions so far have used up the budget. */
    public long givenUp() {
        return givenUp;
    }

    /** Tries the present time only; a refusal is never {@code NEVER}. */
    public Verdict now(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::now);
    }

    /** Says whether {@link #now} would grant the request. */
    public boolean fitsNow(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::fitsNow);
    }

    /** Tries the machine with every vertex up and idle; a refusal is never {@code BUSY}. */
    public Verdict whenIdle(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::whenIdle);
    }

    /** Returns whether the request is known not to fit even with every vertex up and idle. */
    public boolean isUnsatisfiable(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::isUnsatisfiable);
    }

    /** Finds the earliest time at which the request fits for its whole duration. */
    public Verdict earliest(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::earliest);
    }

    /** Finds the earliest time in a closed interval, on some nodes or with null on any. A refusal is never {@code NEVER}. */
    public Verdict within(Jobspec jobspec, @Nullable BitSet nodes, long from, long until) {
        return ask(jobspec, nodes, query -> query.between(from, until));
    }

    /** Finds some time at which the request fits, for when the earliest cannot be found within the budget. */
    public Verdict anyKnownFit(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::anyKnownFit);
    }

    /** Returns whether an answer to the request stays the same when others take what it left. */
    public boolean isSteady(Jobspec jobspec) {
        return ask(jobspec, MatchQuery::isSteady);
    }

    /** Finds what limits a request that was refused, now or with {@code idle} on an idle machine. */
    public Diagnosis diagnose(Jobspec jobspec, boolean idle) {
        return ask(jobspec, query -> query.diagnose(idle));
    }

    private <T> T ask(Jobspec jobspec, Function<MatchQuery, T> question) {
        return ask(jobspec, null, question);
    }

    private <T> T ask(Jobspec jobspec, @Nullable BitSet nodes, Function<MatchQuery, T> question) {
        CompiledRequest request = compile(jobspec.resources());
        MatchQuery query = new MatchQuery(machine, orders, claimsFor(request), request, jobspec, nodes);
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
                orders = new Orders(machine, steering);
            }
        }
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
