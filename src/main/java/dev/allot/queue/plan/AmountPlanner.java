package dev.allot.queue.plan;

import dev.allot.notation.InputException;
import dev.allot.queue.job.Ticket;

/** Reservations of interchangeable units. They hold an amount; which units a job gets is decided when it starts. */
final class AmountPlanner implements Planner {
    private final Placer placer;
    private final String unit;
    private final Profile profile;
    private final PastStarts pastStarts = new PastStarts();

    AmountPlanner(Placer placer, String unit, int capacity) {
        this.placer = placer;
        this.unit = unit;
        this.profile = new Profile(capacity);
    }

    @Override
    public long now() {
        return placer.now();
    }

    @Override
    public void advanceTo(long time) {
        profile.advanceTo(time);
        placer.advanceTo(time);
    }

    @Override
    public void setStatus(String path, boolean up) {
        throw new IllegalStateException("units are not interchangeable where vertices go down or up");
    }

    @Override
    public boolean mayFit(int width, long estimate) {
        return profile.fitsNow(width, estimate);
    }

    @Override
    public boolean fitsNow(Ticket job) {
        return profile.fitsNow(job.width(), job.estimate());
    }

    @Override
    public boolean start(Ticket job) {
        if (!fitsNow(job)) {
            return false;
        }
        profile.hold(now(), now() + job.estimate(), job.width());
        startReserved(job);
        return true;
    }

    @Override
    public long reserve(Ticket job) {
        long held = job.reservedStart();
        long start = profile.earliest(job.width(), job.estimate(), pastStarts.notBefore(job), held);
        if (start != held) {
            if (job.isReserved()) {
                release(job, held, held + job.estimate());
            }
            profile.hold(start, start + job.estimate(), job.width());
        }
        pastStarts.note(job, held, start);
        return start;
    }

    @Override
    public boolean reservesSteadily(Ticket job) {
        return true;
    }

    @Override
    public void startReserved(Ticket job) {
        if (!placer.allocate(job)) {
            throw new InputException("job " + job.id() + " cannot be placed although enough " + unit
                    + "s are free, so they are not interchangeable; use --reservations pinned");
        }
    }

    @Override
    public void takeBack(Ticket job) {
        release(job, now(), now() + job.estimate());
    }

    @Override
    public void extend(Ticket job, long until) {
        profile.hold(job.heldUntil(), until, job.width());
        placer.extend(job, until);
    }

    @Override
    public void release(Ticket job, long start, long end) {
        profile.release(start, end, job.width());
        pastStarts.released();
        placer.release(job);
    }

    @Override
    public String obstacle(Ticket job) {
        return job.width() > profile.freeNow()
                ? unit + ": " + job.width() + " needed, " + profile.freeNow() + " free"
                : EARLIER_JOBS;
    }
}
