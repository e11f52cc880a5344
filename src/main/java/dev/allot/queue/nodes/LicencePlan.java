package dev.allot.queue.nodes;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Pool;
import dev.allot.calendar.Sheet;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.stage.QueueState;
import java.util.HashMap;
import java.util.Map;

/** The licences that running jobs and one pass's reservations leave. */
final class LicencePlan {
    private final Map<String, Pool> pools = new HashMap<>();

    /** Unless the site has backfill reserve licences, it has none in its way. */
    LicencePlan(QueueState queue) {
        if (queue.rules.site().backfill().reservesLicences()) {
            long now = queue.placer.now();
            queue.placer.machine().licences().forEach((type, size) -> pools.put(type, new Pool(capped(size))));
            pools.values().forEach(pool -> pool.advanceTo(now));
            queue.running.all().forEach(job -> hold(job, now, job.heldUntil()));
        }
    }

    boolean binds(Ticket job) {
        return !pools.isEmpty()
                && job.parts().stream().anyMatch(part -> !part.kind().licences().isEmpty());
    }

    /** Returns the first start from a time on at which a job, or one part, has its licences; or {@link Sheet#NEVER}. */
    long earliest(Ticket part, long from) {
        long start = from;
        for (long last = -1; !pools.isEmpty() && last != start; ) {
            last = start;
            for (Map.Entry<String, Long> asked : part.kind().licences().entrySet()) {
                start = requireNonNull(pools.get(asked.getKey()))
                        .earliest(capped(asked.getValue()), part.estimate(), start, Sheet.NEVER);
            }
        }
        return start;
    }

    void hold(Ticket part, long start, long end) {
        if (!pools.isEmpty()) {
            part.kind()
                    .licences()
                    .forEach((type, count) -> requireNonNull(pools.get(type)).hold(start, end, capped(count)));
        }
    }

    private static int capped(long count) {
        return (int) Math.min(count, 1 << 30);
    }
}
