package dev.allot.sim;

import dev.allot.sim.metrics.Span;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The figures of a schedule. Times are seconds, shares run from 0 to 1, and means are over the jobs that ran.
 *
 * @param rejections the number of jobs rejected, by request and reason
 * @param boundedSlowdown the mean of max(1, (wait + run) / max(10, the run that the trace gives))
 * @param makespan from the first submission to the last end
 * @param utilisation by resource type, over the makespan
 * @param backfilled the share of jobs that started before one submitted earlier
 * @param spans by the type of each level between the root and the nodes
 * @param fragmentation by type, the share that stood idle while a job waited that would have fitted by count
 * @param strandedGpus the share of the GPUs that stood idle on nodes without free cores or without free memory
 * @param gpuJobWait the mean wait of the jobs that ask for GPUs
 * @param lengthened how many jobs ran longer for their placement
 * @param cancelled how many jobs were cancelled while they waited
 * @param preemptions how many runs were cut short for other jobs
 * @param lostWork by type, the amount that those runs held times their seconds
 */
public record Metrics(
        int jobs,
        int rejected,
        Map<String, Integer> rejections,
        Waits waits,
        double boundedSlowdown,
        long makespan,
        Map<String, Double> utilisation,
        double nodesPerJob,
        double racksPerJob,
        double backfilled,
        Map<String, Span> spans,
        Map<String, Double> fragmentation,
        double strandedGpus,
        double gpuJobWait,
        int lengthened,
        int cancelled,
        int preemptions,
        Map<String, Double> lostWork) {

    /** Runs shorter than this count as this long, or the briefest jobs would swamp the mean slowdown. */
    private static final double SLOWDOWN_BOUND = 10;

    /** Returns the type in which lost work is shown. */
    public String lostType() {
        return lostWork.containsKey("core")
                ? "core"
                : lostWork.keySet().stream().findFirst().orElse("core");
    }

    public double lostHours() {
        return lostWork.getOrDefault(lostType(), 0.0) / 3600;
    }

    static Metrics of(List<JobRecord> records, Accounts usage) {
        Map<String, Integer> rejections = new LinkedHashMap<>();
        long[] waits = new long[records.size()];
        int ran = 0;
        int backfilled = 0;
        int lengthened = 0;
        int cancelled = 0;
        double slowdown = 0;
        long firstSubmit = Long.MAX_VALUE;
        long lastEnd = 0;
        for (JobRecord record : records) {
            if (record.cancelled()) {
                cancelled++;
                continue;
            }
            if (!record.ran()) {
                rejections.merge(record.job().request().label() + ": " + record.reason(), 1, Integer::sum);
                continue;
            }
            long runTime = record.job().runTime();
            waits[ran++] = record.waited();
            backfilled += record.backfilled() ? 1 : 0;
            lengthened += record.runTime() > runTime ? 1 : 0;
            slowdown += Math.max(1, (record.waited() + record.runTime()) / Math.max(SLOWDOWN_BOUND, (double) runTime));
            firstSubmit = Math.min(firstSubmit, record.job().submit());
            lastEnd = Math.max(lastEnd, record.end());
        }
        long makespan = Math.max(0, lastEnd - firstSubmit);
        double divisor = Math.max(1, ran);
        return new Metrics(
                ran,
                records.size() - ran - cancelled,
                rejections,
                Waits.of(Arrays.copyOf(waits, ran)),
                slowdown / divisor,
                makespan,
                usage.utilisation(makespan),
                usage.nodesSpanned() / divisor,
                usage.racksSpanned() / divisor,
                backfilled / divisor,
                usage.spans(divisor),
                usage.fragmentation(makespan),
                usage.strandedGpus(makespan),
                usage.gpuJobWait(),
                lengthened,
                cancelled,
                usage.preemptions(),
                usage.lostWork());
    }
}
