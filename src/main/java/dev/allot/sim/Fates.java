package dev.allot.sim;

import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What has become of each job of a trace, by its place in submit order. */
final class Fates {
    private final List<TraceJob> jobs;
    private final long[] starts;
    private final long[] runTimes;
    private final String[] reasons;
    private final Placement[] placements;
    private final BitSet cancelled = new BitSet();
    private final BitSet preempted = new BitSet();

    Fates(List<TraceJob> jobs) {
        this.jobs = jobs;
        starts = new long[jobs.size()];
        runTimes = new long[jobs.size()];
        reasons = new String[jobs.size()];
        placements = new Placement[jobs.size()];
        Arrays.fill(starts, JobRecord.NEVER);
        Arrays.fill(reasons, "");
        Arrays.fill(placements, Placement.NONE);
    }

    void started(int job, long time, long runTime, Placement placement) {
        starts[job] = time;
        runTimes[job] = runTime;
        placements[job] = placement;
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

    void cancelled(int job) {
        cancelled.set(job);
        rejected(job, "cancelled while it waited");
    }

    void rejected(int job, String reason) {
        starts[job] = JobRecord.NEVER;
        explain(job, reason);
    }

    /** Notes what the job waited for. */
    void explain(int job, String reason) {
        reasons[job] = reason;
    }

    List<JobRecord> records() {
        List<JobRecord> records = new ArrayList<>(starts.length);
        long latestStart = 0;
        for (int job = 0; job < starts.length; job++) {
            boolean backfilled = starts[job] != JobRecord.NEVER && starts[job] < latestStart;
            records.add(new JobRecord(
                    jobs.get(job),
                    starts[job],
                    runTimes[job],
                    backfilled,
                    reasons[job],
                    placements[job],
                    cancelled.get(job)));
            latestStart = Math.max(latestStart, starts[job]);
        }
        return records;
    }
}
