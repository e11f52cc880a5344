package dev.allot.queue.plan;

import dev.allot.calendar.Pool;
import dev.allot.queue.job.Ticket;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** How many interchangeable units the running jobs and the reservations hold. Which units is decided at a job's start. */
final class AmountPlan {
    final String unit;
    final Pool pool;

    /** The same without the reservations. */
    final Pool running;

    private final PastStarts pastStarts = new PastStarts();

    AmountPlan(String unit, Pool pool, Pool running) {
        this.unit = unit;
        this.pool = pool;
        this.running = running;
    }

    /** Holds the job's earliest window in place of any that it has, and returns its start or {@code UNRESERVED}. */
    long reserve(Ticket job) {
        long start = pool.earliest(job.width(), job.estimate(), pastStarts.notBefore(job), job.reservedStart());
        move(job, 1, start);
        return start;
    }

    /**
     * Does the same for like jobs in turn, and tells each one's start.
     *
     * <p>The idea: neighbours that hold the same window, or none, would go to the same start for as long as it has room. So they
     * move as one.
     */
    void reserveAlike(List<Ticket> alike, ObjLongConsumer<Ticket> starts) {
        for (int from = 0, to; from < alike.size(); from = to) {
            Ticket job = alike.get(from);
            long held = job.reservedStart();
            long start = pool.earliest(job.width(), job.estimate(), pastStarts.notBefore(job), held);
            to = from + 1;
            int most = start == held
                    ? Integer.MAX_VALUE
                    : to < alike.size() && alike.get(to).reservedStart() == held
                            ? pool.least(start, Math.min(start + job.estimate(), held)) / job.width()
                            : 1;
            while (to < alike.size() && to - from < most && alike.get(to).reservedStart() == held) {
                to++;
            }
            move(job, to - from, start);
            for (int i = from; start != held && i < to; i++) {
                starts.accept(alike.get(i), start);
            }
        }
    }

    /** Moves the windows of so many jobs like one, which all hold the same, to the earliest start that was found. */
    private void move(Ticket job, int count, long start) {
        long held = job.reservedStart();
        int width = count * job.width();
        if (start != held && job.isReserved()) {
            long end = start + job.estimate();
            pool.hold(start, Math.min(end, held), width);
            pool.release(Math.max(end, held), held + job.estimate(), width);
            pastStarts.released();
        } else if (start != held) {
            pool.hold(start, start + job.estimate(), width);
        }
        pastStarts.note(job, held, start);
    }

    void dropReservations() {
        pool.copy(running);
        pastStarts.released();
    }

    void release(Ticket job, long start, long end) {
        pool.release(start, end, job.width());
        if (job.grant() != null) {
            running.release(start, end, job.width());
        }
        pastStarts.released();
    }

    Optional<String> shortage(Ticket job) {
        return job.width() > pool.freeNow()
                ? Optional.of(unit + ": " + job.width() + " needed, " + pool.freeNow() + " free")
                : Optional.empty();
    }
}
