package dev.allot.sim.whatif;

import dev.allot.sim.trace.TraceJob;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps random shifts from making a trace that could not have been: a user's jobs stay in order, those submitted
 * together stay together, and a job comes after any that it may depend on.
 */
final class SubmitOrder {
    private final Map<String, Last> lastByUser = new HashMap<>();
    private final Map<String, Long> byGroup = new HashMap<>();
    private long latest;

    private record Last(long logged, long shifted) {}

    /** Takes the jobs in the trace's order, and returns the time nearest to the wanted one that the job may have. */
    long keep(TraceJob job, long wanted) {
        String owner = job.user().isEmpty() ? job.terms().array() : job.user();
        Last last = owner.isEmpty() ? null : lastByUser.get(owner);
        long own = last == null ? wanted : last.logged == job.submit() ? last.shifted : Math.max(last.shifted, wanted);
        long after = job.terms().dependencies().isEmpty() ? own : Math.max(own, latest);
        long time = job.terms().group().isEmpty()
                ? after
                : byGroup.computeIfAbsent(job.terms().group(), group -> after);
        lastByUser.put(owner, new Last(job.submit(), time));
        latest = Math.max(latest, time);
        return time;
    }
}
