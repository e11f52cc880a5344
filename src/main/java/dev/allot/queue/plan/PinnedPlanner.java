package dev.allot.queue.plan;

import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import dev.allot.sim.queue.QueuedJob;

/**
 * Reservations of named resources, kept in the matcher's own calendar.
 *
 * <p>A long queue repeats a few requests many times. A refusal stands, for any longer duration too, until something
 * is given back: every hold that was in the way is still in the way of a later window, since holds end only by {@link
 * #release}. One that met no reservation stands for every duration, and outlasts the reservations that come and go.
 */
final class PinnedPlanner implements Planner {
    private final Placer placer;
    private int reservations;

    // Eras: how often a running job or a vertex has given something back, and how often anything has.
    private long freeings;
    private long releases;

    PinnedPlanner(Placer placer) {
        this.placer = placer;
    }

    @Override
    public long now() {
        return placer.now();
    }

    @Override
    public void advanceTo(long time) {
        placer.advanceTo(time);
    }

    @Override
    public void setStatus(String path, boolean up) {
        freeings++;
        releases++;
        placer.setStatus(path, up);
    }

    @Override
    public boolean mayFit(int width, long estimate) {
        return true;
    }

    @Override
    public boolean fitsNow(Ticket job) {
        return !knownRefused(job) && remember(job, placer.fitsNow(job));
    }

    @Override
    public boolean start(Ticket job) {
        return !knownRefused(job) && remember(job, placer.allocate(job));
    }

    @Override
    public long reserve(Ticket job) {
        if (job.isReserved()) {
            release(job, job.reservedStart(), job.reservedStart() + job.estimate());
        }
        long start = placer.reserve(job);
        reservations += start == QueuedJob.UNRESERVED ? 0 : 1;
        return start;
    }

    @Override
    public boolean reservesSteadily(Ticket job) {
        RequestKind kind = job.kind();
        kind.isSteady = kind.isSteady || placer.reservesSteadily(job);
        return kind.isSteady && !placer.isBounded(job);
    }

    @Override
    public void startReserved(Ticket job) {
        // The reservation became the job's allocation when the clock reached it.
        reservations--;
    }

    @Override
    public void takeBack(Ticket job) {
        freeings++;
        releases++;
        placer.release(job);
    }

    @Override
    public void extend(Ticket job, long until) {
        placer.extend(job, until);
    }

    @Override
    public void release(Ticket job, long start, long end) {
        if (job.hasStarted()) {
            freeings++;
        } else {
            reservations--;
        }
        releases++;
        placer.release(job);
    }

    @Override
    public String obstacle(Ticket job) {
        return placer.refusal(job).orElse(EARLIER_JOBS);
    }

    private boolean knownRefused(Ticket job) {
        return job.kind().outright.answers(freeings, job.estimate())
                || job.kind().besideReservations.answers(releases, job.estimate());
    }

    private boolean remember(Ticket job, boolean fits) {
        if (job.isUndecided() || placer.isBounded(job)) {
            return fits;
        }
        if (!fits && reservations == 0) {
            job.kind().outright.note(freeings, 0);
        } else if (!fits) {
            job.kind().besideReservations.note(releases, job.estimate());
        }
        return fits;
    }
}
