package dev.allot.queue.plan;

import dev.allot.queue.job.Ticket;
import java.util.Optional;

/** How many interchangeable units the running jobs and the reservations hold. Which units is decided at a job's start. */
final class AmountPlan {
    final String unit;
    final Profile profile;
    private final PastStarts pastStarts = new PastStarts();

    AmountPlan(String unit, int capacity, long now) {
        this.unit = unit;
        profile = new Profile(capacity);
        profile.advanceTo(now);
    }

    /** Holds the job's earliest window in place of any that it has, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job) {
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

    void release(Ticket job, long start, long end) {
        profile.release(start, end, job.width());
        pastStarts.released();
    }

    Optional<String> shortage(Ticket job) {
        return job.width() > profile.freeNow()
                ? Optional.of(unit + ": " + job.width() + " needed, " + profile.freeNow() + " free")
                : Optional.empty();
    }
}
