package dev.allot.queue.slurm;

import dev.allot.sim.queue.BackfillSettings;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.PassSettings;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.SiteControl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The jobs that one backfill looks at: those that neither a limit nor, unless it reserves those, a lack of licences holds, in order, as far as its depths allow. */
final class Shortlist {
    private final JobQueue queue;
    private final SiteControl site;
    private final BackfillSettings.Depths depths;
    private final boolean reservesLicences;
    private final List<Quota> quotas = new ArrayList<>();
    private final Map<List<String>, Integer> tasksByArray = new HashMap<>();
    private final List<QueuedJob> listed = new ArrayList<>();

    /** How many jobs with one key are looked at, and how many have been. */
    private static final class Quota {
        private final Function<QueuedJob, Object> key;
        private final int most;
        private final Map<Object, int[]> counts = new HashMap<>();

        // Of the job last looked at. The next mostly has the same.
        private @Nullable Object lastKey;
        private int[] count = {0};

        Quota(Function<QueuedJob, Object> key, int most) {
            this.key = key;
            this.most = most;
        }

        boolean hasRoomFor(QueuedJob job) {
            Object own = key.apply(job);
            if (!own.equals(lastKey)) {
                lastKey = own;
                count = counts.computeIfAbsent(own, same -> new int[1]);
            }
            return count[0] < most;
        }

        void clear() {
            counts.clear();
            lastKey = null;
        }
    }

    Shortlist(JobQueue queue) {
        this.queue = queue;
        site = queue.site();
        depths = site.backfillSettings().depths();
        reservesLicences = site.backfillSettings().reservesLicences();
        addQuota(depths.user(), QueuedJob::user);
        addQuota(depths.queue(), QueuedJob::queue);
        addQuota(depths.userInQueue(), job -> List.of(job.queue(), job.user()));
        addQuota(depths.association(), job -> List.of(job.account(), job.user()));
    }

    private void addQuota(int most, Function<QueuedJob, Object> key) {
        if (most != PassSettings.ALL) {
            quotas.add(new Quota(key, most));
        }
    }

    /** Returns the next job, or null at the end. */
    @Nullable
    QueuedJob next() {
        QueuedJob job = listed.isEmpty() ? queue.first() : queue.next(listed.get(listed.size() - 1));
        for (; job != null && listed.size() < depths.all(); job = queue.next(job)) {
            if (!site.isHeld(job) && (reservesLicences || !site.lacksLicences(job)) && isWithinDepths(job)) {
                listed.add(job);
                return job;
            }
        }
        return null;
    }

    /** Hears that a job has started. Only the waiting tasks of an array count, against the room that is left in it. */
    void started() {
        if (!tasksByArray.isEmpty()) {
            tasksByArray.clear();
            quotas.forEach(Quota::clear);
            listed.forEach(this::isWithinDepths);
        }
    }

    /** Counts a job if it is within them. */
    private boolean isWithinDepths(QueuedJob job) {
        if (!job.array().isEmpty() && !job.hasStarted()) {
            int most = Math.min(depths.array(), site.roomInArray(job));
            if (tasksByArray.merge(List.of(job.array(), job.queue()), 1, Integer::sum) > most) {
                return false;
            }
        }
        for (int i = 0; i < quotas.size(); i++) {
            if (!quotas.get(i).hasRoomFor(job)) {
                return false;
            }
        }
        for (int i = 0; i < quotas.size(); i++) {
            quotas.get(i).count[0]++;
        }
        return true;
    }
}
