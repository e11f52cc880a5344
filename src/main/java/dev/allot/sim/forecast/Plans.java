package dev.allot.sim.forecast;

import dev.allot.notation.Hostlist;
import dev.allot.sim.JobRecord;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where and when a snapshot's jobs run, if each does so to its limit. */
public final class Plans {
    private Plans() {}

    /** Takes what a {@link Forecaster} does. Returns the plan of the queue as it is, and then one with each job that is asked about. */
    public static List<List<JobRecord>> of(Runner runner, Trace trace, @Nullable Hostlist drained) {
        long present = trace.jobs().isEmpty() ? 0 : trace.jobs().get(0).submit();
        Trace queued = trace.withJobs(
                trace.jobs().stream().filter(job -> job.course().past() != null).toList(), trace.requests());
        Trace whole = drained == null
                ? queued
                : new Draining(drained, runner.machine().inventory(), present)
                        .applyTo(Draining.withHosts(queued, runner));
        List<TraceJob> queue = whole.jobs();
        Stream<List<TraceJob>> withOneMore = trace.jobs().stream()
                .filter(job -> job.course().past() == null)
                .map(job -> Stream.concat(queue.stream(), Stream.of(job)).toList());
        return Stream.concat(Stream.of(queue), withOneMore)
                .map(jobs -> runner.untilSettled(whole.withJobs(jobs, trace.requests()), place -> true, true))
                .toList();
    }
}
