package dev.allot.queue.plan;

import static java.util.Objects.requireNonNull;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import dev.allot.notation.InputException;
import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Puts the queue's questions to the matcher, and keeps each job's booking on its ticket. */
public final class Placer {
    private final Scheduler scheduler;
    private final MatchMeter meter;

    public Placer(Scheduler scheduler, MatchMeter meter) {
        this.scheduler = scheduler;
        this.meter = meter;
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
                : Optional.empty();
    }

    /** Returns why the job does not fit now, unless it does. */
    public Optional<String> refusal(Ticket job) {
        return scheduler.explainBriefly(job.jobspec());
    }

    /** Returns whether the job would fit now if the others gave up what they hold or have reserved. */
    public boolean fitsWithout(Ticket job, Collection<Ticket> others) {
        List<Long> bookings = new ArrayList<>();
        for (Ticket other : others) {
            Allocation allocation = other.allocation();
            if (allocation != null) {
                bookings.add(allocation.jobId());
            }
        }
        return measured(job, (on, jobspec) -> on.matchWithout(jobspec, bookings)) instanceof Outcome.Granted;
    }

    boolean reservesSteadily(Ticket job) {
        return scheduler.reservesSteadily(job.jobspec());
    }

    long now() {
        return scheduler.now();
    }

    void advanceTo(long time) {
        scheduler.advanceTo(time);
    }

    void setStatus(String path, boolean up) {
        scheduler.setStatus(path, up);
    }

    boolean fitsNow(Ticket job) {
        boolean fits = !job.isUndecided() && measured(job, Scheduler::fits);
        if (job.isUndecided()) {
            fits = bookKnownFit(job) == now();
            release(job);
        }
        return fits;
    }

    boolean allocate(Ticket job) {
        if (book(job, Scheduler::allocate) != now()) {
            release(job);
        }
        return job.allocation() != null;
    }

    /** Returns the start of the job's earliest window, or {@code UNRESERVED}. */
    long earliest(Ticket job) {
        return measured(job, job.isUndecided() ? Scheduler::matchAnyTime : Scheduler::matchEarliest)
                        instanceof Outcome.Granted granted
                ? granted.allocation().start()
                : QueuedJob.UNRESERVED;
    }

    /** Books the job's earliest window, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job) {
        return book(job, Scheduler::allocateOrReserve);
    }

    void extend(Ticket job, long until) {
        if (!scheduler.setEnd(requireNonNull(job.allocation()).jobId(), until)) {
            throw new IllegalStateException("a reservation stands in the way of job " + job.id());
        }
    }

    /** Frees whatever the job has booked. */
    void release(Ticket job) {
        Allocation allocation = job.allocation();
        if (allocation != null) {
            scheduler.forget(allocation.jobId());
            job.setAllocation(null);
}
if (job.hasStarted()) {
    // A ticket may linger in the waiting line's array, and would keep its whole selection from the collector.
    job.setKnownFit(null);
}
    }

    /** Returns how many of a type can be had at once now: all {@code total} of them unless some are down. */
    int available(String type, int total) {
        int fits = 0;
        int tooMany = total + 1;
        for (int count = total; count > fits; count = (fits + tooMany) >>> 1) {
            if (scheduler.fits(Jobspec.ofShape("slot=" + count + "/" + type).withDuration(1))) {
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

    private <T> T measured(Ticket job, BiFunction<Scheduler, Jobspec, T> match) {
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

    private static long keep(Ticket job, Outcome outcome) {
        if (outcome instanceof Outcome.Granted granted) {
            job.setAllocation(granted.allocation());
            job.setKnownFit(granted.allocation());
            return granted.allocation().start();
        }
        return QueuedJob.UNRESERVED;
    }
}
