package dev.allot.sim.queue;

/** What the built-in backfilling policies have in common. */
interface BackfillingPolicy extends QueuePolicy {
    @Override
    default boolean skipsBlockedJobs() {
        return true;
    }
}
