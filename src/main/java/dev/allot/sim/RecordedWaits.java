package dev.allot.sim;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.allot.sim.trace.TraceJob;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.SumOfSquares;
import org.jspecify.annotations.Nullable;

/**
 * The waits that the log records, beside the simulated ones of the same jobs. Times are seconds.
 *
 * @param jobs how many have both
 * @param bias the mean of the simulated wait less the recorded one
 * @param correlation Pearson's, of the two waits over the jobs; null unless both vary
 */
public record RecordedWaits(
        int jobs,
        double mean,
        long median,
        long p95,
        long max,
        double simulatedMean,
        double bias,
        double meanAbsoluteError,
        @JsonSetter(nulls = Nulls.SET) @Nullable Double correlation) {
    static RecordedWaits of(List<JobRecord> records) {
        long[] waits = new long[records.size()];
        long[] replayed = new long[records.size()];
        int count = 0;
        double simulated = 0;
        double error = 0;
        for (JobRecord record : records) {
            TraceJob job = record.job();
            if (record.ran()
                    && job.recordedStart() != TraceJob.UNRECORDED
                    && !job.course().unfinished()) {
                long wait = Math.max(0, job.recordedStart() - job.submitted());
                replayed[count] = record.waited();
                waits[count++] = wait;
                simulated += (double) record.waited();
                error += (double) Math.abs(record.waited() - wait);
            }
        }
        Waits recorded = Waits.of(Arrays.copyOf(waits, count));
        double divisor = Math.max(1, count);
        return new RecordedWaits(
                count,
                recorded.mean(),
                recorded.median(),
                recorded.p95(),
                recorded.max(),
                simulated / divisor,
                simulated / divisor - recorded.mean(),
                error / divisor,
                correlation(deviations(waits, count), deviations(replayed, count)));
    }

    private static double[] deviations(long[] waits, int count) {
        double mean = Arrays.stream(waits, 0, count).average().orElse(0);
        return Arrays.stream(waits, 0, count).mapToDouble(wait -> wait - mean).toArray();
    }

    private static @Nullable Double correlation(double[] x, double[] y) {
        double spread =
                Math.sqrt(SumOfSquares.of(x).getAsDouble() * SumOfSquares.of(y).getAsDouble());
        double products =
                IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
        return spread == 0 ? null : Math.max(-1, Math.min(1, products / spread));
    }
}
