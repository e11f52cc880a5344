package dev.allot.sim;

import dev.allot.sim.metrics.Scope;
import dev.allot.sim.metrics.Span;
import dev.allot.sim.metrics.TimeSpan;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The figures of a schedule. Times are seconds, shares run from 0 to 1, and means are over the measured jobs that ran.
 *
 * @param rejections the number of jobs rejected, by request and reason
 * @param boundedSlowdown the mean of max(1, (wait + run) / max(10, the run that the trace gives))
 * @param makespan from the first submission to the last end
 * @param utilisation by resource type, the share that was held over {@code measured}
 * @param backfilled the share of jobs that started before one submitted earlier
 * @param spans by the type of each level between the root and the nodes
 * @param fragmentation by type, the share that stood idle while a job waited that would have fitted by count
 * @param strandedGpus the share of the GPUs that stood idle on nodes without free cores or without free memory
 * @param gpuJobWait the mean wait of the jobs that ask for GPUs
 * @param lengthened how many jobs ran longer for their placement
 * @param cancelled how many jobs were cancelled while they waited
 * @param preemptions how many runs were cut short for other jobs
 * @param lostWork by type, the amount that those runs held times their seconds
 * @param requested the part of {@code utilisation} that jobs asked for
 * @param by for each way of grouping the jobs, its groups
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
        Map<String, Double> lostWork,
        TimeSpan measured,
        Map<String, Double> requested,
        RecordedWaits recorded,
        Map<String, List<JobGroup>> by) {

    /** Returns the type in which lost work is shown. */
    public String lostType() {
        return lostWork.containsKey("core")
                ? "core"
                : lostWork.keySet().stream().findFirst().orElse("core");
    }

    public double lostHours() {
        return lostWork.getOrDefault(lostType(), 0.0) / 3600;
    }

    static List<JobRecord> measured(List<JobRecord> all, Scope scope) {
        return IntStream.range(0, all.size())
                .filter(scope::measures)
                .mapToObj(all::get)
                .toList();
    }

    static Metrics of(List<JobRecord> all, Accounts usage, TimeSpan time, Scope scope, Breakdown breakdown) {
        List<JobRecord> records = measured(all, scope);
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
            slowdown += record.boundedSlowdown();
            firstSubmit = Math.min(firstSubmit, record.job().submit());
            lastEnd = Math.max(lastEnd, record.end());
        }
        long makespan = Math.max(0, lastEnd - firstSubmit);
        long seconds = time.to() - time.from();
        double divisor = Math.max(1, ran);
        return new Metrics(
                ran,
                records.size() - ran - cancelled,
                rejections,
                Waits.of(Arrays.copyOf(waits, ran)),
                slowdown / divisor,
                makespan,
                usage.utilisation(seconds),
                usage.nodesSpanned() / divisor,
                usage.racksSpanned() / divisor,
                backfilled / divisor,
                usage.spans(divisor),
                usage.fragmentation(seconds),
                usage.strandedGpus(seconds),
                usage.gpuJobWait(),
                lengthened,
                cancelled,
                usage.preemptions(),
                usage.lostWork(),
                time,
                usage.requested(seconds),
                RecordedWaits.of(records),
                breakdown.of(all));
    }
}
