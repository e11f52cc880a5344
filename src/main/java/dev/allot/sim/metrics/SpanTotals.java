package dev.allot.sim.metrics;

import dev.allot.engine.Engine;
import dev.allot.engine.Grant;
import dev.allot.inventory.Inventory;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.Verdict;
import dev.allot.match.policy.MatchPolicy;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up how widely jobs spread at each level above the nodes, beside how widely they would alone. */
public final class SpanTotals {
    private final Inventory machine;
    private final List<String> levels;
    private final IdentityHashMap<Jobspec, int[]> leastByRequest = new IdentityHashMap<>();
    private final long[] spanned;
    private final long[] least;

    private @Nullable Engine idle;

    public SpanTotals(Inventory machine) {
        this.machine = machine;
        levels = machine.levels();
        spanned = new long[levels.size()];
        least = new long[levels.size()];
    }

    /** Counts a job, or with a sign of -1 takes it back, and returns at how many levels it spans more than the least possible. */
    public int add(Jobspec request, Grant grant, long sign) {
        int beyond = 0;
        for (int level = 0; level < spanned.length; level++) {
            int count = grant.spanned(levels.get(level));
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
            idle = Engine.of(machine, MatchPolicy.named("compact"));
        }
        int[] spans = new int[levels.size()];
        Verdict alone = idle.matcher().now(idle.matcher().compile(request), request.duration());
        for (int level = 0; level < spans.length; level++) {
            spans[level] = alone instanceof Verdict.Fits fits
                    ? Math.max(1, idle.grant(0, fits.selection(), request).spanned(levels.get(level)))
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
