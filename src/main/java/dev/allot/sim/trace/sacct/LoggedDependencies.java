package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ties a log's jobs to those that they depend on. Where it does not show what a job waited for, its release stands in. */
final class LoggedDependencies {
    private final List<LoggedRun> runs;
    private final TraceBuilder trace;
    /** By every name that a command line may use, the id in the trace. */
    private final Map<String, String> ids = new HashMap<>();

    private final Set<String> failed = new HashSet<>();
    private final Map<String, Long> ends = new HashMap<>();
    /** The arrays whose throttle was raised after they were submitted. */
    private final Set<String> unthrottled = new HashSet<>();

    /** By every name of the jobs that were over when the replay begins, whether one of them failed. */
    private final Map<String, Boolean> failedBefore = new HashMap<>();

    private enum Outcome {
        MET,
        NEVER,
        OPEN
    }

    /** {@code over} has the jobs that ended before the replay begins. */
    LoggedDependencies(List<LoggedRun> runs, List<LoggedRun> over, TraceBuilder trace) {
        this.runs = runs;
        this.trace = trace;
        runs.stream()
                .filter(run -> run.job().terms().arrayLimit() > 0 && run.ran() && run.eligible() > 0)
                .collect(Collectors.groupingBy(run -> run.job().terms().array()))
                .forEach((array, tasks) -> {
                    if (passesThrottle(tasks)) {
                        unthrottled.add(array);
                    }
                });
        if (runs.stream().allMatch(run -> run.job().terms().dependencies().isEmpty())) {
            return;
        }
        over.forEach(run -> run.names()
                .forEach(name -> failedBefore.merge(name, run.job().course().fails(), Boolean::logicalOr)));
        runs.forEach(run -> ids.put(run.rawId(), run.job().id()));
        // An array's own number means all its tasks, although its last task has that as its raw id.
        for (LoggedRun run : runs) {
            TraceJob job = run.job();
            for (String id : List.of(job.id(), job.terms().array(), job.terms().group(), "")) {
                ids.put(id, id);
                ends.merge(id, run.end(), Math::max);
                if (job.course().fails()) {
                    failed.add(id);
                }
            }
        }
        // One that the replay will refuse must not take with it those that followed it.
        Set<String> refused = runs.stream()
                .filter(run -> !run.reading().fits())
                .flatMap(run -> Stream.of(
                        run.job().id(),
                        run.job().terms().array(),
                        run.job().terms().group()))
                .filter(id -> !id.isEmpty())
                .collect(Collectors.toSet());
        ids.values().removeAll(refused);
    }

    /** Returns whether a task was released while as many earlier ones as the throttle allows had yet to end. */
    private static boolean passesThrottle(List<LoggedRun> tasks) {
        List<LoggedRun> released = tasks.stream()
                .sorted(Comparator.comparingLong(LoggedRun::eligible))
                .toList();
        PriorityQueue<Long> unfinished = new PriorityQueue<>();
        int earlier = 0;
        for (LoggedRun task : released) {
            while (released.get(earlier).eligible() < task.eligible() - LoggedJobs.LEEWAY) {
                unfinished.add(released.get(earlier++).end());
            }
            while (!unfinished.isEmpty() && unfinished.element() <= task.eligible() + LoggedJobs.LEEWAY) {
                unfinished.remove();
            }
            if (unfinished.size() >= task.job().terms().arrayLimit()) {
                return true;
            }
        }
        return false;
    }

    List<LoggedRun> tied() {
        return runs.stream()
                .map(this::settled)
                .map(run -> run.with(heldIfUnexplained(tied(run), run)))
                .toList();
    }

    /** Decides what a job that has yet to start waits for of the jobs that are over. */
    private LoggedRun settled(LoggedRun run) {
        TraceJob job = run.job();
        JobTerms terms = job.terms();
        if (run.ran() || failedBefore.isEmpty() || terms.dependencies().isEmpty()) {
            return run;
        }
        Map<Outcome, List<Dependency>> all =
                terms.dependencies().stream().collect(Collectors.groupingBy(each -> outcome(each, job)));
        List<Dependency> open = terms.anyDependency() && all.containsKey(Outcome.MET)
                ? List.of()
                : all.getOrDefault(Outcome.OPEN, List.of());
        if (open.size() == terms.dependencies().size()) {
            return run;
        }
        if (terms.anyDependency() ? all.keySet().equals(Set.of(Outcome.NEVER)) : all.containsKey(Outcome.NEVER)) {
            return run.with(job.under(terms.waitingFor(JobTerms.HELD, List.of()), job.course()));
        }
        long begin = Math.max(terms.begin(), open.isEmpty() ? Math.max(job.submit(), run.eligible()) : 0);
        return run.with(job.under(terms.waitingFor(begin, open), job.course()));
    }

