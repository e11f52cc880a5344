package dev.allot.queue.slurm;

import dev.allot.queue.job.SizeFilter;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.LimitRule;
import dev.allot.queue.stage.QueueState;
import dev.allot.site.BackfillSettings;
import dev.allot.site.PassSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The jobs that one backfill looks at: those that no limit holds, in order, as far as its depths allow. */
final class Shortlist {
    final List<Ticket> jobs = new ArrayList<>();
    private final QueueState queue;
    private final BackfillSettings.Depths depths;
    private final boolean hasQuotas;
    private final Map<Object, Integer> counts = new HashMap<>();

    Shortlist(QueueState queue) {
        this.queue = queue;
        depths = queue.rules.site().backfill().depths();
        hasQuotas = IntStream.of(depths.user(), depths.queue(), depths.userInQueue(), depths.association())
                .anyMatch(depth -> depth != PassSettings.ALL);
    }

    /** Keeps so many of the first jobs, and lists the rest afresh, since a start may have put some at a limit. */
    void renewAfter(int kept) {
        jobs.subList(kept, jobs.size()).clear();
        counts.clear();
        jobs.forEach(this::isWithinDepths);
        Ticket job = kept == 0 ? queue.line.first() : queue.line.after(jobs.get(kept - 1), SizeFilter.ANY);
        for (; job != null && jobs.size() < depths.all(); job = queue.line.after(job, SizeFilter.ANY)) {
            if (!queue.isHeld(job, LimitRule.Measure.LEAST) && isWithinDepths(job)) {
                jobs.add(job);
            }
        }
    }

    /** Counts a job if it is within them. */
    private boolean isWithinDepths(Ticket job) {
        if (!job.array().isEmpty() && !job.hasStarted()) {
            int most = Math.min(depths.array(), queue.rules.limits().roomInArray(job));
            if (counts.merge(List.of(job.array(), job.membership().queueIndex()), 1, Integer::sum) > most) {
                return false;
            }
        }
        if (!hasQuotas) {
            return true;
        }
        Map<Object, Integer> quotas = Map.of(
                List.of("user", "", job.user()), depths.user(),
                List.of("queue", job.queue(), ""), depths.queue(),
                List.of("both", job.queue(), job.user()), depths.userInQueue(),
                List.of("account", job.account(), job.user()), depths.association());
        if (quotas.entrySet().stream().anyMatch(quota -> counts.getOrDefault(quota.getKey(), 0) >= quota.getValue())) {
            return false;
        }
        quotas.keySet().forEach(key -> counts.merge(key, 1, Integer::sum));
        return true;
    }
}
