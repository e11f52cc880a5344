package dev.allot.queue.plan;

import dev.allot.queue.job.RequestKind;
import dev.allot.queue.job.Ticket;
import java.util.HashMap;
import java.util.Map;

/**
 * Reservations of named resources, kept in the matcher's own calendar.
 *
 * <p>A long queue repeats a few requests many times. Once a request is refused, it is refused for any longer duration
 * too, until something is freed or time moves on; remembering that saves most calls to the matcher.
 */
final class PinnedPlanner implements Planner {
    private final Placer placer;
    private final Map<RequestKind, Long> shortestRefused = new HashMap<>();

    PinnedPlanner(Placer placer) {
        this.placer = placer;
    }

    @Override
    public long now() {
        return placer.now();
    }

    @Override
    public void advanceTo(long time) {
        shortestRefused.clear();
        placer.advanceTo(time);
    }

    @Override
    public void setStatus(String path, boolean up) {
        shortestRefused.clear();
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
    public long earliest(Ticket job) {
        return placer.earliest(job);
    }

    @Override
    public long reserve(Ticket job) {
        if (job.isReserved()) {
            release(job, job.reservedStart(), job.reservedStart() + job.estimate());
        }
        return placer.reserve(job);
    }

    @Override
    public void startReserved(Ticket job) {
        // The reservation became the job's allocation when the clock reached it.
    }

    @Override
    public void extend(Ticket job, long until) {
        placer.extend(job, until);
    }

    @Override
    public void release(Ticket job, long start, long end) {
        shortestRefused.clear();
        placer.release(job);
    }

    @Override
    public String obstacle(Ticket job) {
        return placer.refusal(job).orElse(EARLIER_JOBS);
    }

    private boolean knownRefused(Ticket job) {
        Long refused = shortestRefused.get(job.kind());
        return refused != null && refused <= job.estimate();
    }

    private boolean remember(Ticket job, boolean fits) {
        if (!fits) {
            shortestRefused.put(job.kind(), job.estimate());
        }
        return fits;
    }
}
