package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.Course;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceFormat;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes jobs of the rows of a log, in whatever form those came. */
final class SacctLog {
    private static final List<SacctColumn> FOR_ANY_REPLAY = List.of(SacctColumn.CONSTRAINTS, SacctColumn.SUBMIT_LINE);
    private static final List<SacctColumn> FOR_A_SITE = List.of(
            SacctColumn.USER,
            SacctColumn.ACCOUNT,
            SacctColumn.PARTITION,
            SacctColumn.QOS,
            SacctColumn.ELIGIBLE,
            SacctColumn.START,
            SacctColumn.END,
            SacctColumn.STATE,
            SacctColumn.REQ_TRES,
            SacctColumn.CONSTRAINTS,
            SacctColumn.RESERVATION,
            SacctColumn.SUBMIT_LINE);

    /** Stands for the run time of a job that was cancelled while it waited. */
    private static final long CANCELLED = Long.MIN_VALUE;

    /** Slurm looks at time limits only now and then, and a job that it kills takes a while to end. */
    private static final long KILL_DELAY = 120;

    private static final Pattern AFTER_STATE = Pattern.compile("[ +].*");
    private static final Pattern NICE = Pattern.compile("-?\\d{1,10}");
    private static final Pattern TASK = Pattern.compile("(\\d+)_\\d+");
    private static final Pattern PART = Pattern.compile("(\\d+)\\+(\\d{1,4})");
    private static final Pattern THROTTLE = Pattern.compile(".*%(\\d{1,9})");
    private static final Pattern SOON = Pattern.compile("now\\+(\\d{1,9})(s|m|h|d)?[a-z]*");

    private static final Set<String> NEVER_STARTED = Set.of("PENDING", "REVOKED");
    private static final Set<String> STILL_RUNNING = Set.of("RUNNING", "SUSPENDED");

    private final TraceBuilder trace;
    private final Site site;
    private final SacctRequests requests;
    private final LogClock clock;
    private final Map<String, LoggedJobs> clusters = new TreeMap<>();

    /** What the last row's command line was read from, and what came of it. Like jobs mostly stand together. */
    private List<Object> lastTyped = List.of();

    private SubmitLine lastLine = SubmitLine.UNKNOWN;
    private List<String> lastAdjustments = List.of();

    SacctLog(TraceBuilder trace) {
        this.trace = trace;
        site = trace.context().site();
        requests = new SacctRequests(trace);
        clock = new LogClock(trace);
    }

    void check(SacctHeader header) {
        header.check(trace.context().processor(true) == Processor.NODE);
        noteMissing((site.isGiven() ? FOR_A_SITE : FOR_ANY_REPLAY)
                .stream().filter(column -> !header.has(column)).toList());
    }

    void noteMissing(List<SacctColumn> columns) {
        if (!columns.isEmpty()) {
            trace.note("the log has no "
                    + columns.stream().map(column -> column.title).collect(Collectors.joining(", ")) + "; export with: "
                    + SacctColumn.EXPORT);
        }
    }

    void add(SacctRow row) {
        add(row, 0);
    }

