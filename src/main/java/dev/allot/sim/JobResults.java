package dev.allot.sim;

import dev.allot.queue.terms.Membership;
import dev.allot.sim.trace.JobLabels;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What has become of each job of a trace, by its place in submit order. */
final class JobResults {
    private final List<TraceJob> jobs;
    private final long[] starts;
    private final long[] runTimes;
    private final String[] reasons;
    private final Placement[] placements;
    private final JobLabels[] labels;
    private final Map<JobLabels, JobLabels> sharedLabels = new HashMap<>();
    private final Map<Integer, Long> leavings = new HashMap<>();
    private final BitSet cancelled = new BitSet();
    private final BitSet preempted = new BitSet();
    private final Map<Integer, String> misplaced = new HashMap<>();

    private final List<JobRecord> earlierRuns = new ArrayList<>();

    JobResults(List<TraceJob> jobs) {
        this.jobs = jobs;
        starts = new long[jobs.size()];
        runTimes = new long[jobs.size()];
        reasons = new String[jobs.size()];
        placements = new Placement[jobs.size()];
        labels = jobs.stream().map(TraceJob::labels).toArray(JobLabels[]::new);
        Arrays.fill(starts, JobRecord.NEVER);
        Arrays.fill(reasons, "");
        Arrays.fill(placements, Placement.NONE);
    }

    void started(int job, long time, long runTime, Placement placement) {
        keepEarlierRun(job);
        starts[job] = time;
        runTimes[job] = runTime;
        placements[job] = placement;
    }

    private void keepEarlierRun(int job) {
        if (hasStarted(job)) {
            earlierRuns.add(new JobRecord(
                    jobs.get(job),
                    starts[job],
                    runTimes[job],
                    false,
                    "",
                    placements[job],
                    false,
                    starts[job],
                    labels[job]));
        }
    }

    /** Returns the runs after which a job went back to the queue. */
    List<JobRecord> earlierRuns() {
        return earlierRuns;
    }

    /** A site knows the account of a job that names none, and which of its queues it ran in. */
    void ranAs(int job, Membership member) {
        JobLabels own = labels[job];
        String queue = member.queue().name();
        labels[job] = sharedLabels.computeIfAbsent(
                new JobLabels(
                        own.account().isEmpty() ? member.account() : own.account(),
                        queue.isEmpty() ? own.queue() : queue),
                same -> same);
    }

    boolean hasStarted(int job) {
        return starts[job] != JobRecord.NEVER;
    }

    /** Cuts the job's run short. If it runs again, that run replaces this one. */
    void preempted(int job, long end, String inFavourOf) {
        preempted.set(job);
        runTimes[job] = end - starts[job];
        explain(job, "preempted by job " + inFavourOf);
    }

    boolean wasPreempted(int job) {
        return preempted.get(job);
    }

    void cancelled(int job, long time) {
        cancelled.set(job);
        rejected(job, time, "cancelled while it waited");
    }

    void rejected(int job, long time, String reason) {
        keepEarlierRun(job);
        leavings.put(job, time);
        starts[job] = JobRecord.NEVER;
        explain(job, reason);
    }

    /** Notes what the job waited for. */
    void explain(int job, String reason) {
        reasons[job] = reason;
    }

    /** Notes why a job that was running already is not where the log has it. That outweighs what it then waits for. */
    void misplaced(int job, String reason) {
        misplaced.put(job, reason);
    }

    /** Returns the records of the first so many jobs, as they stand at a time. */
    List<JobRecord> records(int count, long now) {
        List<JobRecord> records = new ArrayList<>(count);
        long latestStart = 0;
        for (int job = 0; job < count; job++) {
            boolean backfilled = starts[job] != JobRecord.NEVER && starts[job] < latestStart;
            records.add(new JobRecord(
                    jobs.get(job),
                    starts[job],
                    runTimes[job],
                    backfilled,
                    hasStarted(job) ? misplaced.getOrDefault(job, reasons[job]) : reasons[job],
                    placements[job],
                    cancelled.get(job),
                    hasStarted(job) ? starts[job] : leavings.getOrDefault(job, now),
                    labels[job]));
            latestStart = Math.max(latestStart, starts[job]);
        }
        return records;
    }
}
