package dev.allot.site;

import java.util.List;

/**
 * A quality of service.
 *
 * @param usageFactor multiplies what its jobs are charged
 * @param preempts the names of those whose jobs give way to its own
 * @param lifts the bounds of a queue that do not hold for it: {@code time}, {@code max_nodes} or {@code min_nodes}
 * @param overQueue whether its limits come before those of a queue's QOS
 * @param reserves whether backfill reserves nodes for its jobs
 */
public record Qos(
        long priority,
        double usageFactor,
        Limits limits,
        List<String> preempts,
        Eviction eviction,
        List<String> lifts,
        boolean overQueue,
        boolean reserves) {
    public static final Qos PLAIN = new Qos(0, 1, Limits.NONE, List.of(), Eviction.AS_THE_SITE, List.of(), false, true);
}
