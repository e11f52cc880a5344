package dev.allot.queue.plan;

import static java.util.Objects.requireNonNull;

import dev.allot.Allocation;
import dev.allot.Bounds;
import dev.allot.Outcome;
import dev.allot.ResourceSet;
import dev.allot.Scheduler;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Entries;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.site.machine.Inventory;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Puts the queue's questions to the matcher, and keeps each job's booking on its ticket. */
public final class Placer {
    private final Scheduler scheduler;
    private final Inventory machine;
    private final MatchMeter meter;

    private final BoundedPlacer bounded;

    public Placer(Scheduler scheduler, Inventory machine, MatchMeter meter, QueueRules rules) {
        this.machine = machine;
        this.scheduler = scheduler;
        this.meter = meter;
        bounded = new BoundedPlacer(scheduler, rules, this);
    }

    public ResourceGraph graph() {
        return scheduler.graph();
    }

    public Inventory machine() {
        return machine;
    }

    public MatchPolicy policy() {
        return scheduler.policy();
    }

    /** Returns whether the job's fit depends on more than its request, so that what is known of its kind says nothing. */
    boolean isBounded(Ticket job) {
        return bounded.isNeededFor(job);
    }

    /** From now on, a plan may reach into an advance reservation. Until then, jobs are placed as if there were none. */
    public void heedAdvanceReservations() {
        bounded.heedsAccess = true;
    }

    public boolean heedsAdvanceReservations() {
        return bounded.heedsAccess;
    }

    /** Starts a job's parts now on some of these nodes, and returns whether they fit. */
    public boolean allocateOn(Ticket job, BitSet nodes) {
        return bounded.book(job, new Bounds(nodes, now(), now())) == now();
    }

    /** Starts a job as these requests, each on nodes of its own, and returns whether they fit. */
    public boolean allocateAs(Ticket job, List<Map.Entry<Jobspec, BitSet>> parts) {
        return keep(job, measured(job, (on, jobspec) -> on.allocateInParts(parts))) == now();
    }

    /** Returns what the job would be given at one time on some of these nodes. */
    public Optional<Allocation> matchAt(Ticket job, long start, BitSet nodes) {
        return bounded.match(job, new Bounds(nodes, start, start), List.of());
    }

    /** Returns why a request can never run, or nothing if it can. */
    public Optional<String> rejection(RequestKind kind) {
        Jobspec jobspec = kind.lasting(1);
        Outcome outcome;
        try {
            outcome = scheduler.satisfiable(jobspec);
        } catch (InputException unmatchable) {
            return Optional.of(unmatchable.reason());
        }
        if (outcome instanceof Outcome.GaveUp) {
            return Optional.of("the search gave up on an idle machine");
        }
        return outcome instanceof Outcome.Unsatisfiable
                ? Optional.of(scheduler.explain(jobspec).summary())
                : bounded.rejection(jobspec);
    }

    /** Returns whether a request would not fit even once every job has ended. */
    public boolean needsWhatIsDown(RequestKind kind) {
        long idle = Durations.END_OF_TIME - 2;
        return scheduler.matchWithin(kind.lasting(1), new Bounds(null, idle, idle)) instanceof Outcome.Busy;
    }

    /** Returns why parts that each could run never can at once, if that shows without regard to which needs which nodes. */
    public Optional<String> rejectionTogether(List<Ticket> parts) {
        Jobspec all = new Jobspec(
                parts.stream()
                        .flatMap(part -> part.jobspec().resources().stream())
                        .map(Placer::sharingNodes)
                        .toList(),
                List.of(),
                1,
                Constraint.anyOf(
                        parts.stream().map(part -> part.kind().constraint()).toList()),
                null);
        return scheduler.satisfiable(all) instanceof Outcome.Unsatisfiable
                ? Optional.of(scheduler.explain(all).summary())
                : Optional.empty();
    }

    /** Two entries of one jobspec never name the same node, but two parts may. */
    private static Resource sharingNodes(Resource entry) {
        return entry.type().equals("node")
                        && !Boolean.TRUE.equals(entry.exclusive())
                        && !entry.with().isEmpty()
                ? new Resource("slot", entry.count(), null, null, null, null, entry.with())
                : entry;
    }

    /** Returns why the job does not fit now, unless it does. */
    public Optional<String> refusal(Ticket job) {
        Optional<String> shortage = scheduler.explainBriefly(job.jobspec());
        return isBounded(job) ? bounded.refusal(job, shortage) : shortage;
    }

    /** Returns whether the job would fit now, on some nodes or with null on any, if the others gave up their bookings. */
    public boolean fitsWithout(Ticket job, Collection<Ticket> others, @Nullable BitSet nodes) {
        List<Long> bookings = others.stream()
                .flatMap(other -> other.parts().stream())
                .map(Ticket::allocation)
                .filter(Objects::nonNull)
                .map(Allocation::jobId)
                .toList();
        return bounded.fitsWithout(job, bookings, nodes);
    }

    boolean reservesSteadily(Ticket job) {
        return scheduler.reservesSteadily(job.jobspec());
    }

    public long now() {
        return scheduler.now();
    }

    void advanceTo(long time) {
        scheduler.advanceTo(time);
    }

