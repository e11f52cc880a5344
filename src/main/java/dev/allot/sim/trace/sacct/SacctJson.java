package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNullElse;

import dev.allot.io.JsonFaults;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceBuilder;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The output of {@code sacct --json} or {@code squeue --json}, read a job at a time as the rows that {@code sacct -P} would have printed. */
public final class SacctJson {
    private static final Map<SacctColumn, Function<JsonNode, String>> COLUMNS = columns();

    /** Older releases put a number just below 2^32 where there is none. */
    private static final long NO_VALUE = 0xFFFFFFFDL;

    private SacctJson() {}

    /** Returns nothing if the document is neither. */
    public static Optional<Trace> read(InputStream in, String name, TraceBuilder trace) {
        SacctHeader header = new SacctHeader(
                COLUMNS.keySet().stream().map(column -> column.title).toList(), null);
        SacctLog log = new SacctLog(trace);
        boolean anyCommand = false;
        boolean anyOfSacct = false;
        boolean hasJobs = false;
        try (JsonParser parser = new JsonMapper()
                .rebuild()
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build()
                .createParser(in)) {
            // Joined exports are several documents.
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean isJobs = token == JsonToken.START_ARRAY && "jobs".equals(parser.currentName());
                hasJobs |= isJobs;
                while (isJobs && parser.nextToken() != JsonToken.END_ARRAY) {
                    Location location =
                            new Location(name, parser.currentLocation().getLineNr(), 0);
                    JsonNode job = parser.readValueAsTree();
                    if (job == null || !job.has("job_id") || !(job.has("time") || job.has("job_state"))) {
                        return Optional.empty();
                    }
                    anyCommand |= job.has("submit_line");
                    anyOfSacct |= job.has("time");
                    add(job, header, log, location);
                }
                if (token.isStructStart()
                        && !isJobs
                        && parser.streamReadContext().getNestingDepth() > 1) {
                    readOther(
                            parser,
                            log,
                            new Location(name, parser.currentLocation().getLineNr(), 0));
                }
            }
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
            throw new InputException(new Location(name, line, 0), JsonFaults.describe(e));
        }
        if (!anyOfSacct) {
            header = new SacctHeader(List.of(), null);
        } else if (!anyCommand) {
            log.noteMissing(List.of(SacctColumn.SUBMIT_LINE));
        }
        return hasJobs ? Optional.of(log.finish(header)) : Optional.empty();
    }

    /** Reads a list or an object beside the jobs. */
    private static void readOther(JsonParser parser, SacctLog log, Location location) {
        String key = requireNonNullElse(parser.currentName(), "");
        if (key.equals("last_update") || key.equals("last_backfill")) {
            log.saw(number(parser.readValueAsTree()));
        } else if (key.equals("errors")) {
            JsonNode first = parser.<JsonNode>readValueAsTree().path(0);
            if (!first.isMissingNode()) {
                String cause = text(first.path(text(first.path("description")).isEmpty() ? "error" : "description"));
                throw new InputException(
                        location, "the export is not whole, since Slurm reported " + InputException.quote(cause));
            }
        } else {
            parser.skipChildren();
        }
    }

    private static void add(JsonNode job, SacctHeader header, SacctLog log, Location location) {
        try {
            if (!job.has("time")) {
                SqueueJob queued = new SqueueJob(job);
                log.saw(queued.lastSeen());
                log.add(queued.row(), queued.throttle());
                return;
            }
            SacctRow row = new SacctRow(
                    header,
                    COLUMNS.values().stream().map(column -> column.apply(job)).toList());
            log.add(row, (int)
                    Math.min(Integer.MAX_VALUE, Math.max(0, number(job.at("/array/limits/max/running/tasks")))));
        } catch (InputException e) {
            throw e.at(location);
        }
    }

    private static Map<SacctColumn, Function<JsonNode, String>> columns() {
        Map<SacctColumn, Function<JsonNode, String>> columns = new EnumMap<>(SacctColumn.class);
        Map.of(
                        SacctColumn.JOB_NAME,
                        "/name",
                        SacctColumn.USER,
                        "/user",
                        SacctColumn.ACCOUNT,
                        "/account",
                        SacctColumn.PARTITION,
                        "/partition",
                        SacctColumn.QOS,
                        "/qos",
                        SacctColumn.CLUSTER,
                        "/cluster",
                        SacctColumn.NODE_LIST,
                        "/nodes",
                        SacctColumn.CONSTRAINTS,
                        "/constraints",
                        SacctColumn.SUBMIT_LINE,
                        "/submit_line")
                .forEach((column, path) -> columns.put(column, job -> text(job.at(path))));
        Map.of(
                        SacctColumn.SUBMIT, "submission",
                        SacctColumn.ELIGIBLE, "eligible",
                        SacctColumn.START, "start",
                        SacctColumn.END, "end",
                        SacctColumn.TIMELIMIT_RAW, "limit")
                .forEach((column, key) -> columns.put(column, job -> {
                    long value = number(job.path("time").path(key));
                    return value > 0 ? Long.toString(value) : "";
                }));
        columns.put(SacctColumn.JOB_ID, SacctJson::id);
        columns.put(SacctColumn.JOB_ID_RAW, SacctJson::rawId);
        columns.put(SacctColumn.STATE, SacctJson::state);
        columns.put(SacctColumn.ELAPSED_RAW, job -> Long.toString(number(job.at("/time/elapsed"))));
        columns.put(SacctColumn.RESERVATION, SacctJson::reservation);
        columns.put(SacctColumn.REQ_TRES, job -> resources(job.at("/tres/requested")));
        columns.put(SacctColumn.ALLOC_TRES, job -> resources(job.at("/tres/allocated")));
        return columns;
    }

    private static String id(JsonNode job) {
        long array = number(job.at("/array/job_id"));
        long group = number(job.at("/het/job_id"));
        if (array > 0) {
            long task = number(job.at("/array/task_id"));
            return array + "_" + (task >= 0 ? Long.toString(task) : "[" + text(job.at("/array/task")) + "]");
        }
        return group > 0 ? group + "+" + number(job.at("/het/job_offset")) : rawId(job);
    }

    /** A tool that saved the file again may have written 12 as 12.0, which is no step. */
    private static String rawId(JsonNode job) {
        JsonNode id = job.path("job_id");
        return id.isNumber() ? Long.toString(number(id)) : text(id);
    }

    /** Slurm 22.05 writes 0 for every name. */
    private static String reservation(JsonNode job) {
        long id = number(job.at("/reservation/id"));
        JsonNode name = job.at("/reservation/name");
        return id <= 0 ? "" : name.isNumber() ? "#" + id : text(name);
    }

    /** Later releases give a list of a state and its flags. {@code sacct -P} prints some of those in its place. */
    private static String state(JsonNode job) {
        JsonNode state = job.at("/state/current");
        return state.valueStream()
                .map(SacctJson::text)
                .filter(flag -> flag.matches("REQUEUE.*|RESIZING|SPECIAL_EXIT|REVOKED"))
                .findFirst()
                .orElse(text(state.isArray() ? state.path(0) : state));
    }

    private static String resources(JsonNode list) {
        return list.valueStream()
                .filter(entry -> number(entry.path("count")) >= 0)
                .map(entry -> text(entry.path("type"))
                        + (text(entry.path("name")).isEmpty() ? "" : "/" + text(entry.path("name"))) + "="
                        + number(entry.path("count")))
                .collect(Collectors.joining(","));
    }

    static String text(JsonNode value) {
        return value.isValueNode() && !value.isNull() ? value.asString() : "";
    }

    /** Later releases wrap a number in an object that says whether it is set. Returns -1 if it is not. */
    static long number(JsonNode value) {
        boolean isSet =
                value.path("set").asBoolean(true) && !value.path("infinite").asBoolean(false);
        long number = isSet ? (value.isObject() ? value.path("number") : value).asLong(-1) : -1;
        return value.isNull() || (number >= NO_VALUE && number <= NO_VALUE + 2) ? -1 : number;
    }
}
