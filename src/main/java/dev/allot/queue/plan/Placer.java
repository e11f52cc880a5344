package dev.allot.queue.plan;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.engine.Engine;
import dev.allot.engine.Explainer;
import dev.allot.engine.Footprint;
import dev.allot.engine.Grant;
import dev.allot.engine.NamedResources;
import dev.allot.graph.index.Feeds;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.Resource;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.Matcher;
import dev.allot.match.Verdict;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.match.state.Selection;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Entries;
import dev.allot.sim.queue.QueuedJob;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the queue's questions to the engine, and keeps each job's booking on its ticket. */
public final class Placer {
    private final Engine engine;
    private final Matcher matcher;
    private final MatchMeter meter;

    private final TaskPlacer tasks;
    private final BoundedPlacer bounded;
    private final Molder molder;

    public Placer(Engine engine, MatchMeter meter, QueueRules rules) {
        this.engine = engine;
        this.meter = meter;
        matcher = engine.matcher();
        tasks = new TaskPlacer(this, rules);
        bounded = new BoundedPlacer(rules.access(), this, tasks);
        molder = new Molder(this, bounded, rules);
    }

    public Engine engine() {
        return engine;
    }

    public Inventory machine() {
        return engine.inventory();
    }

    public TaskPlacer tasks() {
        return tasks;
    }

    /** Hears of a new job, and of those that have bookings. */
    public void expect(Ticket job, Supplier<Stream<Ticket>> booked) {
        tasks.caps.expect(job, booked);
    }

    /** Returns whether it matters to a job which nodes it gets together, or whom it shares them with. */
    public boolean tellsNodesApart(Ticket job) {
        return bounded.isRuled(job);
    }

    public MatchPolicy policy() {
        return engine.options().policy();
    }

    public CompiledRequest request(Ticket job) {
        return job.kind().compiled(engine);
    }

    /** Returns whether the job's fit depends on more than its request, so that what is known of its kind says nothing. */
    boolean isBounded(Ticket job) {
        return bounded.isNeededFor(job);
    }

    /** Returns whether a refusal of the job stands for like jobs of its user, while bookings are only added. */
    boolean staysRefused(Ticket job) {
        return !job.isMoldable() && bounded.isOnlyCapped(job);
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
        return bounded.book(job, StartRange.at(now(), nodes)) == now();
    }

    /** Returns which of some nodes the job would be given at one time. */
    public Optional<BitSet> nodesAt(Ticket job, long start, BitSet nodes) {
        return bounded.find(job, StartRange.at(start, nodes)).map(fit -> nodesOf(job, fit));
    }

    BitSet nodesOf(Ticket job, Selection selection) {
        return footprintOf(job, selection).nodes();
    }

    Footprint footprintOf(Ticket job, Selection selection) {
        return engine.grant(job.arrival(), selection, job.kind().jobspec()).footprint();
    }

    /** Returns why a job's request can never run in its queue, or nothing if it can. */
    public Optional<String> rejection(Ticket job) {
        RequestKind kind = job.kind();
        if (kind.rejection == null) {
            kind.rejection = findRejection(job);
        }
        return kind.rejection.isEmpty() ? Optional.empty() : Optional.of(kind.rejection);
    }

    private String findRejection(Ticket job) {
        RequestKind kind = job.kind();
        Verdict verdict;
        try {
            if (matcher.isCountedSatisfiable(kind.compiled(engine))) {
                return bounded.rejection(job);
            }
            verdict = matcher.whenIdle(kind.compiled(engine), 1);
        } catch (InputException unmatchable) {
            return unmatchable.reason();
        }
        if (verdict == Verdict.Refusal.GAVE_UP) {
            return "the search gave up on an idle machine";
        }
        return verdict == Verdict.Refusal.NEVER
                ? new Explainer(engine, kind.lasting(1)).explain(false).summary()
                : bounded.rejection(job);
    }

    /** Returns whether a request would not fit even once every job has ended. */
    public boolean needsWhatIsDown(RequestKind kind) {
        long idle = Durations.END_OF_TIME - 2;
        return matcher.within(kind.compiled(engine), 1, idle, idle) == Verdict.Refusal.BUSY;
    }

