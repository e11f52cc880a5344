package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Durations;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.Course;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.PreemptSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Joins the rows that belong to one job, and ties jobs to those that they depend on. */
final class LoggedJobs {
    /** Slurm may set Eligible a moment after Submit although nothing held the job. */
    private static final long LEEWAY = 2;

    private final TraceBuilder trace;
    private final Map<String, List<LoggedRun>> runsById = new LinkedHashMap<>();
    private final Map<List<Object>, String> unfinished = new HashMap<>();

    LoggedJobs(TraceBuilder trace) {
        this.trace = trace;
    }

    /** Notes a row that is skipped for a reason, unless a later export has the job finished. */
    void unfinished(String id, long submit, String reason) {
        trace.keep();
        unfinished.put(List.of(id, submit), reason);
    }

    void add(LoggedRun run) {
        trace.keep();
        List<LoggedRun> runs = runsById.computeIfAbsent(run.job().id(), id -> new ArrayList<>(1));
        LoggedRun last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        // Only the rows of one job are few enough to compare each with each.
        if (last != null
                && runs.subList(Math.max(0, runs.size() - 100), runs.size()).stream()
                        .anyMatch(other -> isSame(other, run))) {
            trace.skip("in an earlier export too");
        } else {
            runs.add(run);
        }
    }

    private static boolean isSame(LoggedRun one, LoggedRun other) {
        return one.job().submit() == other.job().submit()
                && one.job().recordedStart() == other.job().recordedStart()
                && one.job().user().equals(other.job().user())
                && (one.end() == other.end() || one.state().equals(other.state()));
    }

    /** Adds the jobs to the trace on a clock that starts at the first submission, and returns when that was. */
    long finish() {
        List<LoggedRun> joined = new ArrayList<>();
        for (List<LoggedRun> runs : runsById.values()) {
            runs.sort(Comparator.comparingLong(run -> run.job().submit()));
            runs.forEach(
                    run -> unfinished.remove(List.of(run.job().id(), run.job().submit())));
            for (int first = 0, last = 0; last < runs.size(); last++) {
                if (last + 1 == runs.size() || !goesOn(runs.get(last), runs.get(last + 1))) {
                    joined.add(joined(runs.subList(first, last + 1)));
                    first = last + 1;
                }
            }
        }
        runsById.clear();
        unfinished.values().forEach(trace::skip);
        joined.removeIf(run -> trace.skips(run.job()));
        long origin = joined.stream().mapToLong(run -> run.job().submit()).min().orElse(0);
        Map<String, String> ids = joined.stream()
                        .anyMatch(run -> !run.job().terms().dependencies().isEmpty())
                ? idsOf(joined)
                : Map.of();
        for (LoggedRun run : joined) {
            run.adjustments().forEach(trace::adjust);
            trace.add(tied(run, ids).shifted(-origin));
        }
        return origin;
    }

    private static boolean goesOn(LoggedRun run, LoggedRun next) {
        return run.job().user().equals(next.job().user()) && (run.mayGoOn() || isContinuation(run, next));
    }

    /** A resized job, and one that an export cut at its ends, runs on without a break. */
    private static boolean isContinuation(LoggedRun run, LoggedRun next) {
        return run.state().equals("RESIZING")
                || (run.end() > 0
                        && run.end() == next.job().recordedStart()
                        && !run.state().equals("REQUEUED"));
    }

    /** The job is the first row's, with the last run. Runs that a site's preemption ended are left to the replay. */
    private LoggedRun joined(List<LoggedRun> runs) {
        LoggedRun first = runs.get(0);
        LoggedRun last = runs.get(runs.size() - 1);
        boolean preempts = trace.context().site().preemption().by() != PreemptSettings.By.NONE;
        if (last.state().equals("PREEMPTED")) {
            trace.adjust("preempted for good, so its full run time is unknown");
        }
        if (runs.size() == 1) {
            return first;
        }
        List<Long> earlier = new ArrayList<>();
        long runTime = 0;
        long start = first.job().recordedStart();
        for (int i = 0; i < runs.size() - 1; i++) {
            runTime += Math.max(0, runs.get(i).job().runTime());
            if (isContinuation(runs.get(i), runs.get(i + 1))) {
                trace.adjust("rows of one run joined, at its first size");
                continue;
            }
            boolean isReplayed = runTime > 0
                    && first.job().terms().group().isEmpty()
                    && !(preempts && runs.get(i).state().equals("PREEMPTED"));
            trace.adjust(isReplayed ? "requeued, as in the log" : "an earlier run left out");
            if (isReplayed) {
                earlier.add(Math.min(runTime, Durations.END_OF_TIME));
            }
            runTime = 0;
            start = runs.get(i + 1).job().recordedStart();
        }
        runTime += Math.max(0, last.job().runTime());
        runTime = runTime == 0 && !earlier.isEmpty() ? earlier.remove(earlier.size() - 1) : runTime;
        TraceJob job = first.job();
        Course course = new Course(
                last.job().course().fails(),
                runTime > 0 ? Course.NOT_CANCELLED : last.job().course().cancelAt(),
                List.copyOf(earlier));
        long longest =
                runs.stream().mapToLong(run -> run.job().estimate()).max().orElseThrow();
        long estimate = runTime > last.job().runTime() ? Math.max(longest, runTime) : longest;
        return new LoggedRun(
                new TraceJob(
                        job.id(),
                        job.name(),
                        job.user(),
                        job.submit(),
                        runTime,
                        estimate,
                        job.request(),
                        job.terms(),
                        course,
                        start,
                        last.job().labels()),
                first.rawId(),
                last.state(),
                first.eligible(),
                last.end(),
                first.unexplained(),
                first.adjustments());
    }

    /** An array's own number means all its tasks, although its last task has that as its raw id. */
    private static Map<String, String> idsOf(List<LoggedRun> runs) {
        Map<String, String> ids = new HashMap<>();
        runs.forEach(run -> ids.put(run.rawId(), run.job().id()));
        for (LoggedRun run : runs) {
            Stream.of(
                            run.job().id(),
                            run.job().terms().array(),
                            run.job().terms().group(),
                            "")
                    .forEach(id -> ids.put(id, id));
        }
        return ids;
    }

    /** Where the log does not show what a job waited for, its recorded release stands in. */
    private TraceJob tied(LoggedRun run, Map<String, String> ids) {
        TraceJob job = run.job();
        JobTerms terms = job.terms();
        List<Dependency> known = terms.dependencies().stream()
                .filter(each -> ids.containsKey(each.job()))
                .map(each -> each.onJob(requireNonNull(ids.get(each.job()))))
                .toList();
        boolean isPartial = known.size() < terms.dependencies().size();
        boolean fallsBack = (run.unexplained() || isPartial) && run.eligible() > job.submit() + LEEWAY;
        if (fallsBack) {
            trace.adjust("held until Eligible, for a cause that the log lacks");
        } else if (isPartial) {
            trace.adjust("dependency on a job outside the log taken as met");
        } else if (known.isEmpty()) {
            return job;
        }
        return job.under(
                terms.waitingFor(
                        fallsBack ? run.eligible() : terms.begin(),
                        isPartial && terms.anyDependency() ? List.of() : known),
                job.course());
    }
}
