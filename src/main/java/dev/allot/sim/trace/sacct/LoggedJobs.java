package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;

import dev.allot.notation.Durations;
import dev.allot.sim.trace.Course;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.PreemptSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the rows that belong to one job. */
final class LoggedJobs {
    /** Slurm may set Eligible a moment after Submit although nothing held the job. */
    static final long LEEWAY = 2;

    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** Of rows that stand for one run, the fullest comes first. */
    private static final Comparator<LoggedRun> IN_TIME = Comparator.<LoggedRun>comparingLong(
                    run -> run.job().submit())
            .thenComparing(run -> !run.ran())
            .thenComparingLong(run -> run.job().recordedStart())
            .thenComparing(run -> !run.state().equals("RESIZING"))
            .thenComparingLong(run -> -run.job().runTime())
            .thenComparingLong(LoggedRun::end)
            .thenComparing(LoggedRun::state)
            .thenComparing(run -> run.job().user());

    private final TraceBuilder trace;
    private final Map<String, List<LoggedRun>> runsById = new LinkedHashMap<>();

    /** By id and time of submission, the last that is known of the jobs that had not ended. */
    private final Map<List<Object>, LoggedRun> unfinished = new HashMap<>();

    /** By array, the throttle that the row of its waiting tasks shows. It holds for those that have started too. */
    private final Map<String, Integer> throttles = new HashMap<>();

    LoggedJobs(TraceBuilder trace) {
        this.trace = trace;
    }

    void add(LoggedRun run) {
        trace.keep();
        if (run.isUnfinished()) {
            unfinished.merge(List.of(run.job().id(), run.job().submit()), run, BinaryOperator.minBy(IN_TIME));
        } else {
            runsById.computeIfAbsent(run.job().id(), id -> new ArrayList<>(1)).add(run);
        }
    }

    void throttle(String array, int tasks) {
        throttles.merge(array, tasks, Math::max);
    }

    Stream<LoggedRun> rows() {
        return Stream.concat(runsById.values().stream().flatMap(List::stream), unfinished.values().stream());
    }

    private static boolean isSame(LoggedRun one, LoggedRun other) {
        return one.job().submit() == other.job().submit()
                && one.job().recordedStart() == other.job().recordedStart()
                && one.job().user().equals(other.job().user())
                && (one.end() == other.end() || one.state().equals(other.state()));
    }

    /** Counts its rows as skipped. */
    void skipAll(String reason) {
        rows().forEach(row -> trace.skip(reason));
    }

    /** Returns the jobs in the order in which Slurm breaks ties, tied to those that they depend on. */
    List<TraceJob> finish(LogClock clock, @Nullable WarmStart warm) {
        // A later export may have the job finished.
        runsById.forEach((id, runs) ->
                runs.forEach(run -> unfinished.remove(List.of(id, run.job().submit()))));
        unfinished
                .values()
                .forEach(run -> runsById.computeIfAbsent(run.job().id(), id -> new ArrayList<>(1))
                        .add(run));
        List<LoggedRun> joined = new ArrayList<>();
        List<LoggedRun> over = new ArrayList<>();
        for (String id : inOrder(runsById.keySet())) {
            List<LoggedRun> runs = distinct(requireNonNull(runsById.remove(id)));
            LoggedRun latest = runs.get(runs.size() - 1);
            if (warm != null
                    && runs.removeIf(warm::leavesOut)
                    && runs.isEmpty()
                    && latest.job().submit() <= warm.moment()) {
                over.add(latest);
            }
            for (int first = 0, last = 0; last < runs.size(); last++) {
                if (last + 1 == runs.size() || !goesOn(runs.get(last), runs.get(last + 1))) {
                    LoggedRun run = throttled(joined(runs.subList(first, last + 1)));
                    joined.add(toItsLimit(warm == null ? run : warm.resumed(run)));
                    first = last + 1;
                }
            }
        }
        joined.removeIf(run -> trace.skips(run.job()));
        clock.settleRepeatedHours(joined);
        joined.forEach(run -> run.adjustments().forEach(trace::adjust));
        return new LoggedDependencies(joined, over, trace)
                .tied().stream()
                        .map(run -> warm == null ? run.job() : warm.takeOver(run))
                        .toList();
    }

    private LoggedRun throttled(LoggedRun run) {
        TraceJob job = run.job();
        int tasks = throttles.getOrDefault(job.terms().array(), 0);
        return tasks == 0 ? run : run.with(job.under(trace.shared(job.terms().throttledTo(tasks)), job.course()));
    }

    /** In a snapshot no job has ended, whatever a log that goes on beyond the present says. */
    private LoggedRun toItsLimit(LoggedRun run) {
        boolean isSnapshot = trace.context().outset().isSnapshot();
        if (!isSnapshot && run.isUnfinished()) {
            trace.adjust((run.firstStart() == TraceJob.UNRECORDED ? "waiting" : "running")
                    + " at the export; replayed to its limit");
        }
        return isSnapshot || run.isUnfinished() ? run.with(run.job().toItsLimit()) : run;
    }

