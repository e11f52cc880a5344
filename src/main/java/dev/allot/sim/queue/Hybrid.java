package dev.allot.sim.queue;

/** Backfilling that protects as many waiting jobs as the reservation depth says. */
final class Hybrid implements BackfillingPolicy {
    @Override
    public String name() {
        return "hybrid";
    }

    @Override
    public void pass(JobQueue queue) {
        Backfill.pass(queue, queue.reservationDepth());
    }
}
