package dev.allot.sim.forecast;

import dev.allot.sim.trace.Trace;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When waiting jobs will start. Times are seconds from the present, and a null start is never.
 *
 * @param now the present, as the site's clocks show it
 * @param samples how many futures the likely times rest on; 0 without a history
 * @param jobs those that wait, oldest first
 * @param submissions each as if it alone were added
 */
public record Forecast(
        String snapshot,
        String site,
        String now,
        String zone,
        int running,
        int samples,
        List<Start> jobs,
        List<Start> submissions,
        @Nullable Drain drain,
        Trace.Remarks remarks) {
    /**
     * One job's start.
     *
     * @param waited how long it has so far
     * @param start if every job runs to its limit, and no other comes
     * @param waitsFor or why it never starts
     * @param undrainedStart its {@code start} if no node were drained
     */
    public record Start(
            String jobId,
            String name,
            String user,
            String queue,
            String request,
            long limit,
            long waited,
            @Nullable Long start,
            String waitsFor,
            String hosts,
            @Nullable Likely likely,
            @Nullable Long undrainedStart) {}

    /** The median of a time, and the range that holds 80% of it. */
    public record Likely(long low, long median, long high) {
        static Likely of(long[] times) {
            Arrays.sort(times);
            // Of n draws, the k-th from an end has k in n + 1 chances of being passed by the next.
            int tail = Math.max(0, (times.length + 1) / 10 - 1);
            return new Likely(times[tail], times[(times.length - 1) / 2], times[times.length - 1 - tail]);
        }
    }

    /**
     * What comes of letting no job start on some nodes from now on.
     *
     * @param empty when the last of them is, if every job runs to its limit
     * @param nodes by when they are empty
     * @param delayed how many waiting jobs start later
     * @param stranded how many no longer start at all
     * @param meanDelay over all that start either way; negative if they gain
     */
    public record Drain(
            String hosts,
            long empty,
            @Nullable Likely likelyEmpty,
            List<Emptied> nodes,
            int delayed,
            int stranded,
            long meanDelay,
            long maxDelay) {}

    /** Nodes that are empty at one time, and the jobs that are the last on them. */
    public record Emptied(String hosts, long empty, List<String> lastJobs) {}
}