    /** Returns why parts that each could run never can at once, if that shows without regard to which needs which nodes. */
    public Optional<String> rejectionTogether(List<Ticket> parts) {
        List<Resource> entries = parts.stream()
                .flatMap(part -> part.kind().jobspec().resources().stream())
                .toList();
        if (entries.stream()
                .anyMatch(entry ->
                        !entry.with().isEmpty() && entry.with().stream().allMatch(inner -> feedsOf(inner) != null))) {
            // Such a node has no form as a slot.
            return Optional.empty();
        }
        Jobspec all = new Jobspec(
                entries.stream()
                        .filter(this::isSameInOneList)
                        .map(Placer::sharingNodes)
                        .toList(),
                List.of(),
                1,
                Constraint.anyOf(
                        parts.stream().map(part -> part.kind().constraint()).toList()),
                null);
        return matcher.isUnsatisfiable(matcher.compile(all)) ? new Explainer(engine, all).briefly() : Optional.empty();
    }

    /** In one list, a part's draw is shared among the nodes of all parts, which is the same only if one feed has every node. */
    private boolean isSameInOneList(Resource entry) {
        Feeds feeds = feedsOf(entry);
        return feeds == null
                || feeds.all().stream()
                        .allMatch(feed -> feed.nodes().cardinality()
                                == engine.topology().nodes().count());
    }

    private @Nullable Feeds feedsOf(Resource entry) {
        return engine.topology().feedsOf(engine.graph().typeNamed(entry.type()));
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
        Optional<String> shortage = shortage(job);
        return isBounded(job) ? bounded.refusal(job, shortage) : shortage;
    }

    Optional<String> shortage(Ticket part) {
        return new Explainer(engine, part.jobspec()).briefly();
    }

    /** Returns what the job's parts would be given now if the others gave up their bookings, or else nothing. Null is any nodes. */
    public List<Footprint> footprintsWithout(Ticket job, Collection<Ticket> others, @Nullable BitSet nodes) {
        List<Ticket> parts = others.stream()
                .flatMap(other -> other.parts().stream())
                .distinct()
                .toList();
        List<Booking> bookings =
                parts.stream().map(Ticket::booking).filter(Objects::nonNull).toList();
        parts.forEach(part -> tasks.caps.change(part, -1));
        try {
            return engine.without(bookings, () -> bounded.footprintsNow(job, nodes));
        } finally {
            parts.forEach(part -> tasks.caps.change(part, 1));
        }
    }

    boolean reservesSteadily(Ticket job) {
        return !job.isMoldable() && !isBounded(job) && matcher.isSteady(request(job));
    }

    public long now() {
        return engine.now();
    }

    public void advanceTo(long time) {
        engine.calendar().advanceTo(time, started -> {}, ended -> {});
    }

    /** A moldable job fits if any of its sizes does. */
    boolean fitsNow(Ticket job) {
        if (job.isMoldable()) {
            boolean fits = molder.mold(job, StartRange.at(now(), null)) == now();
            Molder.unmold(job);
            return fits;
        }
        if (isBounded(job)) {
            boolean fits = allocate(job);
            release(job);
            return fits;
        }
        boolean fits = !job.isUndecided() && measured(job, matcher::fitsNow);
        if (job.isUndecided()) {
            fits = bookKnownFit(job) == now();
            release(job);
        }
        return fits;
    }

    boolean allocate(Ticket job) {
        boolean isReady = !job.isMoldable() || molder.moldToStart(job);
        if (!isReady
                || (isBounded(job) ? bounded.book(job, StartRange.at(now(), null)) : search(job, matcher::now))
                        != now()) {
            release(job);
        }
        return job.grant() != null;
    }

    /** Starts a job on some nodes as Slurm would place it, at the size that ends soonest of those that fit now and last at most so long. */
    public boolean placeAtBestSize(Ticket job, BitSet nodes, long longest) {
        molder.mold(job, StartRange.at(now(), nodes));
        boolean fits = job.estimate() <= longest && tasks.place(job, nodes);
        Molder.unmold(job);
        return fits;
    }

    /** Books these very resources for a job from now, and returns whether they were free. */
    public boolean adopt(Ticket job, NamedResources resources) {
        long end = Math.min(now() + job.estimate(), Durations.END_OF_TIME);
        return keep(job, engine.adopt(job.arrival(), resources.holding(engine), now(), end)) == now();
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
                        : inOrder ? bounded.book(job, new StartRange(null, from, Long.MAX_VALUE)) : reserve(job);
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
        StartRange any = new StartRange(null, now(), Long.MAX_VALUE);
        if (job.isMoldable()) {
            molder.mold(job, any);
        }
        long start = isBounded(job) ? bounded.book(job, any) : search(job, matcher::earliest);
        Molder.unmold(job);
        return start;
    }

