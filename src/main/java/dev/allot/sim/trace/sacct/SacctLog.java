package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Timestamps;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.queue.terms.Dependency;
import dev.allot.queue.terms.JobTerms;
import dev.allot.sim.trace.Course;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceBuilder;
import dev.allot.sim.trace.TraceJob;
import dev.allot.site.Limits;
import dev.allot.site.Partition;
import dev.allot.site.Site;
import dev.allot.site.slurm.SlurmValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

    private static final Pattern TASK = Pattern.compile("(\\d+)_\\d+");
    private static final Pattern PART = Pattern.compile("(\\d+)\\+(\\d{1,4})");
    private static final Pattern THROTTLE = Pattern.compile(".*%(\\d{1,9})");
    private static final Pattern SOON = Pattern.compile("now\\+(\\d{1,9})(s|m|h|d)?[a-z]*");

    private final TraceBuilder trace;
    private final Site site;
    private final SacctRequests requests;
    private final LoggedJobs jobs;
    private final Set<String> clusters = new HashSet<>();

    SacctLog(TraceBuilder trace) {
        this.trace = trace;
        site = trace.context().site();
        requests = new SacctRequests(trace);
        jobs = new LoggedJobs(trace);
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
        String state = row.label(SacctColumn.STATE).toUpperCase(Locale.ROOT).replaceFirst("[ +].*", "");
        boolean waited = row.has(SacctColumn.START) && row.time(SacctColumn.START) == SacctRow.UNKNOWN;
        boolean ended = !row.has(SacctColumn.END) || row.time(SacctColumn.END) != SacctRow.UNKNOWN;
        // Older releases give a job that was cancelled in the queue its end as its start.
        boolean cancelled =
                ended && row.has(SacctColumn.END) && (waited || (state.equals("CANCELLED") && runTime(row) <= 0));
        boolean everEligible = !row.has(SacctColumn.ELIGIBLE) || row.time(SacctColumn.ELIGIBLE) != SacctRow.UNKNOWN;
        if (id.contains("[") || state.equals("PENDING") || (waited && !(cancelled && everEligible && site.isGiven()))) {
            jobs.unfinished(id, row.time(SacctColumn.SUBMIT), "never started");
        } else if (state.equals("RUNNING") || state.equals("SUSPENDED") || !ended) {
            jobs.unfinished(id, row.time(SacctColumn.SUBMIT), "still running");
        } else {
            addFinished(id, state, row, cancelled && everEligible && site.isGiven(), throttle);
        }
    }

    private void addFinished(String id, String state, SacctRow row, boolean cancelled, int throttle) {
        long submit = row.time(SacctColumn.SUBMIT);
        if (submit == SacctRow.UNKNOWN) {
            throw new InputException("job " + InputException.quote(id) + " has no Submit time");
        }
        Matcher part = PART.matcher(id);
        SubmitLine line = SubmitLine.of(
                row.text(SacctColumn.SUBMIT_LINE),
                row.label(SacctColumn.JOB_NAME),
                part.matches() ? Integer.parseInt(part.group(2)) : 0);
        List<String> queueNames = site.queues().isEmpty() ? List.of() : queueNames(row, line);
        List<Partition> queues =
                queueNames.stream().map(site::queue).filter(Objects::nonNull).toList();
        queues = queues.isEmpty() ? List.of(requireNonNullElse(site.queue(""), site.anyQueue())) : queues;
        SacctRequests.Reading reading = requests.of(row, line, queues);
        if (reading.request() == null) {
            trace.skip("no processors");
            return;
        }
        List<String> adjustments = new ArrayList<>(reading.adjustments());
        adjustments.addAll(line.adjustments());
        if (row.label(SacctColumn.JOB_NAME).indexOf('\uFFFD') >= 0) {
            adjustments.add("bytes of the name that are not UTF-8 replaced");
        }
        long runTime = cancelled ? 0 : runTime(row);
        long estimate = estimate(row, queues.get(0), runTime, adjustments);
        long eligible = row.time(SacctColumn.ELIGIBLE);
        JobTerms terms = terms(id, row, line, queueNames, begin(line, submit, eligible), throttle);
        long start = cancelled ? SacctRow.UNKNOWN : row.time(SacctColumn.START);
        boolean fails = !state.isEmpty() && !state.equals("COMPLETED");
        Course course = new Course(
                fails, cancelled ? Math.max(submit, row.time(SacctColumn.END)) : Course.NOT_CANCELLED, List.of());
        TraceJob job = new TraceJob(
                id,
                row.label(SacctColumn.JOB_NAME),
                trace.user(site.isGiven() ? row.text(SacctColumn.USER) : row.label(SacctColumn.USER)),
                submit,
                runTime,
                estimate,
                reading.request(),
                terms,
                course.equals(Course.COMPLETES) ? Course.COMPLETES : course,
                start == SacctRow.UNKNOWN ? TraceJob.UNRECORDED : start,
                trace.labels(row.peek(SacctColumn.ACCOUNT), row.peek(SacctColumn.PARTITION)));
        String rawId = row.text(SacctColumn.JOB_ID_RAW);
        boolean unexplained =
                line.has("hold") || (terms.begin() == 0 && terms.dependencies().isEmpty() && terms.arrayLimit() == 0);
        clusters.add(row.label(SacctColumn.CLUSTER));
        jobs.add(new LoggedRun(
                job,
                rawId.equals(id) ? id : rawId,
                state.intern(),
                eligible,
                row.time(SacctColumn.END),
                unexplained,
                List.copyOf(adjustments)));
    }

    /** The log has only the queue that a job ran in; the command line has all that it named. */
    private static List<String> queueNames(SacctRow row, SubmitLine line) {
        List<String> logged = SlurmValues.list(row.text(SacctColumn.PARTITION));
        List<String> named = SlurmValues.list(line.text("partition"));
        return (named.containsAll(logged) ? named : logged).stream().distinct().toList();
    }

    private JobTerms terms(String id, SacctRow row, SubmitLine line, List<String> queues, long begin, int throttle) {
        Matcher task = TASK.matcher(id);
        Matcher part = PART.matcher(id);
        Matcher limit = THROTTLE.matcher(line.text("array"));
        long nice = line.has("nice") && line.text("nice").isEmpty()
                ? 100
                : line.text("nice").matches("-?\\d{1,10}") ? Long.parseLong(line.text("nice")) : 0;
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
                task.matches() ? task.group(1) : "",
                !task.matches() ? 0 : limit.matches() ? Integer.parseInt(limit.group(1)) : throttle,
                part.matches() ? part.group(1) : "",
                line.has("no-requeue") ? Boolean.FALSE : line.has("requeue") ? Boolean.TRUE : null,
                line.isInteractive() && hasSite));
    }

    /** Eligible is the begin time, unless a dependency or a throttle made it later. */
    private static long begin(SubmitLine line, long submit, long eligible) {
        Matcher soon = SOON.matcher(line.text("begin"));
        if (soon.matches()) {
            return submit
                    + Long.parseLong(soon.group(1)) * Durations.parse("1" + requireNonNullElse(soon.group(2), "s"));
        }
        boolean alone = !line.has("dependency") && !line.text("array").contains("%");
        return !line.has("begin")
                ? 0
                : alone && eligible > 0
                        ? eligible
                        : Timestamps.parse(line.text("begin")).orElse(Math.max(0, eligible));
    }

    private static long estimate(SacctRow row, Partition queue, long runTime, List<String> adjustments) {
        long estimate = row.has(SacctColumn.TIMELIMIT)
                ? row.duration(SacctColumn.TIMELIMIT)
                : 60 * row.positive(SacctColumn.TIMELIMIT_RAW);
        if (estimate > 0) {
            return estimate;
        }
        long usual = queue.defaultTime() >= runTime && queue.defaultTime() > 0
                ? queue.defaultTime()
                : queue.most().getOrDefault(Limits.TIME, 0L);
        boolean isBounded = usual > 0 && usual < Durations.END_OF_TIME;
        adjustments.add(isBounded ? "the queue's time limit used as the estimate" : "run time used as the estimate");
        return isBounded ? usual : Math.max(1, runTime);
    }

    /** Slurm's own count is right across a change of the clocks, so it is preferred to the difference. */
    private static long runTime(SacctRow row) {
        if (row.has(SacctColumn.ELAPSED_RAW)) {
            return row.positive(SacctColumn.ELAPSED_RAW);
        }
        return row.has(SacctColumn.ELAPSED)
                ? row.duration(SacctColumn.ELAPSED)
                : row.time(SacctColumn.END)
                        - row.time(SacctColumn.START)
                        - Math.max(0, row.duration(SacctColumn.SUSPENDED));
    }

    Trace finish(SacctHeader header) {
        header.unread().forEach(trace::unused);
        if (clusters.size() > 1) {
            trace.note("the log has jobs of " + clusters.size()
                    + " clusters, which all run on the one machine; export with -M");
        }
        return trace.build(0, jobs.finish());
    }
}
