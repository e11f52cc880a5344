package dev.allot.sim.metrics;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up how widely jobs spread at each level above the nodes, beside how widely they had to. */
public final class SpanTotals {
    private final Scheduler scheduler;
    private final List<String> levels;
    private final IdentityHashMap<Jobspec, int[]> leastByRequest = new IdentityHashMap<>();
    private final long[] spanned;
    private final long[] least;

    public SpanTotals(List<String> levels, Scheduler scheduler) {
        this.scheduler = scheduler;
        this.levels = levels;
        spanned = new long[levels.size()];
        least = new long[levels.size()];
    }

    /** Counts a job, and returns at how many levels it spans more than the least possible. */
    public int add(Jobspec request, Allocation allocation) {
        int[] fewest = leastByRequest.get(request);
        if (fewest == null) {
            fewest = levels.stream()
                    .mapToInt(level -> Math.max(1, scheduler.leastSpan(request, level)))
                    .toArray();
            leastByRequest.put(request, fewest);
        }
        int beyond = 0;
        for (int level = 0; level < fewest.length; level++) {
            int count = allocation.spanned(levels.get(level));
            spanned[level] += count;
            // Some nodes may lie outside the level.
            least[level] += Math.min(count, fewest[level]);
            beyond += count > fewest[level] ? 1 : 0;
        }
        return beyond;
    }

    public Map<String, Span> means(double jobs) {
        Map<String, Span> spans = new LinkedHashMap<>();
        for (int level = 0; level < spanned.length; level++) {
            spans.put(levels.get(level), new Span(spanned[level] / jobs, least[level] / jobs));
        }
        return spans;
    }
}
