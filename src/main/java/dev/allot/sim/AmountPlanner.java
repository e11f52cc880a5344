package dev.allot.sim;

import dev.allot.notation.InputException;
import dev.allot.sim.queue.QueuedJob;

/** Reservations of interchangeable units. They hold an amount; which units a job gets is decided when it starts. */
final class AmountPlanner implements Planner {
    private final Placer placer;
    private final String unit;
    private final Profile profile;

    AmountPlanner(Placer placer, String unit, int capacity) {
        this.placer = placer;
        this.unit = unit;
        this.profile = new Profile(capacity);
    }

    @Override
    public void advanceTo(long time) {
        profile.advanceTo(time);
        placer.advanceTo(time);
    }

    @Override
    public boolean mayFit(int width, long estimate) {
        return profile.fitsNow(width, estimate);
    }

    @Override
    public boolean fitsNow(SimJob job) {
        return profile.fitsNow(job.width, job.estimate());
    }

    @Override
    public boolean start(SimJob job) {
        if (!fitsNow(job)) {
            return false;
        }
        profile.hold(placer.now(), placer.now() + job.estimate(), job.width);
        startReserved(job);
        return true;
    }

    @Override
    public long reserve(SimJob job) {
        long held = job.reservedStart();
        long start = profile.earliest(job.width, job.estimate(), held);
        if (start != held) {
            if (held != QueuedJob.UNRESERVED) {
                release(job, held);
            }
            profile.hold(start, start + job.estimate(), job.width);
        }
        return start;
    }

    @Override
    public void startReserved(SimJob job) {
        if (!placer.allocate(job)) {
            throw new InputException("job " + job.id() + " cannot be placed although enough " + unit
                    + "s are free, so they are not interchangeable; use --reservations pinned");
        }
    }

    @Override
    public void release(SimJob job, long start) {
        profile.release(start, start + job.estimate(), job.width);
        placer.release(job);
    }

    @Override
    public String obstacle(SimJob job) {
        return job.width > profile.freeNow()
                ? unit + ": " + job.width + " needed, " + profile.freeNow() + " free"
                : EARLIER_JOBS;
    }
}
