package dev.allot.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The distribution of waits, in seconds. Percentiles are by nearest rank.
 *
 * @param histogram how many waits are at most each of {@link #BOUNDS} and above the one before; then the rest
 */
public record Waits(double mean, long median, long p95, long max, List<Integer> histogram) {
    /** Where the classes of the histogram end: no wait, a minute, and so on to a week. */
    public static final List<Long> BOUNDS =
            List.of(0L, 60L, 600L, 3600L, 14_400L, 43_200L, 86_400L, 259_200L, 604_800L);

    /** Summarises waits, sorting them in place. */
    static Waits of(long[] waits) {
        Arrays.sort(waits);
        List<Integer> histogram = new ArrayList<>();
        int counted = 0;
        for (long bound : BOUNDS) {
            int before = counted;
            while (counted < waits.length && waits[counted] <= bound) {
                counted++;
            }
            histogram.add(counted - before);
        }
        histogram.add(waits.length - counted);
        double mean = Arrays.stream(waits).average().orElse(0);
        return new Waits(mean, percentile(waits, 50), percentile(waits, 95), percentile(waits, 100), histogram);
    }

    private static long percentile(long[] sorted, long percent) {
        return sorted.length == 0 ? 0 : sorted[(int) ((percent * sorted.length + 99) / 100) - 1];
    }
}