    /** By the job's number, and then that of the task or the part. */
    private static List<String> inOrder(Set<String> ids) {
        return ids.stream()
                .map(id -> Map.entry(numbersIn(id), id))
                .sorted(Map.Entry.<long[], String>comparingByKey(Arrays::compare)
                        .thenComparing(Map.Entry::getValue))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static long[] numbersIn(String id) {
        long[] numbers = {};
        for (Matcher number = NUMBER.matcher(id); number.find(); ) {
            numbers = Arrays.copyOf(numbers, numbers.length + 1);
            numbers[numbers.length - 1] = Long.parseLong(id, number.start(), number.end(), 10);
        }
        return numbers;
    }

    private List<LoggedRun> distinct(List<LoggedRun> rows) {
        if (rows.size() == 1) {
            return rows;
        }
        rows.sort(IN_TIME);
        List<LoggedRun> runs = new ArrayList<>(rows.size());
        for (LoggedRun row : rows) {
            // Only the rows of one job are few enough to compare each with each.
            if (runs.subList(Math.max(0, runs.size() - 100), runs.size()).stream()
                    .anyMatch(run -> isSame(run, row))) {
                trace.skip("in an earlier export too");
            } else {
                runs.add(row);
            }
        }
        return runs;
    }

    private static boolean goesOn(LoggedRun run, LoggedRun next) {
        return run.job().user().equals(next.job().user()) && (run.mayGoOn() || isContinuation(run, next));
    }

    /** A resized job, and one that an export cut at its ends, runs on without a break. */
    private static boolean isContinuation(LoggedRun run, LoggedRun next) {
        return run.state().equals("RESIZING")
                || (run.end() > 0 && run.end() == next.job().recordedStart() && !run.wasRequeued());
    }

    /** The job waits as its first row says, for its last run. Runs that a site's preemption ended are left to the replay. */
    private LoggedRun joined(List<LoggedRun> runs) {
        LoggedRun first = runs.get(0);
        LoggedRun last = runs.get(runs.size() - 1);
        boolean preempts = trace.context().site().preemption().by() != PreemptSettings.By.NONE;
        if (last.state().equals("PREEMPTED")) {
            trace.adjust("preempted for good, so its full run time is unknown");
        }
        if (runs.size() == 1 && (!first.ran() || first.job().runTime() > 0)) {
            return first;
        }
        List<Long> earlier = new ArrayList<>();
        long runTime = 0;
        LoggedRun lastRun = first;
        long start = first.job().recordedStart();
        for (int i = 0; i < runs.size() - 1; i++) {
            runTime += Math.max(0, runs.get(i).job().runTime());
            if (isContinuation(runs.get(i), runs.get(i + 1))) {
                trace.adjust("rows of one run joined, at its first size");
                runTime -= overlap(runs.get(i), runs.get(i + 1));
                continue;
            }
            boolean isReplayed = runs.get(i).ran()
                    && first.job().terms().group().isEmpty()
                    && !(preempts && runs.get(i).state().equals("PREEMPTED"));
            trace.adjust(isReplayed ? "requeued, as in the log" : "an earlier run left out");
            if (isReplayed) {
                earlier.add(Math.min(wholeSeconds(runTime), Durations.END_OF_TIME));
            }
            runTime = 0;
            start = runs.get(i + 1).job().recordedStart();
            lastRun = runs.get(i + 1).ran() ? runs.get(i + 1) : lastRun;
        }
        runTime += Math.max(0, last.job().runTime());
        if (last.ran() || runTime > 0) {
            runTime = wholeSeconds(runTime);
        } else if (!earlier.isEmpty()) {
            runTime = earlier.remove(earlier.size() - 1);
        }
        return asOne(runs, lastRun, start, runTime, earlier);
    }

    private LoggedRun asOne(List<LoggedRun> runs, LoggedRun lastRun, long start, long runTime, List<Long> earlier) {
        LoggedRun first = runs.get(0);
        LoggedRun last = runs.get(runs.size() - 1);
        TraceJob job = first.job();
        if (!lastRun.job().request().label().equals(job.request().label())) {
            trace.adjust("runs of several sizes, each replayed at the last");
        }
        Course course = new Course(
                last.job().course().fails(),
                runTime > 0 ? Course.NOT_CANCELLED : last.job().course().cancelAt(),
                List.copyOf(earlier),
                last.isUnfinished(),
                null,
                List.of());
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
                        lastRun.job().request(),
                        trace.shared(lastRun.job()
                                .terms()
                                .waitingFor(job.terms().begin(), job.terms().dependencies())),
                        course,
                        start,
                        last.job().labels()),
                first.rawId(),
                last.state(),
                runTime > 0,
                first.eligible(),
                last.end(),
                first.unexplained(),
                first.held(),
                first.firstStart(),
                first.hosts(),
                lastRun.reading(),
                lastRun.adjustments());
    }

    /** The row after a resize may count from the job's start, and not from the resize. */
    private static long overlap(LoggedRun run, LoggedRun next) {
        long start = next.job().recordedStart();
        return start > 0 && start < run.end()
                ? Math.min(run.end() - start, next.job().runTime())
                : 0;
    }

    private long wholeSeconds(long runTime) {
        if (runTime == 0) {
            trace.adjust("run time rounded up to a second");
        }
        return Math.max(1, runTime);
    }
}