    /** {@code throttle} is that of the job's array, where the log has it apart from the command line; else 0. */
    void add(SacctRow row, int throttle) {
        String id = row.text(row.has(SacctColumn.JOB_ID) ? SacctColumn.JOB_ID : SacctColumn.JOB_ID_RAW);
        if (id.isEmpty()) {
            throw new InputException("the job id is empty");
        }
        if (id.contains(".")) {
            trace.skip("job step");
            return;
        }
        String stated = row.label(SacctColumn.STATE).toUpperCase(Locale.ROOT);
        String state = stated.contains(" ") || stated.contains("+")
                ? AFTER_STATE.matcher(stated).replaceFirst("")
                : stated;
        LoggedJobs jobs = clusters.computeIfAbsent(
                row.label(SacctColumn.CLUSTER).toLowerCase(Locale.ROOT), name -> new LoggedJobs(trace));
        long elapsed = row.has(SacctColumn.ELAPSED_RAW)
                ? row.count(SacctColumn.ELAPSED_RAW)
                : row.duration(SacctColumn.ELAPSED);
        LogClock.Times times = clock.read(row, elapsed, LoggedRun.mayGoOn(state));
        long runTime = row.has(SacctColumn.ELAPSED_RAW) || row.has(SacctColumn.ELAPSED)
                ? elapsed
                : times.end() - times.start() - Math.max(0, row.duration(SacctColumn.SUSPENDED));
        boolean ended = !row.has(SacctColumn.END) || times.end() != SacctRow.UNKNOWN;
        boolean waited = (row.has(SacctColumn.START) && times.start() == SacctRow.UNKNOWN)
                || (runTime == 0 && ended && gotNothing(row, state));
        boolean keepsItsPlace = ended
                && row.has(SacctColumn.END)
                && site.isGiven()
                && (!row.has(SacctColumn.ELIGIBLE) || times.eligible() != SacctRow.UNKNOWN);
        if (id.contains("[") || NEVER_STARTED.contains(state) || (waited && !keepsItsPlace)) {
            jobs.unfinished(id, times.submit(), "never started");
        } else if (STILL_RUNNING.contains(state) || !ended) {
            jobs.unfinished(id, times.submit(), "still running");
        } else {
            finished(id, state, row, times, waited ? CANCELLED : Math.max(SacctRow.UNKNOWN, runTime), throttle)
                    .ifPresent(jobs::add);
        }
    }

    /** Older releases give a job that left the queue its end as its start. */
    private static boolean gotNothing(SacctRow row, String state) {
        return row.has(SacctColumn.ALLOC_TRES)
                ? SlurmValues.isNothing(row.text(SacctColumn.ALLOC_TRES)) && !state.equals("COMPLETED")
                : Set.of("CANCELLED", "DEADLINE").contains(state);
    }

    private Optional<LoggedRun> finished(
            String id, String state, SacctRow row, LogClock.Times times, long loggedRunTime, int throttle) {
        boolean cancelled = loggedRunTime == CANCELLED;
        long submit = times.submit();
        if (submit == SacctRow.UNKNOWN) {
            throw new InputException("job " + InputException.quote(id) + " has no Submit time");
        }
        SubmitLine line = submitLine(id, row);
        List<String> adjustments = new ArrayList<>(lastAdjustments);
        List<String> queueNames = site.queues().isEmpty() ? List.of() : queueNames(row, line, adjustments);
        List<Partition> queues = queuesNamed(queueNames);
        SacctRequests.Reading reading = requests.of(row, line, queues, !cancelled);
        if (reading.request() == null) {
            trace.skip("no processors");
            return Optional.empty();
        }
        Partition roomier = cancelled || reading.fits() ? null : queueThatHolds(row, line, queues.get(0));
        if (roomier != null) {
            adjustments.add(
                    "the nodes of queue " + queues.get(0).name() + " cannot hold it; " + roomier.name() + " used");
            queueNames = List.of(roomier.name());
            reading = requests.of(row, line, List.of(roomier), true);
        }
        adjustments.addAll(reading.adjustments());
        if (row.label(SacctColumn.JOB_NAME).indexOf('\uFFFD') >= 0) {
            adjustments.add("bytes of the name that are not UTF-8 replaced");
        }
        long runTime = cancelled ? 0 : loggedRunTime;
        long estimate = estimate(row, queues.get(0), runTime, adjustments);

        JobTerms terms = terms(id, row, line, queueNames, begin(row, line, times), throttle);
        long start = cancelled ? SacctRow.UNKNOWN : times.start();
        boolean fails = !state.isEmpty() && !state.equals("COMPLETED");
        Course course = new Course(fails, cancelled ? Math.max(submit, times.end()) : Course.NOT_CANCELLED, List.of());
        TraceJob job = new TraceJob(
                id,
                row.label(SacctColumn.JOB_NAME),
                trace.user(site.isGiven() ? row.text(SacctColumn.USER) : row.label(SacctColumn.USER)),
                submit,
                runTime,
                estimate,
                requireNonNull(reading.request()),
                terms,
                fails || cancelled ? course : Course.COMPLETES,
                start == SacctRow.UNKNOWN ? TraceJob.UNRECORDED : start,
                trace.labels(row.peek(SacctColumn.ACCOUNT), row.peek(SacctColumn.PARTITION)));
        String rawId = row.text(SacctColumn.JOB_ID_RAW);
        boolean unexplained =
                line.has("hold") || (terms.begin() == 0 && terms.dependencies().isEmpty() && terms.arrayLimit() == 0);
        return Optional.of(new LoggedRun(
                job,
                rawId.equals(id) ? id : rawId,
                state.intern(),
                !cancelled && runTime >= 0,
                times.eligible(),
                times.end(),
                unexplained,
                reading.fits(),
                List.copyOf(adjustments)));
    }

