package dev.allot.sim.queue;

/**
 * Conservative backfilling with lasting promises. A job reserves its earliest window on submission. When resources
 * come free each reservation in turn moves as early as the others allow, so none ever moves later.
 */
final class ConservativeCompress implements BackfillingPolicy {
    @Override
    public String name() {
        return "conservative-compress";
    }

    @Override
    public void pass(JobQueue queue) {
        boolean compress = queue.resourcesFreed();
        for (QueuedJob job = compress ? queue.first() : queue.firstUnreserved(); job != null; job = queue.next(job)) {
            long start = job.reservedStart();
            if (start == QueuedJob.UNRESERVED || (compress && start > queue.now())) {
                job = queue.reserve(job) && compress ? queue.reserveAlike(job) : job;
            }
        }
    }
}
