package dev.allot.sim.queue;

/** EASY backfilling: a job may jump the queue if that does not delay the head. */
final class Easy implements BackfillingPolicy {
    @Override
    public String name() {
        return "easy";
    }

    @Override
    public void pass(JobQueue queue) {
        Backfill.pass(queue, 1);
    }
}