    private SubmitLine submitLine(String id, SacctRow row) {
        String text = row.text(SacctColumn.SUBMIT_LINE);
        String name = row.label(SacctColumn.JOB_NAME);
        Matcher part = matching(PART, '+', id);
        int index = part == null ? 0 : Integer.parseInt(part.group(2));
        List<Object> typed = List.of(text, name.contains(" ") ? name : "", index);
        if (!typed.equals(lastTyped)) {
            lastTyped = typed;
            lastLine = SubmitLine.of(text, name, index);
            lastAdjustments = lastLine.adjustments();
        }
        return lastLine;
    }

    /** Returns the match of a whole text, or null. Few texts have the sign without which there is none. */
    private static @Nullable Matcher matching(Pattern pattern, char sign, String text) {
        Matcher matcher = text.indexOf(sign) < 0 ? null : pattern.matcher(text);
        return matcher != null && matcher.matches() ? matcher : null;
    }

    private List<Partition> queuesNamed(List<String> names) {
        List<Partition> queues = new ArrayList<>(names.size());
        for (String name : names) {
            Partition queue = site.queue(name);
            if (queue != null) {
                queues.add(queue);
            }
        }
        return queues.isEmpty() ? List.of(requireNonNullElse(site.queue(""), site.anyQueue())) : queues;
    }

    /** The log has only the queue that a job ran in; the command line has all that it named. */
    private List<String> queueNames(SacctRow row, SubmitLine line, List<String> adjustments) {
        List<String> logged = SlurmValues.list(row.text(SacctColumn.PARTITION));
        List<String> named = SlurmValues.list(line.text("partition"));
        List<String> names = List.copyOf(new LinkedHashSet<>(named.containsAll(logged) ? named : logged));
        if (site.queue("") == null
                || names.isEmpty()
                || !Collections.disjoint(site.queues().keySet(), names)) {
            return names;
        }
        adjustments.add("the site has no queue " + InputException.quote(names.get(0)) + "; its default one used");
        return List.of();
    }

    /** The job ran, so its queue has lost nodes since; unless it is a study that took them. */
    private @Nullable Partition queueThatHolds(SacctRow row, SubmitLine line, Partition own) {
        Partition asItIs = trace.context().siteAsItIs().queues().get(own.name());
        if (asItIs == null || !asItIs.nodes().equals(own.nodes())) {
            return null;
        }
        return Stream.concat(Stream.ofNullable(site.queue("")), site.queues().values().stream())
                .filter(queue -> requests.of(row, line, List.of(queue), true).fits())
                .findFirst()
                .orElse(null);
    }

