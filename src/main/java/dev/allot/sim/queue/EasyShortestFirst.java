package dev.allot.sim.queue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** EASY backfilling that tries the shortest jobs first, as in Tsafrir, Etsion and Feitelson (2007). */
final class EasyShortestFirst implements BackfillingPolicy {
    @Override
    public String name() {
        return "easy-sjbf";
    }

    @Override
    public void pass(JobQueue queue) {
        queue.dropReservations();
        QueuedJob head = queue.first();
        while (head != null && (queue.start(head) || (queue.nextThatFits(head) != null && !queue.reserve(head)))) {
            head = queue.next(head);
        }
        // Under a queue depth, each start brings another job into view.
        for (boolean started = true; head != null && started; ) {
            List<QueuedJob> fitting = new ArrayList<>();
            for (QueuedJob job = queue.nextThatFits(head); job != null; job = queue.nextThatFits(job)) {
                fitting.add(job);
            }
            fitting.sort(Comparator.comparingLong(QueuedJob::estimate));
            started = false;
            for (QueuedJob job : fitting) {
                started |= queue.start(job);
            }
        }
    }
}
