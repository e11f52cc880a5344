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
        Trace whole = drained == null
                ? trace
                : new Draining(
                                drained,
                                runner.machine().inventory(),
                                trace,
                                trace.jobs().get(0).submit())
                        .applyTo(trace);
        List<TraceJob> queue =
                trace.jobs().stream().filter(job -> job.course().past() != null).toList();
        Stream<List<TraceJob>> withOneMore = trace.jobs().stream()
                .filter(job -> job.course().past() == null)
                .map(job -> Stream.concat(queue.stream(), Stream.of(job)).toList());
        return Stream.concat(Stream.of(queue), withOneMore)
                .map(jobs -> runner.untilSettled(whole.withJobs(jobs, trace.requests()), place -> true, true))
                .toList();
    }
}
