package dev.allot.queue.job;

import dev.allot.Allocation;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.sim.queue.QueuedJob;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A job in one queue, from its submission until it ends. */
public final class Ticket implements QueuedJob {
    /** Higher priority first, then earlier arrival. */
    static final Comparator<Ticket> QUEUE_ORDER = (a, b) ->
            a.priority != b.priority ? Long.compare(b.priority, a.priority) : Long.compare(a.arrival, b.arrival);

    private final Submission submission;

    // Copied from the submission, since every pass reads them of every waiting job.
    private final RequestKind kind;
    private final long estimate;
    private final Jobspec jobspec;
    private final long arrival;
    private long statedPriority;
    private long reservedStart = UNRESERVED;
    private @Nullable Allocation allocation;
    private boolean undecided;
    private @Nullable Allocation knownFit;

    // These belong to the waiting line and to the set of running jobs.
    long priority;
    int position = WaitingLine.NOWHERE;
    long heldUntil;

    public Ticket(Submission submission, long arrival) {
        this.submission = submission;
        this.arrival = arrival;
        kind = submission.kind();
        estimate = submission.estimate();
        jobspec = kind.lasting(estimate);
        statedPriority = submission.priority();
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
        return kind().units().count();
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

    public boolean hasStarted() {
        return heldUntil != 0;
    }

    /** Returns when the calendar takes a running job to end: at its estimate, or later once that has passed. */
    public long heldUntil() {
        return heldUntil;
    }

    /** Returns what it holds or has reserved in the matcher's calendar. */
    public @Nullable Allocation allocation() {
        return allocation;
    }

    public void setAllocation(@Nullable Allocation booked) {
        allocation = booked;
    }

    /** Returns whether a search for it has ever used up its budget. */
    public boolean isUndecided() {
        return undecided;
    }

    public void setUndecided() {
        undecided = true;
    }

    /** Returns the resources on which the job was last known to fit, for when it is undecided. */
    public @Nullable Allocation knownFit() {
        return knownFit;
    }

    public void setKnownFit(@Nullable Allocation fit) {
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
    public long submitTime() {
        return submission.time();
    }

    @Override
    public long estimate() {
        return estimate;
    }

    @Override
    public Jobspec jobspec() {
        return jobspec;
    }
}
