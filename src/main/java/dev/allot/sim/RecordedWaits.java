package dev.allot.sim;

import dev.allot.sim.trace.TraceJob;
import java.util.Arrays;
import java.util.List;

/**
 * The waits that the log records, beside the simulated ones of the same jobs. Times are seconds.
 *
 * @param jobs how many have both
 * @param bias the mean of the simulated wait less the recorded one
 */
public record RecordedWaits(
        int jobs,
        double mean,
        long median,
        long p95,
        long max,
        double simulatedMean,
        double bias,
        double meanAbsoluteError) {
    static RecordedWaits of(List<JobRecord> records) {
        long[] waits = new long[records.size()];
        int count = 0;
        double simulated = 0;
        double error = 0;
        for (JobRecord record : records) {
            TraceJob job = record.job();
            if (record.ran() && job.recordedStart() != TraceJob.UNRECORDED) {
                long wait = Math.max(0, job.recordedStart() - job.submit());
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
                error / divisor);
    }
}
