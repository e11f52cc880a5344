package dev.allot.queue.job;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Booking;
import dev.allot.engine.Footprint;
import dev.allot.engine.Grant;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.queue.terms.Membership;
import dev.allot.queue.terms.Tres;
import dev.allot.sim.queue.QueuedJob;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A job in one of a site's queues, or one part of a job, from its submission until it ends. */
public final class Ticket implements QueuedJob {
    /** Higher rank first, then higher priority, then lower number, then earlier arrival. */
    public static final Comparator<Ticket> BY_PRIORITY = (a, b) -> {
        if (a.rank != b.rank || a.priority != b.priority) {
            return a.rank != b.rank ? Long.compare(b.rank, a.rank) : Long.compare(b.priority, a.priority);
        }
        return a.number() != b.number() ? Long.compare(a.number(), b.number()) : Long.compare(a.arrival, b.arrival);
    };

    /** The same, but for the jobs that are kept behind another. Of those, the higher level goes first. */
    static final Comparator<Ticket> QUEUE_ORDER = (a, b) -> {
        if (!a.behind.equals(b.behind)) {
            return BY_PRIORITY.compare(a.behind, b.behind);
        }
        return a.level != b.level ? Integer.compare(b.level, a.level) : BY_PRIORITY.compare(a, b);
    };

    private final Submission submission;

    // Copied from the submission, since every pass reads them of every waiting job.
    private RequestKind kind;
    private final int width;
    private long estimate;

    /** The sizes that a moldable job may take, by the driver's numbers. It waits at the first. */
    private SortedMap<Integer, Submission> sizes = Collections.emptySortedMap();

    private int size;

    private final long arrival;
    private long statedPriority;
    private long reservedStart = UNRESERVED;
    private @Nullable Grant grant;
    private @Nullable Booking booking;
    private boolean undecided;
    private @Nullable Grant knownFit;

    private List<Ticket> parts = List.of(this);
    private List<Ticket> siblings = parts;
    private List<Ticket> entries = parts;
    private long eligibleSince;
    private @Nullable String heldBy;
    private @Nullable Footprint footprint;

    /** Its place among the jobs that hold reservations, while it does. */
    public int reservedPlace;

    // These belong to the waiting line and to the set of running jobs.
    long rank;
    long priority;
    Ticket behind = this;
    int level;
    boolean usesDepth;
    int position = WaitingLine.NOWHERE;
    long heldUntil;

    public Ticket(Submission submission, long arrival) {
        this.submission = submission;
        this.arrival = arrival;
        kind = submission.kind();
        width = kind.units().count();
        estimate = submission.estimate();

        statedPriority = submission.terms().priority();
    }

    public Ticket(SortedMap<Integer, Submission> sizes, long arrival) {
        this(requireNonNull(sizes.get(sizes.firstKey())), arrival);
        this.sizes = sizes;
        size = sizes.firstKey();
    }

    public boolean isMoldable() {
        return sizes.size() > 1;
    }

    public SortedMap<Integer, Submission> sizes() {
        return sizes;
    }

    public int size() {
        return size;
    }

    /** Takes on the request and the estimate of one of its sizes. It must have nothing booked. */
    public void mold(int other) {
        size = other;
        kind = requireNonNull(sizes.get(other)).kind();
        estimate = requireNonNull(sizes.get(other)).estimate();
    }

    public long number() {
        return submission.number();
    }

    public JobTerms terms() {
        return submission.terms();
    }

    public Membership membership() {
        return submission.membership();
    }

    @Override
    public List<Ticket> parts() {
        return hasStarted() && parts.size() > 1 ? List.of(this) : parts;
    }

    public void lead(List<Ticket> allParts) {
        parts = List.copyOf(allParts);
        parts.forEach(part -> part.siblings = parts);
    }

    /** Returns all the parts of the job that it is one of, even once they run. */
    public List<Ticket> siblings() {
        return siblings;
    }

    @Override
    public List<Ticket> entries() {
        return entries;
    }

    public void setEntries(List<Ticket> all) {
        entries = all;
    }

    @Override
    public long eligibleSince() {
        return eligibleSince;
    }

    public void setEligibleSince(long time) {
        eligibleSince = time;
    }

