package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Ties a log's jobs to those that they depend on. Where it does not show what a job waited for, its release stands in. */
final class LoggedDependencies {
    private final List<LoggedRun> runs;
    private final TraceBuilder trace;
    /** By every name that a command line may use, the id in the trace. */
    private final Map<String, String> ids = new HashMap<>();

    private final Set<String> failed = new HashSet<>();

    LoggedDependencies(List<LoggedRun> runs, TraceBuilder trace) {
        this.runs = runs;
        this.trace = trace;
        if (runs.stream().allMatch(run -> run.job().terms().dependencies().isEmpty())) {
            return;
        }
        runs.forEach(run -> ids.put(run.rawId(), run.job().id()));
        // An array's own number means all its tasks, although its last task has that as its raw id.
        for (LoggedRun run : runs) {
            TraceJob job = run.job();
            for (String id : List.of(job.id(), job.terms().array(), job.terms().group(), "")) {
                ids.put(id, id);
                if (job.course().fails()) {
                    failed.add(id);
                }
            }
        }
    }

    List<TraceJob> jobs() {
        return runs.stream().map(this::tied).toList();
    }

    private TraceJob tied(LoggedRun run) {
        TraceJob job = run.job();
        JobTerms terms = job.terms();
        List<Dependency> inLog = terms.dependencies().stream()
                .filter(each -> ids.containsKey(each.job()))
                .map(each -> each.onJob(requireNonNull(ids.get(each.job()))))
                .toList();
        boolean isPartial = inLog.size() < terms.dependencies().size();
        List<Dependency> possible =
                inLog.stream().filter(each -> !run.ran() || wasMet(each, job)).toList();
        boolean wasLifted =
                terms.anyDependency() ? possible.isEmpty() && !inLog.isEmpty() : possible.size() < inLog.size();
        boolean fallsBack =
                (run.unexplained() || isPartial || wasLifted) && run.eligible() > job.submit() + LoggedJobs.LEEWAY;
        if (fallsBack) {
            trace.adjust("held until Eligible, for a cause that the log lacks");
        } else if (isPartial) {
            trace.adjust("dependency on a job outside the log taken as met");
        } else if (wasLifted) {
            trace.adjust("dependency left out, since the job ran although it was never met");
        } else if (inLog.isEmpty()) {
            return job;
        }
        return job.under(
                terms.waitingFor(
                        fallsBack ? run.eligible() : terms.begin(),
                        isPartial && terms.anyDependency() ? List.of() : possible),
                job.course());
    }

    private boolean wasMet(Dependency dependency, TraceJob job) {
        String counterpart = dependency.counterpartOf(job.id());
        return switch (dependency.kind()) {
            case AFTEROK -> !failed.contains(dependency.job());
            case AFTERNOTOK -> failed.contains(dependency.job());
            case AFTERCORR -> !failed.contains(ids.containsKey(counterpart) ? counterpart : dependency.job());
            default -> true;
        };
    }
}
