package dev.allot.match;

import dev.allot.Machines;
import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.contention.Untangler;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.need.RequestCompiler;
import dev.allot.match.order.Orders;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.rules.CheckedPolicy;
import dev.allot.match.rules.MatchRules;
import dev.allot.match.rules.PruneFilters;
import dev.allot.match.search.Search;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import dev.allot.match.state.Claims;
import dev.allot.match.state.Counts;
import dev.allot.match.state.MachineState;
import dev.allot.match.state.PickStack;
import dev.allot.match.state.Window;
import java.util.HashSet;
import java.util.Set;

/** The matcher's parts on {@link Machines#RABBIT}, for tests that drive one phase alone. */
public final class Workbench {
    public final Topology topology = new Topology(Machines.RABBIT, "containment", Set.of("ssd"));
    public final Calendar calendar = new Calendar(new Inventory(topology), Machines.RABBIT, 0);
    public final Claims claims = new Claims(topology, true);
    public final PickStack stack = new PickStack(claims);
    public final Budget budget = new Budget(100_000);
    public final MachineState machine;
    public final Orders orders;

    public Workbench(String policy) {
        MatchRules rules = new MatchRules(
                new CheckedPolicy(MatchPolicy.named(policy)), false, false, true, new PruneFilters(""), 0);
        machine = new MachineState(topology.graph(), calendar, rules);
        orders = new Orders(machine, null);
    }

    public CompiledRequest compile(String shape) {
        return RequestCompiler.compile(Jobspec.ofShape(shape).resources(), topology, machine.rules);
    }

    /** Returns the outermost list of a request that has one variant. */
    public Group group(String shape) {
        return compile(shape).variants().get(0);
    }

    /** Returns the position at a path beneath the cluster. */
    public int at(String path) {
        return topology.positionOf(Machines.RABBIT.find("/cluster0/" + path)[0]);
    }

    public String nameAt(int position) {
        return Machines.RABBIT.name(topology.vertex(position));
    }

    /** Books vertices whole for a half-open interval. */
    public Booking hold(long start, long end, String... paths) {
        Holding.Builder items = new Holding.Builder(topology);
        for (String path : paths) {
            items.add(at(path), Use.WHOLE, topology.size(at(path)));
        }
        Booking booking = new Booking(calendar.bookings().size(), items.build(), start, end);
        calendar.place(booking);
        return booking;
    }

    public NodeFilter anyNode() {
        return machine.filter(Constraint.ALWAYS);
    }

    public Availability during(long start, long end) {
        return new Availability(machine, new Window(start, end, false, anyNode()), claims, budget);
    }

    /** Returns a search of the first 100 seconds that has an {@link Untangler} for its arbiter. */
    public Search search(CompiledRequest request, Counts counts) {
        return search(request, counts, 100);
    }

    public Search search(CompiledRequest request, Counts counts, long end) {
        return new Search(
                during(0, end),
                stack,
                counts,
                budget,
                orders,
                (granter, vertices, availability) -> new Untangler(
                        granter,
                        vertices,
                        availability,
                        stack,
                        counts,
                        budget,
                        orders.scores(),
                        request.typesWithIds(),
                        new HashSet<>()));
    }
}
