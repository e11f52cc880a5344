package dev.allot.sim.metrics;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up how widely jobs spread at each level above the nodes, beside how widely they would alone. */
public final class SpanTotals {
    private final ResourceGraph graph;
    private final List<String> levels;
    private final IdentityHashMap<Jobspec, int[]> leastByRequest = new IdentityHashMap<>();
    private final long[] spanned;
    private final long[] least;

    private @Nullable Scheduler idle;

    public SpanTotals(List<String> levels, ResourceGraph graph) {
        this.graph = graph;
        this.levels = levels;
        spanned = new long[levels.size()];
        least = new long[levels.size()];
    }

    /** Counts a job, or with a sign of -1 takes it back, and returns at how many levels it spans more than the least possible. */
    public int add(Jobspec request, Allocation allocation, long sign) {
        int beyond = 0;
        for (int level = 0; level < spanned.length; level++) {
            int count = allocation.spanned(levels.get(level));
            int fewest = count <= 1
                    ? count
                    : Math.min(count, leastByRequest.computeIfAbsent(request, this::spansAlone)[level]);
            spanned[level] += sign * count;
            least[level] += sign * fewest;
            beyond += count > fewest ? 1 : 0;
        }
        return beyond;
    }

    /** A bound by counts could be out of any placement's reach, and then every job would seem to span too much. */
    private int[] spansAlone(Jobspec request) {
        if (idle == null) {
            idle = Scheduler.of(graph, Settings.DEFAULT.withPolicy(MatchPolicy.named("compact")));
        }
        int[] spans = new int[levels.size()];
        Outcome alone = idle.match(request);
        for (int level = 0; level < spans.length; level++) {
            spans[level] = alone instanceof Outcome.Granted granted
                    ? Math.max(1, granted.allocation().spanned(levels.get(level)))
                    : Integer.MAX_VALUE;
        }
        return spans;
    }

    public Map<String, Span> means(double jobs) {
        Map<String, Span> spans = new LinkedHashMap<>();
        for (int level = 0; level < spanned.length; level++) {
            spans.put(levels.get(level), new Span(spanned[level] / jobs, least[level] / jobs));
        }
        return spans;
    }
}
