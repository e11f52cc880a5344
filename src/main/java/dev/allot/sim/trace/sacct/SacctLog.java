package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.Course;
import dev.allot.sim.trace.LogZone;
import dev.allot.sim.trace.Outset;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Request;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceFormat;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import dev.allot.site.slurm.SlurmValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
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

    static final String UNLIMITED = "UNLIMITED";

    /** What Slurm plans with for a job that has no limit. */
    private static final long YEAR = 365 * 86_400;

    /** Slurm looks at time limits only now and then, and a job that it kills takes a while to end. */
    private static final long KILL_DELAY = 120;

    private static final Pattern AFTER_STATE = Pattern.compile("[ +].*");
    private static final Pattern NICE = Pattern.compile("-?\\d{1,10}");
    private static final Pattern TASK = Pattern.compile("(\\d+)_\\d+");
    private static final Pattern PART = Pattern.compile("(\\d+)\\+(\\d{1,4})");
    private static final Pattern THROTTLE = Pattern.compile(".*%(\\d{1,9})");
    static final Pattern HELD = Pattern.compile("JobHeld.*|JobHoldMaxRequeue|DependencyNeverSatisfied");

    private final TraceBuilder trace;
    private final Site site;
    private final SacctRequests requests;
    private final LogClock clock;
    private final boolean takesPriorities;
    private final Map<String, LoggedJobs> clusters = new TreeMap<>();

    /** What the last row's command line was read from, and what came of it. Like jobs mostly stand together. */
    private List<Object> lastTyped = List.of();

    private SubmitLine lastLine = SubmitLine.UNKNOWN;
    private List<String> lastAdjustments = List.of();

    /** The last time at which anything is seen to have happened. */
    private long latest;

    /** A row, and what has been read of it. */
    private record Entry(SacctRow row, String state, Stage stage, LogClock.Times times, long runTime) {}

    SacctLog(TraceBuilder trace) {
        this.trace = trace;
        site = trace.context().site();
        requests = new SacctRequests(trace);
        clock = new LogClock(trace);
        takesPriorities = trace.context().outset().isSnapshot()
                && Stream.of(site, trace.context().siteAsItIs())
                        .map(Site::priorities)
                        .flatMap(each ->
                                Stream.concat(each.weights().values().stream(), each.resources().values().stream()))
                        .allMatch(weight -> weight == 0);
    }

    void check(SacctHeader header) {
        header.check(
                trace.context().processor(true) == Processor.NODE,
                trace.context().outset().isSnapshot());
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
        Stage stage = Stage.of(row, state, times, runTime);
        saw(Math.max(
                times.submit(),
                stage == Stage.RUNNING
                        ? times.start() + Math.max(0, elapsed)
                        : stage == Stage.WAITING ? 0 : times.end()));
        boolean keepsItsPlace = row.has(SacctColumn.END)
                && site.isGiven()
                && (!row.has(SacctColumn.ELIGIBLE) || times.eligible() != SacctRow.UNKNOWN);
        Entry entry = new Entry(row, state, stage, times, stage.hasStarted() ? Math.max(SacctRow.UNKNOWN, runTime) : 0);
        if (id.contains("[") && stage == Stage.WAITING) {
            addTasks(ArrayTasks.of(id), entry, throttle, jobs);
        } else if (id.contains("[") || state.equals("REVOKED") || (stage == Stage.CANCELLED && !keepsItsPlace)) {
            trace.skip("never started");
        } else {
            run(id, entry, throttle).ifPresent(jobs::add);
        }
    }

    /** Notes a time that is not after the export. */
    void saw(long time) {
        latest = Math.max(latest, time);
    }

    private void addTasks(ArrayTasks tasks, Entry entry, int throttle, LoggedJobs jobs) {
        if (tasks.isCutShort()) {
            trace.note(
                    "the list of an array's waiting tasks is cut short, so some are missing; export with SLURM_BITSTR_LEN=0");
        }
        jobs.throttle(tasks.array(), Math.max(throttle, tasks.throttle()));
        tasks.ids().forEach(task -> run(task, entry, throttle).ifPresent(jobs::add));
    }

    private Optional<LoggedRun> run(String id, Entry entry, int throttle) {
        SacctRow row = entry.row;
        boolean started = entry.stage.hasStarted();
        if (entry.times.submit() == SacctRow.UNKNOWN) {
            throw new InputException("job " + InputException.quote(id) + " has no Submit time");
        }
        if (entry.stage == Stage.RUNNING
                && entry.times.start() == SacctRow.UNKNOWN
                && trace.context().outset().isSnapshot()) {
            throw new InputException("job " + InputException.quote(id) + " is running, but has no Start time");
        }
        SubmitLine line = submitLine(id, row);
        List<String> adjustments = new ArrayList<>(lastAdjustments);
        List<String> queueNames = site.queues().isEmpty() ? List.of() : queueNames(row, line, adjustments);
        List<Partition> queues = queuesNamed(queueNames);
        SacctRequests.Reading reading = requests.of(row, line, queues, started);
        if (reading.request() == null) {
            trace.skip("no processors");
            return Optional.empty();
        }
        Partition roomier = !started || reading.fits() ? null : queueThatHolds(row, line, queues.get(0));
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
        long estimate = estimate(entry, queues.get(0), adjustments);
        if (estimate == 0) {
            trace.skip("never started, and has no time limit");
            return Optional.empty();
        }
        JobTerms terms = terms(id, row, line, queueNames, begin(entry, line, adjustments), throttle);
        TraceJob job = job(id, entry, requireNonNull(reading.request()), estimate, terms);
        String rawId = row.text(SacctColumn.JOB_ID_RAW);
        String hosts = row.peek(SacctColumn.NODE_LIST);
        boolean isIneligible = entry.stage == Stage.WAITING
                && row.has(SacctColumn.ELIGIBLE)
                && entry.times.eligible() == SacctRow.UNKNOWN;
        boolean unexplained =
                line.has("hold") || (terms.begin() == 0 && terms.dependencies().isEmpty() && terms.arrayLimit() == 0);
        return Optional.of(new LoggedRun(
                job,
                rawId.equals(id) ? id : rawId,
                entry.state.intern(),
                started && entry.runTime >= 0,
                entry.times.eligible(),
                entry.stage.isUnfinished() ? SacctRow.UNKNOWN : entry.times.end(),
                unexplained,
                isIneligible,
                job.recordedStart(),
                started && !SlurmValues.isNothing(hosts) && !hosts.startsWith("None ") ? hosts : "",
                reading,
                List.copyOf(adjustments)));
    }

    private TraceJob job(String id, Entry entry, Request request, long estimate, JobTerms terms) {
        SacctRow row = entry.row;
        LogClock.Times times = entry.times;
        boolean fails = !entry.state.isEmpty() && !entry.state.equals("COMPLETED");
        Course course = switch (entry.stage) {
            case WAITING, RUNNING -> Course.UNFINISHED;
            case CANCELLED -> new Course(fails, Math.max(times.submit(), times.end()), List.of());
            case ENDED -> fails ? new Course(true, Course.NOT_CANCELLED, List.of()) : Course.COMPLETES;
        };
        return new TraceJob(
                id,
                row.label(SacctColumn.JOB_NAME),
                trace.user(site.isGiven() ? row.text(SacctColumn.USER) : row.label(SacctColumn.USER)),
                times.submit(),
                entry.stage.isUnfinished() ? Math.max(1, Math.min(estimate, entry.runTime)) : entry.runTime,
                estimate,
                request,
                terms,
                course,
                !entry.stage.hasStarted() || times.start() == SacctRow.UNKNOWN ? TraceJob.UNRECORDED : times.start(),
                trace.labels(row.peek(SacctColumn.ACCOUNT), row.peek(SacctColumn.PARTITION)));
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

        boolean hasSite = site.isGiven();
        return trace.shared(new JobTerms(
                queues,
                hasSite ? row.text(SacctColumn.ACCOUNT).toLowerCase(Locale.ROOT) : "",
                hasSite ? row.text(SacctColumn.QOS).toLowerCase(Locale.ROOT) : "",
                hasSite ? row.text(SacctColumn.RESERVATION) : "",
                priority(row, line),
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

    /** Where the site's files weigh nothing, all that sets a snapshot's jobs apart is the priority that each shows. */
    private long priority(SacctRow row, SubmitLine line) {
        if (takesPriorities && row.count(SacctColumn.PRIORITY) > 0) {
            return row.count(SacctColumn.PRIORITY);
        }
        String nice = line.has("nice") && line.text("nice").isEmpty() ? "100" : line.text("nice");
        return !nice.isEmpty() && NICE.matcher(nice).matches() ? -Long.parseLong(nice) : 0;
    }

    /** Eligible is the begin time, unless a dependency or a throttle made it later. */
    private long begin(Entry entry, SubmitLine line, List<String> adjustments) {
        long eligible = entry.times.eligible();
        if (entry.stage == Stage.WAITING
                && eligible == SacctRow.UNKNOWN
                && (line.has("hold")
                        || HELD.matcher(entry.row.label(SacctColumn.REASON)).matches())) {
            return JobTerms.HELD;
        }
        boolean alone = !line.has("dependency") && !line.text("array").contains("%");
        if (!line.has("begin") || (alone && eligible > 0)) {
            return line.has("begin") ? eligible : 0;
        }
        OptionalLong typed = LogClock.begin(line.text("begin"), entry.times.submit(), clock.usersZone(entry.row));
        if (typed.isEmpty() && eligible <= 0) {
            adjustments.add("--begin left out: its form is not modelled");
        }
        return eligible > 0 ? Math.min(typed.orElse(eligible), eligible) : typed.orElse(0);
    }

    /** A job that ran far beyond its limit had another one, or was let run, so the limit does not cut it short.
     * One that has yet to end may only have been lost track of. Returns 0 if nothing says how long a job will run. */
    private long estimate(Entry entry, Partition queue, List<String> adjustments) {
        SacctRow row = entry.row;
        long runTime = entry.runTime;
        long estimate = row.has(SacctColumn.TIMELIMIT)
                ? row.duration(SacctColumn.TIMELIMIT)
                : 60 * row.positive(SacctColumn.TIMELIMIT_RAW);
        long leastLimit = runTime - trace.context().siteAsItIs().jobs().overrun() - KILL_DELAY;
        if (estimate > 0 && (estimate >= leastLimit || entry.stage.isUnfinished())) {
            return estimate;
        }
        boolean wantsAll = entry.stage.isUnfinished()
                && UNLIMITED.equalsIgnoreCase(
                        row.peek(row.has(SacctColumn.TIMELIMIT) ? SacctColumn.TIMELIMIT : SacctColumn.TIMELIMIT_RAW));
        long usual = !wantsAll && queue.defaultTime() >= runTime && queue.defaultTime() > 0
                ? queue.defaultTime()
                : queue.most().getOrDefault(Limits.TIME, 0L);
        boolean isBounded = estimate <= 0 && usual > 0 && usual >= leastLimit && usual < Durations.END_OF_TIME;
        if (!isBounded && trace.context().outset().isSnapshot()) {
            adjustments.add("no time limit; taken to run for a year more");
            return runTime + YEAR;
        }
        adjustments.add(isBounded ? TraceFormat.QUEUES_LIMIT : "run time used as the estimate");
        return isBounded ? usual : entry.stage == Stage.WAITING ? 0 : Math.max(1, runTime);
    }

    /** Returns the trace on a clock that starts at the warm start, or else at the first submission. */
    Trace finish(SacctHeader header) {
        List<LoggedJobs> own = ownClusters();
        LogZone stated = clock.finish();
        ZoneId zone = requireNonNullElse(trace.context().zone(), stated.id());
        List<LoggedRun> rows = own.stream().flatMap(LoggedJobs::rows).toList();
        WarmStart warm = WarmStart.of(trace, rows, latest, zone);
        List<String> submissions = trace.context().outset().submissions();
        for (int i = 0; warm != null && i < submissions.size(); i++) {
            own.get(own.size() - 1)
                    .add(proposed(Outset.ADDED + (i + 1), submissions.get(i), warm.moment(), zone, rows));
        }
        List<TraceJob> jobs = new ArrayList<>();
        own.forEach(cluster -> jobs.addAll(cluster.finish(clock, warm)));
        if (warm != null) {
            warm.note(zone);
            header.reading(SacctColumn.NODE_LIST);
        }
        header.unread().forEach(trace::unused);
        long origin = warm != null
                ? warm.moment()
                : jobs.stream().mapToLong(TraceJob::submit).min().orElse(0);
        Exemptions.grant(jobs, trace);
        jobs.forEach(job -> trace.add(job.retimed(time -> time - origin)));
        return trace.buildFromSlurms(origin, stated);
    }

    /** Returns the rows of the site's cluster, and counts the rest as skipped. */
    private List<LoggedJobs> ownClusters() {
        LoggedJobs named =
                site.name().isEmpty() ? null : clusters.get(site.name().toLowerCase(Locale.ROOT));
        List<LoggedJobs> own = new ArrayList<>();
        clusters.forEach((name, rows) -> {
            if (named == null || name.isEmpty() || rows.equals(named)) {
                own.add(rows);
            } else {
                rows.skipAll("of another cluster");
            }
        });
        if (clusters.size() > 1 && named == null) {
            trace.note("the log has jobs of " + clusters.size()
                    + " clusters, which all run on the one machine; export with -M");
        }
        return own.isEmpty() ? List.of(new LoggedJobs(trace)) : own;
    }

    /** Returns a job that is submitted at the present with these options. What Slurm would refuse is an error. */
    private LoggedRun proposed(String id, String options, long now, ZoneId zone, List<LoggedRun> others) {
        try {
            SbatchOptions typed = new SbatchOptions(options, site);
            typed.requireDependenciesAmong(others);
            List<Partition> queues = queuesNamed(typed.queues());
            SacctRow row = typed.row(each ->
                    requests.of(each, submitLine(id, each), queues, false).fits());
            LogClock.Times times = new LogClock.Times(now, typed.begin(now, zone), SacctRow.UNKNOWN, SacctRow.UNKNOWN);
            LoggedRun job = run(id, new Entry(row, "PENDING", Stage.WAITING, times, 0), 0)
                    .orElseThrow();
            requests.of(row, submitLine(id, row), queues, false).adjustments().stream()
                    .filter(what -> what.contains(" left out: "))
                    .findFirst()
                    .ifPresent(what -> {
                        throw new InputException(what.replace(" left out", ""));
                    });
            return job;
        } catch (InputException e) {
            throw new InputException(Location.of("--submit " + InputException.quote(options)), e.reason());
        }
    }
}
