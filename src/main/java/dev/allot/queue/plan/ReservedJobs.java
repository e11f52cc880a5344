package dev.allot.queue.plan;

import dev.allot.queue.job.Ticket;
import dev.allot.sim.queue.QueuedJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** The jobs that hold reservations. Thousands move in one pass, so they stand in no order, and each knows its place. */
public final class ReservedJobs {
    private static final long UNKNOWN = -1;

    private final Planner planner;
    private final List<Ticket> jobs = new ArrayList<>();

    // By place: when the reservation starts, and how many had been set or moved before it last was.
    private long[] starts = new long[16];
    private long[] turns = new long[16];
    private long turn;

    private long soonest = QueuedJob.UNRESERVED;
    private boolean standing;

    public ReservedJobs(Planner planner) {
        this.planner = planner;
    }

    public List<Ticket> all() {
        return Collections.unmodifiableList(jobs);
    }

    public int size() {
        return jobs.size();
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
        set(job, planner.reserve(job));
    }

    /** Does the same for like jobs in turn, and returns whether any had a reservation. They must hold an amount. */
    public boolean reserveAlike(List<Ticket> alike) {
        int before = jobs.size();
        planner.reserveAlike(alike, this::set);
        boolean anyHad = jobs.size() - before < alike.size();
        standing &= !anyHad;
        return anyHad;
    }

    private void set(Ticket job, long start) {
        if (start == job.reservedStart()) {
            return;
        }
        if (start == QueuedJob.UNRESERVED) {
            forget(job);
            return;
        }
        if (!job.isReserved()) {
            job.reservedPlace = jobs.size();
            jobs.add(job);
            starts = job.reservedPlace < starts.length ? starts : Arrays.copyOf(starts, 2 * starts.length);
            turns = job.reservedPlace < turns.length ? turns : Arrays.copyOf(turns, 2 * turns.length);
        }
        soonest = job.reservedStart() == soonest && start > soonest ? UNKNOWN : Math.min(soonest, start);
        job.setReservedStart(start);
        starts[job.reservedPlace] = start;
        turns[job.reservedPlace] = turn++;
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
        for (int place = 0; place < jobs.size(); place++) {
            jobs.get(place).setReservedStart(QueuedJob.UNRESERVED);
        }
        jobs.clear();
        soonest = QueuedJob.UNRESERVED;
    }

    /** Returns when the next reservation starts, or {@code UNRESERVED}. */
    public long nextStart() {
        if (soonest == UNKNOWN) {
            long least = QueuedJob.UNRESERVED;
            for (int place = 0; place < jobs.size(); place++) {
                least = Math.min(least, starts[place]);
            }
            soonest = least;
        }
        return soonest;
    }

    /** Returns those that start at a time, in the order in which they were last set or moved. */
    public List<Ticket> startingAt(long time) {
        List<Ticket> due = new ArrayList<>();
        for (int place = 0; place < jobs.size(); place++) {
            if (starts[place] == time) {
                due.add(jobs.get(place));
            }
        }
        due.sort(Comparator.comparingLong(job -> turns[job.reservedPlace]));
        return due;
    }

    private void forget(Ticket job) {
        if (!job.isReserved()) {
            return;
        }
        int place = job.reservedPlace;
        Ticket last = jobs.remove(jobs.size() - 1);
        if (place < jobs.size()) {
            jobs.set(place, last);
            starts[place] = starts[jobs.size()];
            turns[place] = turns[jobs.size()];
            last.reservedPlace = place;
        }
        soonest = job.reservedStart() == soonest ? UNKNOWN : soonest;
        job.setReservedStart(QueuedJob.UNRESERVED);
    }
}