    private JobTerms terms(String id, SacctRow row, SubmitLine line, List<String> queues, long begin, int throttle) {
        Matcher task = matching(TASK, '_', id);
        Matcher part = matching(PART, '+', id);
        Matcher limit = matching(THROTTLE, '%', line.text("array"));
        long nice = line.has("nice") && line.text("nice").isEmpty()
                ? 100
                : line.has("nice") && NICE.matcher(line.text("nice")).matches() ? Long.parseLong(line.text("nice")) : 0;
        boolean hasSite = site.isGiven();
        return trace.shared(new JobTerms(
                queues,
                hasSite ? row.text(SacctColumn.ACCOUNT).toLowerCase(Locale.ROOT) : "",
                hasSite ? row.text(SacctColumn.QOS).toLowerCase(Locale.ROOT) : "",
                hasSite ? row.text(SacctColumn.RESERVATION) : "",
                -nice,
                begin,
                line.read("dependency", Dependency::parse).orElse(List.of()),
                line.text("dependency").contains("?"),
                task != null ? task.group(1) : "",
                task == null ? 0 : limit != null ? Integer.parseInt(limit.group(1)) : throttle,
                part != null ? part.group(1) : "",
                line.has("no-requeue") ? Boolean.FALSE : line.has("requeue") ? Boolean.TRUE : null,
                line.isInteractive() && hasSite,
                false));
    }

    /** Eligible is the begin time, unless a dependency or a throttle made it later. */
    private long begin(SacctRow row, SubmitLine line, LogClock.Times times) {
        long eligible = times.eligible();
        boolean alone = !line.has("dependency") && !line.text("array").contains("%");
        if (!line.has("begin") || (alone && eligible > 0)) {
            return line.has("begin") ? eligible : 0;
        }
        Matcher soon = SOON.matcher(line.text("begin"));
        long typed = soon.matches()
                ? times.submit()
                        + Long.parseLong(soon.group(1)) * Durations.parse("1" + requireNonNullElse(soon.group(2), "s"))
                : clock.typed(line.text("begin"), row).orElse(Math.max(0, eligible));
        return eligible > 0 ? Math.min(typed, eligible) : typed;
    }

    /** A job that ran far beyond its limit had another one, or was let run, so the limit does not cut it short. */
    private long estimate(SacctRow row, Partition queue, long runTime, List<String> adjustments) {
        long estimate = row.has(SacctColumn.TIMELIMIT)
                ? row.duration(SacctColumn.TIMELIMIT)
                : 60 * row.positive(SacctColumn.TIMELIMIT_RAW);
        long leastLimit = runTime - trace.context().siteAsItIs().jobs().overrun() - KILL_DELAY;
        if (estimate > 0 && estimate >= leastLimit) {
            return estimate;
        }
        long usual = queue.defaultTime() >= runTime && queue.defaultTime() > 0
                ? queue.defaultTime()
                : queue.most().getOrDefault(Limits.TIME, 0L);
        boolean isBounded = estimate <= 0 && usual > 0 && usual >= leastLimit && usual < Durations.END_OF_TIME;
        adjustments.add(isBounded ? TraceFormat.QUEUES_LIMIT : "run time used as the estimate");
        return isBounded ? usual : Math.max(1, runTime);
    }

    /** Returns the trace on a clock that starts at the first submission. */
    Trace finish(SacctHeader header) {
        header.unread().forEach(trace::unused);
        LoggedJobs own = clusters.get(site.name().toLowerCase(Locale.ROOT));
        List<TraceJob> jobs = new ArrayList<>();
        clusters.forEach((name, rows) -> {
            if (own == null || name.isEmpty() || site.name().isEmpty() || rows.equals(own)) {
                jobs.addAll(rows.finish(clock));
            } else {
                rows.skipAll("of another cluster");
            }
        });
        if (clusters.size() > 1 && (own == null || site.name().isEmpty())) {
            trace.note("the log has jobs of " + clusters.size()
                    + " clusters, which all run on the one machine; export with -M");
        }
        long origin = jobs.stream().mapToLong(TraceJob::submit).min().orElse(0);
        Exemptions.grant(jobs, trace);
        jobs.forEach(job -> trace.add(job.shifted(-origin)));
        return trace.build(0, origin, clock.finish());
    }
}
