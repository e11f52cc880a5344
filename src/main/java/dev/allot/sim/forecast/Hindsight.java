package dev.allot.sim.forecast;

import dev.allot.sim.trace.Course;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A log with recorded starts, as it stood at its earlier moments. Times are on its own clock. */
public record Hindsight(Trace log) {
    /** Returns the log as an export at a time would have it: without later jobs, and without later starts and ends. */
    public Trace until(long time) {
        List<TraceJob> known = new ArrayList<>();
        for (TraceJob job : log.jobs()) {
            if (job.submit() <= time) {
                known.add(end(job) <= time ? job : unfinishedAt(time, job));
            }
        }
        return log.withJobs(known, log.requests());
    }

    private static TraceJob unfinishedAt(long time, TraceJob job) {
        long start = job.recordedStart() <= time ? job.recordedStart() : TraceJob.UNRECORDED;
        return new TraceJob(
                job.id(),
                job.name(),
                job.user(),
                job.submit(),
                job.estimate(),
                job.estimate(),
                job.request(),
                job.terms(),
                Course.UNFINISHED.after(job.course().past()),
                start,
                job.labels());
    }

    /** Where the log has no start, the earliest that can be stands in. */
    static long end(TraceJob job) {
        if (job.course().unfinished()) {
            return Long.MAX_VALUE;
        }
        return job.runTime() == 0
                ? job.course().cancelAt()
                : Math.max(job.submitted(), job.recordedStart()) + job.runTime();
    }

    /** Returns the log without the jobs that had ended by a time. */
    Trace since(long time) {
        return log.withJobs(log.jobs().stream().filter(job -> end(job) > time).toList(), log.requests());
    }

    /** Returns the jobs that ran or waited at a time, and those that came until another, each as it really went on. */
    public Trace from(long time, long until) {
        List<TraceJob> jobs = new ArrayList<>();
        for (TraceJob job : log.jobs()) {
            if (job.submit() > time && job.submit() <= until) {
                jobs.add(job);
            } else if (job.submit() <= time && end(job) > time) {
                jobs.add(job.takenOverAt(time, job.recordedStart()));
            }
        }
        if (jobs.stream().anyMatch(job -> !job.terms().dependencies().isEmpty())) {
            dropDependenciesOnOthers(jobs);
        }
        return log.withJobs(jobs, log.requests());
    }

    private static void dropDependenciesOnOthers(List<TraceJob> jobs) {
        Set<String> ids = jobs.stream()
                .flatMap(job ->
                        Stream.of(job.id(), job.terms().array(), job.terms().group()))
                .collect(Collectors.toSet());
        jobs.replaceAll(job -> job.under(
                job.terms()
                        .waitingFor(
                                job.terms().begin(),
                                job.terms().dependencies().stream()
                                        .filter(each -> ids.contains(each.job()))
                                        .toList()),
                job.course()));
    }
}
