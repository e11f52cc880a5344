package dev.allot.sim.queue;

/**
 * The pass that EASY, conservative and hybrid backfilling share. It plans from scratch: in submit order each job
 * starts if it fits, or else takes its earliest window, until {@code depth} windows are reserved.
 *
 * <p>These reservations last for one pass, so they matter only to a later job that could start now. The pass therefore
 * stops when there is no such job. On a full machine it ends at once, however long
 * the queue is.
 */
final class Backfill {
    private Backfill() {}

    static void pass(JobQueue queue, int depth) {
        queue.dropReservations();
        int reserved = 0;
        QueuedJob job = queue.first();
        while (job != null) {
            if (!queue.start(job) && reserved < depth) {
                if (queue.nextThatFits(job) == null) {
                    return;
                }
                reserved += queue.reserve(job) ? 1 : 0;
            }
            job = reserved < depth ? queue.next(job) : queue.nextThatFits(job);
        }
    }
}
