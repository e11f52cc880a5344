package dev.allot.sim.trace;

import static dev.allot.notation.InputException.quote;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.ConstraintReader;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** allot's own format: each line is a JSON object, either a job or a vertex going down or up. */
final class JsonLinesFormat implements TraceFormat {
    private static final List<String> JOB_KEYS =
            List.of("id", "name", "user", "submit", "run", "estimate", "shape", "jobspec", "constraints");

    private final TraceBuilder trace;
    private final Lines lines;
    private final JobspecSources jobspecs;
    private final Set<String> ids = new HashSet<>();

    JsonLinesFormat(TraceBuilder trace, Lines lines, Path path) {
        this.trace = trace;
        this.lines = lines;
        this.jobspecs = new JobspecSources(path, trace);
    }

    @Override
    public void accept(String line) {
        Location location = lines.location();
        Document record = Document.parseJson(line, location.source(), location.line());
        if (record.get("down") != null || record.get("up") != null) {
            readStatusChange(record);
        } else {
            readJob(record.allowOnly(JOB_KEYS));
        }
    }

    @Override
    public Trace finish() {
        return trace.build(0);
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

    private void readJob(Document record) {
        String given = text(record, "id");
        String id = given.isEmpty() ? Integer.toString(ids.size() + 1) : given;
        if (!ids.add(id)) {
            throw record.error("job id " + quote(id) + " is used twice");
        }
        long submit = seconds(record.require("submit"));
        long runTime = seconds(record.require("run"));
        Jobspec jobspec = jobspecs.of(record);
        Request request = request(record, jobspec);
        Document asked = record.get("estimate");
        long estimate = asked != null ? seconds(asked) : jobspec.duration() > 0 ? jobspec.duration() : runTime;
        if (asked != null && estimate == 0) {
            throw asked.mismatch("above 0");
        }
        trace.add(id, text(record, "name"), text(record, "user"), submit, runTime, estimate, request);
    }

    private Request request(Document record, Jobspec jobspec) {
        Document shape = record.get("shape");
        Document constraints = record.get("constraints");
        if (shape == null || (constraints != null && !constraints.is(Kind.STRING))) {
            return trace.request(constrained(jobspec, constraints));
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

    private static String text(Document record, String key) {
        Document value = record.get(key);
        return value == null || value.is(Kind.NULL) ? "" : value.asText();
    }

    private static long seconds(Document value) {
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