    void extend(Ticket job, long until) {
        Booking lengthened = engine.setEnd(requireNonNull(job.booking()), until);
        if (lengthened == null) {
            throw new IllegalStateException("a reservation stands in the way of job " + job.id());
        }
        job.setBooking(lengthened);
    }

    /** Frees whatever the job's parts have booked. */
    void release(Ticket job) {
        List<Ticket> parts = job.parts();
        for (int i = 0; i < parts.size(); i++) {
            releasePart(parts.get(i));
        }
        Molder.unmold(job);
        if (job.hasStarted()) {
            // A ticket may linger in the waiting line's array, and would keep its whole selection from the collector.
            job.setKnownFit(null);
        }
    }

    void releasePart(Ticket part) {
        Booking booking = part.booking();
        if (booking != null) {
            tasks.caps.change(part, -1);
            engine.calendar().release(booking);
            part.setGrant(null);
        }
    }

    /** Frees what these jobs have booked, among which is every reservation in the calendar. */
    void releaseReservations(Collection<Ticket> jobs) {
        engine.calendar().dropReservations();
        for (Ticket job : jobs) {
            for (Ticket part : job.parts()) {
                if (requireNonNull(part.booking()).isRunning()) {
                    releasePart(part);
                }
                tasks.caps.change(part, -1);
                part.setGrant(null);
            }
            Molder.unmold(job);
        }
    }

    /** Returns how many of a type can be had at once now: all {@code total} of them unless some are down. */
    int available(String type, int total) {
        int fits = 0;
        int tooMany = total + 1;
        for (int count = total; count > fits; count = (fits + tooMany) >>> 1) {
            Jobspec plain = Entries.jobspec(Entries.whole(type, count, Entries.LONE_SLOT, List.of()));
            if (matcher.fitsNow(matcher.compile(plain), 1)) {
                fits = count;
            } else {
                tooMany = count;
            }
        }
        return fits;
    }

    private long search(Ticket job, Question<Verdict> match) {
        // What a moldable job was last known to fit on may be of another size.
        boolean isHasty = job.isUndecided() && !job.isMoldable();
        long start = isHasty ? QueuedJob.UNRESERVED : keep(job, measured(job, match));
        return start == QueuedJob.UNRESERVED && job.isUndecided() && !job.isMoldable() ? bookKnownFit(job) : start;
    }

    /** An undecided job goes where it was last known to fit, unless a short search finds an earlier start. */
    private long bookKnownFit(Ticket job) {
        Verdict fresh = measured(job, matcher::anyKnownFit);
        Grant known = job.knownFit();
        long start = known == null ? QueuedJob.UNRESERVED : keep(job, engine.rebook(job.arrival(), known));
        if (fresh instanceof Verdict.Fits fits && fits.selection().start() < start) {
            release(job);
            start = keep(
                    job,
                    engine.rebook(
                            job.arrival(),
                            engine.grant(
                                    job.arrival(), fits.selection(), job.kind().jobspec())));
        }
        return start;
    }

    /** A question to the matcher. */
    interface Question<T> {
        T ask(CompiledRequest request, long duration);
    }

    <T> T measured(Ticket job, Question<T> match) {
        job.requireInCalendar(now() + job.estimate());
        CompiledRequest request = request(job);
        long givenUp = matcher.givenUp();
        meter.matchBegins();
        T answer = match.ask(request, job.estimate());
        meter.matchEnded();
        if (matcher.givenUp() > givenUp && !job.isUndecided()) {
            job.setUndecided();
            meter.jobUndecided();
        }
        return answer;
    }

    private long keep(Ticket job, Verdict verdict) {
        return verdict instanceof Verdict.Fits fits ? book(job, fits.selection()) : QueuedJob.UNRESERVED;
    }

    long book(Ticket job, Selection selection) {
        return keep(job, engine.book(job.arrival(), selection, job.kind().jobspec()));
    }

    private long keep(Ticket job, @Nullable Grant grant) {
        if (grant == null) {
            return QueuedJob.UNRESERVED;
        }
        job.setGrant(grant);
        tasks.caps.change(job, 1);
        job.setKnownFit(grant);
        return grant.start();
    }
}
