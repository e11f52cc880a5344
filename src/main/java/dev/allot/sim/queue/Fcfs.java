package dev.allot.sim.queue;

/** First come, first served: starts the head of the queue while it fits. */
final class Fcfs implements QueuePolicy {
    @Override
    public String name() {
        return "fcfs";
    }

    @Override
    public boolean backfills() {
        return false;
    }

    @Override
    public void pass(JobQueue queue) {
        QueuedJob head = queue.first();
        while (head != null && queue.start(head)) {
            head = queue.first();
        }
    }
}
