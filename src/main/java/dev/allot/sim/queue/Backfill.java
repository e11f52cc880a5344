package dev.allot.sim.queue;

/**
 * The pass that EASY, conservative and hybrid backfilling share. It plans from scratch: in queue order each job
 * starts if it fits, or else takes its earliest window, until {@code depth} windows are reserved.
 *
 * <p>These reservations last until the next plan, so they matter only to a later job that could start now. The pass
 * therefore stops when there is no such job, and on a full machine it ends at once, however long the queue is. Where a
 * new plan would begin as the last one did, it goes on from the end of that.
 */
final class Backfill {
    private Backfill() {}

    static void pass(JobQueue queue, int depth) {
        if (!queue.reservationsStand()) {
            queue.dropReservations();
        }
        int reserved = 0;
        QueuedJob job = depth == Integer.MAX_VALUE ? queue.firstUnreserved() : queue.first();
        while (job != null) {
            if (job.reservedStart() != QueuedJob.UNRESERVED) {
                reserved++;
            } else if (!queue.start(job) && reserved < depth) {
                if (queue.nextThatFits(job) == null) {
                    return;
                }
                boolean isReserved = queue.reserve(job);
                reserved += isReserved ? 1 : 0;
                job = isReserved && depth == Integer.MAX_VALUE ? queue.reserveAlike(job) : job;
            }
            job = reserved < depth ? queue.next(job) : queue.nextThatFits(job);
        }
    }
}