    private Outcome outcome(Dependency dependency, TraceJob job) {
        String counterpart = dependency.counterpartOf(job.id());
        boolean ofTask = dependency.kind() == Dependency.Kind.AFTERCORR
                && (ids.containsKey(counterpart) || failedBefore.containsKey(counterpart));
        String other = ofTask ? counterpart : dependency.job();
        Boolean hasFailed = failedBefore.get(other);
        if (hasFailed == null) {
            return Outcome.OPEN;
        }
        // Some of an array's tasks may be over, and others not.
        boolean goesOn = ids.containsKey(other);
        return switch (dependency.kind()) {
            case AFTEROK, AFTERCORR -> hasFailed ? Outcome.NEVER : goesOn ? Outcome.OPEN : Outcome.MET;
            case AFTERNOTOK -> goesOn ? Outcome.OPEN : hasFailed ? Outcome.MET : Outcome.NEVER;
            default -> goesOn ? Outcome.OPEN : Outcome.MET;
        };
    }

    /** A job that is not eligible, and waits for nothing that the replay can bring about, waits for good. */
    private static TraceJob heldIfUnexplained(TraceJob job, LoggedRun run) {
        JobTerms terms = job.terms();
        boolean isExplained = terms.begin() > 0 || !terms.dependencies().isEmpty() || terms.arrayLimit() > 0;
        return run.held() && !isExplained ? job.under(terms.waitingFor(JobTerms.HELD, List.of()), job.course()) : job;
    }

    private TraceJob tied(LoggedRun run) {
        TraceJob job = run.job();
        boolean wasUnthrottled = unthrottled.contains(job.terms().array());
        if (!wasUnthrottled
                && job.terms().dependencies().isEmpty()
                && run.eligible() <= job.submit() + LoggedJobs.LEEWAY) {
            return job;
        }
        JobTerms terms = wasUnthrottled ? job.terms().throttledTo(0) : job.terms();
        List<Dependency> inLog = terms.dependencies().stream()
                .filter(each -> ids.containsKey(each.job()))
                .map(each -> each.onJob(requireNonNull(ids.get(each.job()))))
                .toList();
        boolean isPartial = inLog.size() < terms.dependencies().size();
        List<Dependency> possible = inLog.stream()
                .filter(each -> !run.ran() || (wasMet(each, job) && !wasReleasedBefore(each, run)))
                .toList();
        boolean wasLifted =
                terms.anyDependency() ? possible.isEmpty() && !inLog.isEmpty() : possible.size() < inLog.size();
        boolean fallsBack = (run.unexplained() || isPartial || wasLifted || wasUnthrottled)
                && run.eligible() > job.submit() + LoggedJobs.LEEWAY;
        if (fallsBack) {
            trace.adjust("held until Eligible, for a cause that the log lacks");
        } else if (isPartial) {
            trace.adjust("dependency on a job outside the log taken as "
                    + ((run.held() && inLog.isEmpty()) ? "never met" : "met"));
        } else if (wasLifted) {
            trace.adjust("dependency left out, since the job ran although it was never met");
        } else if (inLog.isEmpty() && !wasUnthrottled) {
            return job;
        }
        return job.under(
                terms.waitingFor(
                        fallsBack ? run.eligible() : terms.begin(),
                        isPartial && terms.anyDependency() ? List.of() : possible),
                job.course());
    }

    /** The command line keeps a dependency that was taken off the job. Eligible is then when that happened. */
    private boolean wasReleasedBefore(Dependency dependency, LoggedRun run) {
        JobTerms terms = run.job().terms();
        return (dependency.kind() == Dependency.Kind.AFTEROK || dependency.kind() == Dependency.Kind.AFTERANY)
                && !terms.anyDependency()
                && terms.begin() == 0
                && run.eligible() > run.job().submit() + LoggedJobs.LEEWAY
                && run.eligible() < ends.getOrDefault(dependency.job(), 0L) - LoggedJobs.LEEWAY;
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