    void setStatus(String path, boolean up) {
        scheduler.setStatus(path, up);
    }

    boolean fitsNow(Ticket job) {
        if (isBounded(job)) {
            boolean fits = allocate(job);
            release(job);
            return fits;
        }
        boolean fits = !job.isUndecided() && measured(job, Scheduler::fits);
        if (job.isUndecided()) {
            fits = bookKnownFit(job) == now();
            release(job);
        }
        return fits;
    }

    boolean allocate(Ticket job) {
        if ((isBounded(job) ? bounded.book(job, new Bounds(null, now(), now())) : book(job, Scheduler::allocate))
                != now()) {
            release(job);
        }
        return job.allocation() != null;
    }

    /** Books these very resources for a job from now, and returns whether they were free. */
    public boolean adopt(Ticket job, ResourceSet resources) {
        return keep(job, scheduler.adopt(scheduler.nextJobId(), resources, now(), job.estimate())) == now();
    }

    /**
     * Returns the start of each job, or {@code UNRESERVED}, if those without a reservation took their earliest windows
     * in turn. Nothing stays booked.
     *
     * @param inOrder whether no job starts before the one ahead of it in its lane
     */
    public Map<Ticket, Long> forecast(List<Ticket> jobs, boolean inOrder) {
        Map<Ticket, Long> starts = new LinkedHashMap<>();
        Map<Integer, Long> lastInLane = new HashMap<>();
        try {
            for (Ticket job : jobs) {
                long from = lastInLane.getOrDefault(job.membership().lane(), now());
                long start = job.isReserved()
                        ? job.reservedStart()
                        : inOrder ? bounded.book(job, new Bounds(null, from, Long.MAX_VALUE)) : reserve(job);
                starts.put(job, start);
                lastInLane.put(job.membership().lane(), start);
            }
            return starts;
        } finally {
            jobs.stream().filter(job -> !job.isReserved()).forEach(this::release);
        }
    }

    /** Books the job's earliest window, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job) {
        return isBounded(job)
                ? bounded.book(job, new Bounds(null, now(), Long.MAX_VALUE))
                : book(job, Scheduler::allocateOrReserve);
    }

    void extend(Ticket job, long until) {
        if (!scheduler.setEnd(requireNonNull(job.allocation()).jobId(), until)) {
            throw new IllegalStateException("a reservation stands in the way of job " + job.id());
        }
    }

    /** Frees whatever the job's parts have booked. */
    void release(Ticket job) {
        List<Ticket> parts = job.parts();
        for (int i = 0; i < parts.size(); i++) {
            releasePart(parts.get(i));
        }
        if (job.hasStarted()) {
            // A ticket may linger in the waiting line's array, and would keep its whole selection from the collector.
            job.setKnownFit(null);
        }
    }

    void releasePart(Ticket part) {
        Allocation allocation = part.allocation();
        if (allocation != null) {
            scheduler.forget(allocation.jobId());
            part.setAllocation(null);
        }
    }

    /** Returns how many of a type can be had at once now: all {@code total} of them unless some are down. */
    int available(String type, int total) {
        int fits = 0;
        int tooMany = total + 1;
        for (int count = total; count > fits; count = (fits + tooMany) >>> 1) {
            if (scheduler.fits(Entries.jobspec(Entries.whole(type, count, Entries.LONE_SLOT, List.of()))
                    .withDuration(1))) {
                fits = count;
            } else {
                tooMany = count;
            }
        }
        return fits;
    }

    private long book(Ticket job, BiFunction<Scheduler, Jobspec, Outcome> match) {
        long start = job.isUndecided() ? QueuedJob.UNRESERVED : keep(job, measured(job, match));
        return start == QueuedJob.UNRESERVED && job.isUndecided() ? bookKnownFit(job) : start;
    }

    /** An undecided job goes where it was last known to fit, unless a short search finds an earlier start. */
    private long bookKnownFit(Ticket job) {
        Outcome fresh = measured(job, Scheduler::matchAnyTime);
        Allocation known = job.knownFit();
        long start = known == null ? QueuedJob.UNRESERVED : keep(job, scheduler.rebook(known));
        if (fresh instanceof Outcome.Granted granted && granted.allocation().start() < start) {
            release(job);
            start = keep(job, scheduler.rebook(granted.allocation()));
        }
        return start;
    }

    <T> T measured(Ticket job, BiFunction<Scheduler, Jobspec, T> match) {
        job.requireInCalendar(now() + job.estimate());
        Jobspec jobspec = job.jobspec();
        long givenUp = scheduler.searchesGivenUp();
        meter.matchBegins();
        T answer = match.apply(scheduler, jobspec);
        meter.matchEnded();
        if (scheduler.searchesGivenUp() > givenUp && !job.isUndecided()) {
            job.setUndecided();
            meter.jobUndecided();
        }
        return answer;
    }

    static long keep(Ticket job, Outcome outcome) {
        if (outcome instanceof Outcome.Granted granted) {
            job.setAllocation(granted.allocation());
            job.setKnownFit(granted.allocation());
            return granted.allocation().start();
        }
        return QueuedJob.UNRESERVED;
    }
}
