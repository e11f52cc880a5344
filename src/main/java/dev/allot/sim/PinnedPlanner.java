package dev.allot.sim;

import java.util.Arrays;

/**
 * Reservations of named resources, kept in the matcher's own calendar.
 *
 * <p>A long queue repeats a few requests many times. Once a request is refused, it is refused for any longer duration
 * too, until something is freed or time moves on; remembering that saves most calls to the matcher.
 */
final class PinnedPlanner implements Planner {
    private final Placer placer;

    // By request: the shortest duration refused, which counts only while its epoch is the current one.
    private final long[] refusedDurations;
    private final long[] refusedEpochs;
    private long epoch;

    PinnedPlanner(Placer placer, int requests) {
        this.placer = placer;
        refusedDurations = new long[requests];
        refusedEpochs = new long[requests];
        Arrays.fill(refusedEpochs, -1);
    }

    /** Vertices change status only straight after this, before any job is tried. */
    @Override
    public void advanceTo(long time) {
        epoch++;
        placer.advanceTo(time);
    }

    @Override
    public boolean mayFit(int width, long estimate) {
        return true;
    }

    @Override
    public boolean fitsNow(SimJob job) {
        return !knownRefused(job) && remember(job, placer.fitsNow(job));
    }

    @Override
    public boolean start(SimJob job) {
        return !knownRefused(job) && remember(job, placer.allocate(job));
    }

    @Override
    public long reserve(SimJob job) {
        if (job.allocation != null) {
            release(job, job.reservedStart());
        }
        return placer.reserve(job);
    }

    @Override
    public void startReserved(SimJob job) {
        // The reservation became the job's allocation when the clock reached it.
    }

    @Override
    public void release(SimJob job, long start) {
        epoch++;
        placer.release(job);
    }

    @Override
    public String obstacle(SimJob job) {
        return placer.refusal(job).orElse(EARLIER_JOBS);
    }

    private boolean knownRefused(SimJob job) {
        int request = job.request().index();
        return refusedEpochs[request] == epoch && refusedDurations[request] <= job.estimate();
    }

    private boolean remember(SimJob job, boolean fits) {
        if (!fits) {
            refusedEpochs[job.request().index()] = epoch;
            refusedDurations[job.request().index()] = job.estimate();
        }
        return fits;
    }
}
