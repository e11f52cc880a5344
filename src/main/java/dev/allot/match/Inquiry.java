package dev.allot.match;

import dev.allot.calendar.Booking;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.contention.Untangler;
import dev.allot.match.need.CompiledRequest;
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
import java.util.Arrays;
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

    Verdict now() {
        return at(machine.calendar.now(), false);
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
        long[] times = new StartTimes(machine, filter, duration, claims, budget)
                .of(request, new long[] {now, Durations.END_OF_TIME});
        // The first time that counts allow nearly always works, and then proves the request satisfiable too.
        if (times.length > 0 && times[0] > now) {
            verdict = at(times[0], false);
        }
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        if (whenIdle() == Verdict.Refusal.NEVER) {
            return Verdict.Refusal.NEVER;
        }
        return times.length == 0 ? verdict : atLaterEnds(times);
    }

    /** A request that does not fit can only begin to when some booking ends. */
    private Verdict atLaterEnds(long[] times) {
        long[] ends = machine.calendar.bookings().stream()
                .mapToLong(Booking::end)
                .sorted()
                .distinct()
                .toArray();
        for (long end : ends) {
            int found = Arrays.binarySearch(times, end);
            boolean allowed = (found >= 0 ? found : ~found - 1) % 2 == 0;
            Verdict verdict = allowed && end > times[0] ? at(end, false) : Verdict.Refusal.BUSY;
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
