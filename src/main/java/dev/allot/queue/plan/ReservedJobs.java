package dev.allot.queue.plan;

import dev.allot.queue.job.Ticket;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The jobs that hold reservations, in the order in which those were last set or moved. */
public final class ReservedJobs {
    private final Planner planner;
    private final Set<Ticket> jobs = new LinkedHashSet<>();

    /** The reservation that starts first; null when there is none, or it has to be found again. */
    private @Nullable Ticket soonest;

    private boolean standing;

    public ReservedJobs(Planner planner) {
        this.planner = planner;
    }

    public Collection<Ticket> all() {
        return Collections.unmodifiableSet(jobs);
    }

    /** Returns whether dropping the reservations and making them again, in the same order, would change none. */
    public boolean stand() {
        return standing;
    }

    /** Hears that something was given back, or that the jobs are in another order. */
    public void unsettle() {
        standing = false;
    }

    /** Reserves the job's earliest window, in place of any that it holds. */
    public void reserve(Ticket job) {
        standing = (standing || jobs.isEmpty()) && !job.isReserved() && planner.reservesSteadily(job);
        long start = planner.reserve(job);
        if (start == job.reservedStart()) {
            return;
        }
        forget(job);
        job.setReservedStart(start);
        if (job.isReserved()) {
            jobs.add(job);
            soonest = soonest != null && start < soonest.reservedStart() ? job : soonest;
        }
    }

    /** Turns a reservation that starts now into the job's allocation. */
    public void redeem(Ticket job) {
        planner.startReserved(job);
        forget(job);
    }

    public void drop(Ticket job) {
        unsettle();
        planner.release(job, job.reservedStart(), job.reservedStart() + job.estimate());
        forget(job);
    }

    /** Drops those of some jobs, and returns whether there were any. */
    public boolean dropIf(Predicate<Ticket> unwanted) {
        List<Ticket> dropped = jobs.stream().filter(unwanted).toList();
        dropped.forEach(this::drop);
        return !dropped.isEmpty();
    }

    public void dropAll() {
        if (jobs.isEmpty()) {
            return;
        }
        unsettle();
        planner.releaseAll(jobs);
        for (Ticket job : jobs) {
            job.setReservedStart(QueuedJob.UNRESERVED);
        }
        jobs.clear();
        soonest = null;
    }

    /** Returns when the next reservation starts, or {@code UNRESERVED}. */
    public long nextStart() {
        if (soonest == null) {
            for (Ticket job : jobs) {
                if (soonest == null || job.reservedStart() < soonest.reservedStart()) {
                    soonest = job;
                }
            }
        }
        return soonest == null ? QueuedJob.UNRESERVED : soonest.reservedStart();
    }

    public List<Ticket> startingAt(long time) {
        List<Ticket> due = new ArrayList<>();
        for (Ticket job : jobs) {
            if (job.reservedStart() == time) {
                due.add(job);
            }
        }
        return due;
    }

    private void forget(Ticket job) {
        if (job.isReserved()) {
            jobs.remove(job);
            job.setReservedStart(QueuedJob.UNRESERVED);
            soonest = job.equals(soonest) ? null : soonest;
        }
    }
}
