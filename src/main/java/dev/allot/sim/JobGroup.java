package dev.allot.sim;

import java.util.Map;

/**
 * The figures of like jobs among those that ran and are measured. Times are seconds.
 *
 * @param held by type, the amount that their last runs held times their seconds
 * @param requested the part of that which they asked for
 */
public record JobGroup(
        String name,
        int jobs,
        Waits waits,
        double boundedSlowdown,
        Map<String, Double> held,
        Map<String, Double> requested,
        RecordedWaits recorded) {}
