package dev.allot.match;

import dev.allot.calendar.Booking;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Holding;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.match.Availability.Window;
import dev.allot.notation.Durations;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Answers whether, when and where a jobspec fits on one graph and calendar. Asking changes no later answer. */
public final class Matcher {
    private static final int REQUESTS_KEPT = 4096;

    private final Machine machine;
    private final @Nullable Steering steering;
    private final IdentityHashMap<List<Resource>, Request> compiled = new IdentityHashMap<>();
    private Search search;
    private NodeFilter lastFilter;
    private long earlierVisits;

    /** The calendar must be empty; book what it should hold afterwards. */
    public Matcher(Topology topology, Calendar calendar, MatchRules rules) {
        machine = new Machine(topology, calendar, rules);
        steering = rules.policy().stopsAtFirstFit() ? new Steering(topology, rules.filters()) : null;
        if (steering != null) {
            calendar.observe(steering);
        }
        search = new Search(machine, steering);
        lastFilter = search.anyNode;
    }

    /** Takes over the preferences that the matcher for an earlier form of the graph had built up. */
    public void succeed(Matcher earlier) {
        earlierVisits = earlier.visits();
        if (steering != null && earlier.steering != null) {
            steering.inherit(earlier.steering);
        }
    }

    /** Hears that a job was booked, which changes what {@code first} prefers. */
    public void placed(Holding holding) {
        if (steering != null) {
            steering.placed(holding);
        }
    }

    public void statusChanged(ResourceGraph graph, int vertex) {
        machine.statusChanged(graph, vertex);
    }

    public void propertiesChanged(ResourceGraph graph) {
        machine.propertiesChanged(graph);
        lastFilter = search.anyNode;
        search.scoresChanged();
    }

    /** Returns whether something that is held is down, or lies beneath a vertex that is. */
    public boolean holdsAnythingDown(Holding holding) {
        return machine.down.stream().anyMatch(down -> holding.hasItemWithin(down) || holding.shadows(down));
    }

    /** Returns how many vertices all searches so far have visited. */
    public long visits() {
        return earlierVisits + search.availability.visits;
    }

    /** Tries the present time only; a refusal is never {@code NEVER}. */
    public Verdict now(Jobspec jobspec) {
        return at(begin(jobspec), jobspec, machine.calendar.now(), false);
    }

    /** Tries the machine with every vertex up and idle; a refusal is never {@code BUSY}. */
    public Verdict whenIdle(Jobspec jobspec) {
        return whenIdle(begin(jobspec), jobspec);
    }

    /** Finds the earliest time at which the request fits for its whole duration. */
    public Verdict earliest(Jobspec jobspec) {
        Request request = begin(jobspec);
        long now = machine.calendar.now();
        Verdict verdict = at(request, jobspec, now, false);
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        long[] times = new StartTimes(machine, search.availability, length(jobspec))
                .of(request, new long[] {now, Durations.END_OF_TIME});
        // The first time that counts allow nearly always works, and then proves the request satisfiable too.
        if (times.length > 0 && times[0] > now) {
            verdict = at(request, jobspec, times[0], false);
        }
        if (verdict != Verdict.Refusal.BUSY) {
            return verdict;
        }
        if (whenIdle(request, jobspec) == Verdict.Refusal.NEVER) {
            return Verdict.Refusal.NEVER;
        }
        return times.length == 0 ? verdict : atLaterEnds(request, jobspec, times);
    }

    /** Finds what limits a request that was refused, now or with {@code idle} on an idle machine. */
    public Diagnosis diagnose(Jobspec jobspec, boolean idle) {
        Request request = begin(jobspec);
        search.availability.look(window(jobspec, machine.calendar.now(), idle));
        return new Diagnostician(search)
                .diagnose(request.variants().get(0), request.variants().size());
    }

    /** A request that does not fit can only begin to when some booking ends. */
    private Verdict atLaterEnds(Request request, Jobspec jobspec, long[] times) {
        long[] ends = machine.calendar.bookings().stream()
                .mapToLong(Booking::end)
                .sorted()
                .distinct()
                .toArray();
        for (long end : ends) {
            int found = Arrays.binarySearch(times, end);
            boolean allowed = (found >= 0 ? found : ~found - 1) % 2 == 0;
            Verdict verdict = allowed && end > times[0] ? at(request, jobspec, end, false) : Verdict.Refusal.BUSY;
            if (verdict != Verdict.Refusal.BUSY) {
                return verdict;
            }
        }
        return Verdict.Refusal.BUSY;
    }

    private Verdict whenIdle(Request request, Jobspec jobspec) {
        Verdict verdict = at(request, jobspec, machine.calendar.now(), true);
        return verdict == Verdict.Refusal.BUSY ? Verdict.Refusal.NEVER : verdict;
    }

    private Verdict at(Request request, Jobspec jobspec, long start, boolean idle) {
        Window window = window(jobspec, start, idle);
        Pick[] picks;
        boolean finished = false;
        try {
            picks = search.select(request, window);
            finished = true;
        } finally {
            if (!finished) {
                // A user's policy threw in mid-search, leaving claims behind.
                earlierVisits = visits();
                search = new Search(machine, steering);
            }
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
        if (picks != null) {
            return new Verdict.Fits(new Selection(machine, picks, start, window.end()));
        }
        return search.gaveUp() ? Verdict.Refusal.GAVE_UP : Verdict.Refusal.BUSY;
    }

    private Window window(Jobspec jobspec, long start, boolean idle) {
        if (!lastFilter.isFor(jobspec.constraint())) {
            lastFilter = new NodeFilter(machine, jobspec.constraint());
        }
        return new Window(start, Math.min(start + length(jobspec), Durations.END_OF_TIME), idle, lastFilter);
    }

    private static long length(Jobspec jobspec) {
        return jobspec.duration() == 0 ? Durations.END_OF_TIME : Math.min(jobspec.duration(), Durations.END_OF_TIME);
    }

    private Request begin(Jobspec jobspec) {
        Request request = compiled.get(jobspec.resources());
        if (request == null) {
            request = RequestCompiler.compile(jobspec.resources(), machine.topology, machine.rules);
            if (compiled.size() == REQUESTS_KEPT) {
                compiled.clear();
            }
            compiled.put(jobspec.resources(), request);
        }
        search.begin(request);
        return request;
    }
}
