package dev.allot.sim.queue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A user's own policy, as docs/simulate.md shows it. */
public final class ShortestFirst implements QueuePolicy {
    @Override
    public String name() {
        return "shortest-first";
    }

    @Override
    public void pass(JobQueue queue) {
        List<QueuedJob> jobs = new ArrayList<>();
        for (QueuedJob job = queue.first(); job != null; job = queue.next(job)) {
            jobs.add(job);
        }
        jobs.sort(Comparator.comparingLong(QueuedJob::estimate));
        jobs.forEach(queue::start);
    }
}
