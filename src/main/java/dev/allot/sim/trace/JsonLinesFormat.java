package dev.allot.sim.trace;

import static dev.allot.notation.InputException.quote;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.io.Inputs;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.ConstraintReader;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.queue.terms.JobTerms;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** allot's own format: each line is a JSON object: a job, vertices going down or up, a cap, or the opening of a record. */
public final class JsonLinesFormat implements TraceFormat {
    /** The key of the line that opens what {@code allot flux} records. Its value is {@link #RECORD_VERSION}. */
    public static final String RECORD = "record";

    public static final int RECORD_VERSION = 1;
    private static final List<String> JOB_KEYS = Stream.concat(
                    Stream.of(
                            "id",
                            "name",
                            "user",
                            "submit",
                            "start",
                            "run",
                            StatedSizes.SERIAL,
                            "estimate",
                            "shape",
                            "jobspec",
                            "constraints"),
                    StatedTerms.KEYS.stream())
            .toList();

    private final StatedTerms stated;
    private final TraceBuilder trace;
    private final Lines lines;
    private final JobspecSources jobspecs;
    private final Set<String> ids = new HashSet<>();
    private long origin = Trace.UNDATED;

    public JsonLinesFormat(TraceBuilder trace, Lines lines, Path path) {
        stated = new StatedTerms(trace);
        this.trace = trace;
        this.lines = lines;
        this.jobspecs = new JobspecSources(path, trace);
    }

    @Override
    public void accept(String line) {
        Location location = lines.location();
        Document record;
        try {
            if (!lines.isUtf8()) {
                throw Inputs.notUtf8(location);
            }
            record = Document.parseJson(line, location.source(), location.line());
        } catch (InputException broken) {
            if (origin == Trace.UNDATED || !lines.isUnfinished()) {
                throw broken;
            }
            trace.skip("the record ends within its line");
            return;
        }
        if (record.get(RECORD) != null) {
            if (origin != Trace.UNDATED || !ids.isEmpty()) {
                throw record.error("a record must begin its file, since its times count from its own origin");
            }
            origin = originOf(record);
        } else if (record.get("down") != null || record.get("up") != null) {
            readStatusChange(record);
        } else if (record.get("cap") != null) {
            readCap(record.allowOnly(List.of("at", "cap", "to")));
        } else {
            readJob(record.allowOnly(JOB_KEYS));
        }
    }

    @Override
    public Trace finish() {
        stated.checkDependencies(ids);
        return trace.build(0, origin, new LogZone(ZoneOffset.UTC, LogZone.Source.INSTANTS));
    }

    /** Reads the line that opens a record, and returns its time 0 in seconds since 1970. */
    public static long originOf(Document opening) {
        Document version = opening.require(RECORD);
        if (version.asLong() != RECORD_VERSION) {
            throw version.mismatch(RECORD_VERSION + ", the version that this allot reads");
        }
        return seconds(opening.allowOnly(List.of(RECORD, "origin")).require("origin"));
    }

    private void readStatusChange(Document record) {
        boolean up = record.get("down") == null;
        String key = up ? "up" : "down";
        long time = seconds(record.allowOnly(List.of("at", key)).require("at"));
        Document paths = record.require(key);
        for (Document path : paths.is(Kind.LIST) ? paths.items() : List.of(paths)) {
            trace.add(new StatusChange(time, path.asString(), up, path.location()));
        }
    }

    private void readCap(Document record) {
        long time = seconds(record.require("at"));
        Document to = record.require("to");
        Cap cap = to.is(Kind.STRING) ? to.as(Cap::parse) : new Cap(to.asDecimal(), "");
        if (cap.amount().signum() < 0
                || cap.amount().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0
                || cap.amount().scale() > Long.SIZE) {
            throw to.mismatch("a cap such as 3000, \"3kW\" or \"60%\"");
        }
        Document paths = record.require("cap");
        for (Document path : paths.is(Kind.LIST) ? paths.items() : List.of(paths)) {
            trace.add(new StatusChange(time, path.asString(), true, path.location(), cap));
        }
    }

    private void readJob(Document record) {
        String given = text(record, "id");
        String id = given.isEmpty() ? Integer.toString(ids.size() + 1) : given;
        if (!ids.add(id)) {
            throw record.error("job id " + quote(id) + " is used twice");
        }
        long submit = seconds(record.require("submit"));
        Course course = stated.course(record, submit);
        boolean neverRuns = record.get("run") == null && course.cancelAt() != Course.NOT_CANCELLED;
        Document run = neverRuns ? null : record.require("run");
        Jobspec jobspec = jobspecs.of(record);
        StatedSizes moldable = StatedSizes.mayMatter(record, jobspec)
                ? new StatedSizes(trace, record, constrained(jobspec, record.get("constraints")))
                : null;
        long runTime = moldable != null ? moldable.runTime() : run == null ? 0 : seconds(run);
        List<Size> sizes = moldable == null ? List.of() : moldable.sizes();
        Request request =
                sizes.isEmpty() ? request(record, jobspec) : sizes.get(0).request();
        Document asked = record.get("estimate");
        JobTerms terms = stated.terms(record, jobspec);
        long estimate = asked != null ? seconds(asked) : unstatedEstimate(jobspec, terms, runTime);
        if (estimate == 0 && (asked != null || course.cancelAt() != Course.NOT_CANCELLED)) {
            throw record.require("estimate").mismatch("above 0");
        }
        Document start = record.get("start");
        trace.add(new TraceJob(
                id,
                text(record, "name"),
                trace.user(text(record, "user")),
                submit,
                runTime,
                estimate,
                request,
                terms,
                sizes.size() > 1 ? course.inSizes(sizes) : course,
                start == null ? TraceJob.UNRECORDED : seconds(start),
                trace.labels(terms.account(), String.join(",", terms.queues()))));
    }

    private long unstatedEstimate(Jobspec jobspec, JobTerms terms, long runTime) {
        if (jobspec.duration() > 0) {
            return jobspec.duration();
        }
        long usual = trace.context().site().defaultTime(terms.queues());
        if (usual == 0) {
            return runTime;
        }
        trace.adjust(QUEUES_LIMIT);
        return usual;
    }

    private Request request(Document record, Jobspec jobspec) {
        Document shape = record.get("shape");
        Document constraints = record.get("constraints");
        if (shape == null || (constraints != null && !constraints.is(Kind.STRING))) {
            return trace.request(constrained(jobspec, constraints), null);
        }
        String spelling = constraints == null ? shape.asString() : shape.asString() + "\n" + constraints.asString();
        Request known = trace.spelled(spelling);
        return known != null ? known : trace.spell(spelling, constrained(jobspec, constraints));
    }

    private static Jobspec constrained(Jobspec jobspec, @Nullable Document constraints) {
        if (constraints == null) {
            return jobspec;
        }
        return jobspec.requiring(
                constraints.is(Kind.STRING) ? constraints.as(Constraint::parse) : ConstraintReader.read(constraints));
    }

    static String text(Document record, String key) {
        Document value = record.get(key);
        return value == null || value.is(Kind.NULL) ? "" : value.asText();
    }

    static long seconds(Document value) {
        if (value.is(Kind.STRING)) {
            return value.as(Durations::parse);
        }
        BigDecimal seconds = value.asDecimal();
        try {
            return Durations.ofSeconds(seconds);
        } catch (InputException e) {
            throw value.mismatch("from 0 to " + Durations.END_OF_TIME + " seconds");
        }
    }
}