    /** Returns the last of the site's rules that was seen to hold it, if any. */
    public @Nullable String heldBy() {
        return heldBy;
    }

    public void setHeldBy(String rule) {
        heldBy = rule;
    }

    /** Returns what it holds or last held of each node. */
    public Footprint footprint() {
        if (footprint == null) {
            footprint = requireNonNull(grant).footprint();
        }
        return footprint;
    }

    public Tres tres(Inventory machine) {
        return tres(machine, footprint());
    }

    /** Returns what it would count as if it were given so much. */
    public Tres tres(Inventory machine, Footprint given) {
        return Tres.of(given, machine, kind.tasks(machine));
    }

    /** Returns how many jobs the queue was given before this one. */
    public long arrival() {
        return arrival;
    }

    public RequestKind kind() {
        return kind;
    }

    /** Returns its {@link PlainUnits#count}, which matters only where reservations hold an amount. */
    public int width() {
        return width;
    }

    public long statedPriority() {
        return statedPriority;
    }

    public void statePriority(long stated) {
        statedPriority = stated;
    }

    /**
     * Checks a time at which the job would end.
     *
     * @throws InputException if the calendar ends first
     */
    public void requireInCalendar(long end) {
        if (end >= Durations.END_OF_TIME) {
            throw new InputException(
                    "job " + InputException.quote(id()) + " would run beyond the limit of 100 simulated years");
        }
    }

    @Override
    public boolean hasStarted() {
        return heldUntil != 0;
    }

    /** Returns when the calendar takes a running job to end: at its estimate, or later once that has passed. */
    public long heldUntil() {
        return heldUntil;
    }

    /** Returns what it holds or has reserved, as that was granted. */
    public @Nullable Grant grant() {
        return grant;
    }

    /** Returns that as it stands in the calendar, where it may have been lengthened. */
    public @Nullable Booking booking() {
        return booking;
    }

    public void setGrant(@Nullable Grant booked) {
        grant = booked;
        booking = booked == null ? null : booked.booking();
        footprint = booked == null ? footprint : null;
    }

    public void setBooking(Booking lengthened) {
        booking = lengthened;
    }

    /** Returns whether a search for it has ever used up its budget. */
    public boolean isUndecided() {
        return undecided;
    }

    public void setUndecided() {
        undecided = true;
    }

    /** Returns the resources on which the job was last known to fit, for when it is undecided. */
    public @Nullable Grant knownFit() {
        return knownFit;
    }

    public void setKnownFit(@Nullable Grant fit) {
        knownFit = fit;
    }

    public boolean isReserved() {
        return reservedStart != UNRESERVED;
    }

    public void setReservedStart(long start) {
        reservedStart = start;
    }

    @Override
    public long reservedStart() {
        return reservedStart;
    }

    @Override
    public String id() {
        return submission.id();
    }

    @Override
    public String user() {
        return submission.user();
    }

    @Override
    public String name() {
        return submission.name();
    }

    @Override
    public String queue() {
        return membership().queue().name().isEmpty()
                ? String.join(",", terms().queues())
                : membership().queue().name();
    }

    @Override
    public String account() {
        return membership().account().isEmpty()
                ? terms().account()
                : membership().account();
    }

    @Override
    public String qos() {
        return membership().qosName().isEmpty() ? terms().qos() : membership().qosName();
    }

    @Override
    public long priority() {
        return priority;
    }

    @Override
    public long beginTime() {
        return Math.max(submitTime(), terms().begin());
    }

    @Override
    public List<String> dependencies() {
        return terms().dependencies().stream().map(Dependency::toString).toList();
    }

    @Override
    public String array() {
        return terms().array();
    }

    @Override
    public String group() {
        return terms().group();
    }

    @Override
    public String reservation() {
        return terms().reservation();
    }

    @Override
    public boolean isInteractive() {
        return terms().interactive();
    }

    @Override
    public boolean mayReserve() {
        return membership().qos().reserves();
    }

    @Override
    public long submitTime() {
        return submission.time();
    }

    @Override
    public long estimate() {
        return estimate;
    }

    @Override
    public Jobspec jobspec() {
        return kind.lasting(estimate);
    }
}
