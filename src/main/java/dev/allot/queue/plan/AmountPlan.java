package dev.allot.queue.plan;

import dev.allot.calendar.Pool;
import dev.allot.queue.job.Ticket;
import java.util.Optional;

/** How many interchangeable units the running jobs and the reservations hold. Which units is decided at a job's start. */
final class AmountPlan {
    final String unit;
    final Pool pool;
    private final PastStarts pastStarts = new PastStarts();

    AmountPlan(String unit, Pool pool) {
        this.unit = unit;
        this.pool = pool;
    }

    /** Holds the job's earliest window in place of any that it has, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job) {
        long held = job.reservedStart();
        long start = pool.earliest(job.width(), job.estimate(), pastStarts.notBefore(job), held);
        if (start != held) {
            if (job.isReserved()) {
                release(job, held, held + job.estimate());
            }
            pool.hold(start, start + job.estimate(), job.width());
        }
        pastStarts.note(job, held, start);
        return start;
    }

    void release(Ticket job, long start, long end) {
        pool.release(start, end, job.width());
        pastStarts.released();
    }

    Optional<String> shortage(Ticket job) {
        return job.width() > pool.freeNow()
                ? Optional.of(unit + ": " + job.width() + " needed, " + pool.freeNow() + " free")
                : Optional.empty();
    }
}
