package dev.allot.sim;

import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What has become of each job of a trace, by its place in submit order. */
final class Fates {
    private final List<TraceJob> jobs;
    private final long[] starts;
    private final long[] runTimes;
    private final String[] reasons;
    private final Placement[] placements;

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

    void started(int job, long time, Accounts.Started started) {
        starts[job] = time;
        runTimes[job] = started.runTime();
        placements[job] = started.placement();
    }

    /** Notes what the job waited for, or why it was rejected. */
    void explain(int job, String reason) {
        reasons[job] = reason;
    }

    List<JobRecord> records() {
        List<JobRecord> records = new ArrayList<>(starts.length);
        long latestStart = 0;
        for (int job = 0; job < starts.length; job++) {
            boolean backfilled = starts[job] != JobRecord.NEVER && starts[job] < latestStart;
            records.add(new JobRecord(
                    jobs.get(job), starts[job], runTimes[job], backfilled, reasons[job], placements[job]));
            latestStart = Math.max(latestStart, starts[job]);
        }
        return records;
    }
}
