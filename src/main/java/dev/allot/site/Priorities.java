package dev.allot.site;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How a job's priority is made up. Times are seconds.
 *
 * @param weights by factor; a factor runs from 0 to 1
 * @param resources the weight of a job's share of each of its queue's resources
 * @param raw the factors, and perhaps {@code resources}, that are not scaled to 1
 * @param halfLife of usage; 0 keeps it for ever
 * @param period between two reckonings
 * @param sizeByTime whether size is taken over the time limit
 * @param ageFromSubmit whether a job ages before it is eligible
 * @param billsLargest whether a job is billed for the dearest of its resources, and not their sum
 * @param classic whether fair share goes by how far usage is from the shares, and not by Fair Tree's ranks
 * @param dampening divides that distance
 */
public record Priorities(
        Map<Factor, Double> weights,
        Map<String, Double> resources,
        List<String> raw,
        long maxAge,
        long halfLife,
        long period,
        boolean favorSmall,
        boolean sizeByTime,
        boolean ageFromSubmit,
        boolean billsLargest,
        boolean classic,
        long dampening) {
    private static final long WEEK = 7 * 86_400;

    public static final Priorities DEFAULT =
            new Priorities(Map.of(), Map.of(), List.of(), WEEK, WEEK, 300, false, false, false, false, false, 1);

    public enum Factor {
        AGE,
        FAIR_SHARE,
        SIZE,
        QUEUE,
        QOS,
        ASSOCIATION;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public double weight(Factor factor) {
        return weights.getOrDefault(factor, 0.0);
    }
}
