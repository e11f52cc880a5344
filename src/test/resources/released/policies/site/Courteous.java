package site;

import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.QueuedJob;

/**
 * Reserves for jobs that are urgent or have waited long, and backfills modest ones. It calls every
 * method of the queue and of its jobs, and each bears on the schedule.
 */
public final class Courteous implements QueuePolicy {
    private static final long PATIENCE = 7200;
    private static final long SHORT = 3600;

    private int freeings;

    @Override
    public String name() {
        return "courteous";
    }

    @Override
    public PassTiming timing() {
        return PassTiming.INSTANT;
    }

    @Override
    public void pass(JobQueue queue) {
        if (queue.resourcesFreed() && ++freeings % 3 == 0) {
            queue.dropReservations();
        }
        int reserved = 0;
        for (QueuedJob job = queue.first(); job != null; job = queue.next(job)) {
            if (job.reservedStart() != QueuedJob.UNRESERVED) {
                reserved++;
            } else if (isUrgent(job, queue.now())
                    && reserved < queue.reservationDepth()
                    && !queue.start(job)
                    && queue.reserve(job)) {
                reserved++;
            }
        }
        QueuedJob head = queue.first();
        if (head == null) {
            return;
        }
        for (QueuedJob job = queue.nextThatFits(head); job != null; job = queue.nextThatFits(job)) {
            if (isModest(job)) {
                queue.start(job);
            }
        }
        QueuePolicy.named("fcfs").pass(queue);
    }

    private static boolean isUrgent(QueuedJob job, long now) {
        return job.id().startsWith("urgent") || job.user().equals("ops") || now - job.submitTime() > PATIENCE;
    }

    private static boolean isModest(QueuedJob job) {
        return job.estimate() <= SHORT && job.jobspec().constraint().isAlways();
    }
}
