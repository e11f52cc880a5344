package dev.allot.queue.slurm;

import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.NodePlan;
import dev.allot.sim.queue.PassSettings;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.SiteControl;
import dev.allot.sim.queue.StartResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plans afresh: in order, each job starts if it can without touching a reservation, or else reserves whole nodes.
 *
 * <p>The idea: reservations last for one run, so they matter only to a later job that could start now. They are put off
 * until there is such a job, and on a full machine none is ever made.
 */
final class PeriodicBackfill {
    private final JobQueue queue;
    private final SiteControl site;
    private final BackfillSettings settings;
    private final NodePlan plan;
    private final boolean putsOff;
    private final Map<String, Integer> reservedByQueue = new HashMap<>();

    /** Unless it {@code putsOff}, every reservation is made in its turn, which is slower and gives the same starts. */
    PeriodicBackfill(JobQueue queue, boolean putsOff) {
        this.queue = queue;
        site = queue.site();
        settings = site.backfillSettings();
        plan = site.newPlan(settings.window(), settings.resolution());
        this.putsOff = putsOff && settings.reservationsPerQueue() == PassSettings.ALL;
    }

    /** Returns whether any job started. */
    boolean run() {
        if (!site.hasRoomOn(site.nodesUp())) {
            return false;
        }
        Shortlist shortlist = new Shortlist(queue);
        List<QueuedJob> unprotected = new ArrayList<>();
        int started = 0;
        for (QueuedJob job = shortlist.next(); job != null && started < settings.starts(); job = shortlist.next()) {
            if (putsOff && !plan.mayStartNow(job)) {
                unprotected.add(job);
                continue;
            }
            unprotected.forEach(this::protect);
            unprotected.clear();
            StartResult result = plan.start(job);
            if (result == StartResult.STARTED) {
                started++;
                shortlist.started();
            } else if (result == StartResult.NO_ROOM && !plan.preemptFor(job)) {
                unprotected.add(job);
            }
        }
        return started > 0;
    }

    private void protect(QueuedJob job) {
        if (!job.mayReserve() || !settings.protects(job, queue.now()) || site.isOverLimit(job)) {
            return;
        }
        if (putsOff) {
            plan.reserveLazily(job);
        } else if (reservedByQueue.getOrDefault(job.queue(), 0) < settings.reservationsPerQueue()
                && plan.reserve(job)) {
            reservedByQueue.merge(job.queue(), 1, Integer::sum);
        }
    }
}
