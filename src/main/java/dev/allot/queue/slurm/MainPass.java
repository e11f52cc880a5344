package dev.allot.queue.slurm;

import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.PassSettings;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.SiteControl;
import dev.allot.sim.queue.StartResult;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Starts jobs in order. The first of a queue that finds its nodes busy takes all that queue's nodes from the rest. */
final class MainPass {
    private final JobQueue queue;
    private final SiteControl site;
    private final PassSettings settings;
    private final BitSet open;
    private final Set<String> closedQueues = new HashSet<>();
    private final Set<String> closedReservations = new HashSet<>();
    private final Set<String> arraysLeftWaiting = new HashSet<>();
    private final Map<String, Integer> lookedAtByQueue = new HashMap<>();
    private int started;

    MainPass(JobQueue queue) {
        this.queue = queue;
        site = queue.site();
        settings = site.passSettings();
        open = site.nodesUp();
    }

    /** Looks at up to one more than so many jobs, as Slurm does, and returns whether looking further could have started none. */
    boolean run(int depth) {
        int lookedAt = 0;
        boolean hasRoom = site.hasRoomOn(open);
        for (QueuedJob job = queue.first(); job != null && hasRoom; job = queue.next(job)) {
            if (isPassedOver(job)) {
                continue;
            }
            if (lookedAt++ > depth || started == settings.starts()) {
                return false;
            }
            if (!closedQueues.contains(job.queue()) && !closedReservations.contains(job.reservation())) {
                BackfillSettings backfill = site.backfillSettings();
                if (!site.lacksLicences(job)) {
                    tryToStart(job);
                } else if (backfill.reservesLicences() && backfill.interval() > 0) {
                    // The rest is left to backfill, which protects the job.
                    return true;
                }
                hasRoom = site.hasRoomOn(open);
            }
            if (!job.array().isEmpty() && !job.hasStarted()) {
                arraysLeftWaiting.add(job.array());
            }
        }
        return true;
    }

    boolean startedAny() {
        return started > 0;
    }

    /** The waiting tasks of an array are one job to Slurm. */
    private boolean isPassedOver(QueuedJob job) {
        return (!job.array().isEmpty() && job.entries().size() == 1 && arraysLeftWaiting.contains(job.array()))
                || ((!settings.limitsBlock() || site.roomInArray(job) <= 0) && site.isHeld(job))
                || (settings.queueDepth() != PassSettings.ALL
                        && lookedAtByQueue.merge(job.queue(), 1, Integer::sum) > settings.queueDepth());
    }

    private void tryToStart(QueuedJob job) {
        // Without a main pass, a job is still tried as its user submits it at a terminal.
        boolean isTried = settings.enabled() || (job.isInteractive() && job.submitTime() == queue.now());
        if (job.parts().size() > 1 || !isTried) {
            job.parts().forEach(this::close);
            return;
        }
        StartResult result = site.start(job, open);
        if (result == StartResult.STARTED) {
            started++;
            return;
        }
        boolean isLimited = result == StartResult.OVER_LIMIT || site.isOverLimit(job);
        boolean waits = !isLimited && waitsForNodes(job);
        // A limit may show only on the nodes that the job would win by preempting.
        if ((isLimited || site.isOverLimit(job)) ? settings.limitsBlock() : waits) {
            close(job);
        }
    }

    /** A job that its nodes could not hold even when idle waits for a reservation or a repair, and not for them. */
    private boolean waitsForNodes(QueuedJob job) {
        BitSet left = (BitSet) open.clone();
        left.and(site.nodesOfQueue(job));
        return left.cardinality() < site.leastNodes(job)
                || site.preemptFor(job, open)
                || (site.backfillSettings().protects(job, queue.now()) && site.fitsWhenIdle(job, open));
    }

    private void close(QueuedJob job) {
        if (site.isInReservation(job)) {
            closedReservations.add(job.reservation());
        } else {
            closedQueues.add(job.queue());
            open.andNot(site.nodesOfQueue(job));
        }
    }
}
