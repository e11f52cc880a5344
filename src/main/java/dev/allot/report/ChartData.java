package dev.allot.report;

import static java.util.stream.Collectors.partitioningBy;

import dev.allot.notation.Hostlist;
import dev.allot.sim.JobRecord;
import dev.allot.sim.Machine;
import dev.allot.sim.Schedule;
import dev.allot.sim.forecast.Forecast;
import dev.allot.sim.metrics.NodeUse;
import dev.allot.sim.trace.StatusChange;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceJob;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Every job of a run, packed for the page: JSON with one array per field, gzipped and in Base64. Like values side by
 * side compress well, and Base64 cannot be mistaken for markup, whatever names the trace holds.
 */
public final class ChartData {
    private static final Set<String> SHOWN_AS_SHARES = Set.of("node", "core", "gpu", "memory");

    private final List<JobRecord> jobs;
    private final Function<JobRecord, String> reason;
    private final JsonGenerator json;

    private ChartData(List<JobRecord> jobs, Function<JobRecord, String> reason, JsonGenerator json) {
        this.reason = reason;
        this.jobs = jobs;
        this.json = json;
    }

    /** The simulation must have recorded details. */
    public static String encode(Machine machine, Trace trace, Schedule schedule) {
        Set<JobRecord> measured = Collections.newSetFromMap(new IdentityHashMap<>());
        measured.addAll(schedule.measuredJobs());
        long stop = stopOf(schedule, measured);
        Predicate<JobRecord> stillWaits =
                job -> job.waitedUntil() == stop && !job.cancelled() && !isAwaited(job, schedule, measured);
        return encode(machine, schedule.jobs(), schedule.earlierRuns(), JobRecord::reason, stillWaits, runs -> {
            if (stop != Long.MAX_VALUE) {
                runs.json.writeNumberProperty("stop", stop);
            }
            runs.numbers(
                    "measured",
                    record -> measured.contains(record) && !record.job().wasRunning() ? 1 : 0);
            if (runs.jobs.stream().anyMatch(record -> recordedWait(record) >= 0)) {
                runs.numbers("recorded", ChartData::recordedWait);
            }
            runs.numbers("backfilled", record -> record.backfilled() ? 1 : 0);
            runs.writeTypes(machine, trace.statusChanges(), schedule.fullNodes());
        });
    }

    /** Packs the jobs of a forecast, which all stand at the present, with their starts by id. */
    static String encode(Machine machine, List<JobRecord> plan, Map<String, Forecast.Start> starts) {
        Function<JobRecord, Optional<Forecast.Start>> start =
                record -> Optional.ofNullable(starts.get(record.job().id()));
        Function<JobRecord, String> reason =
                record -> start.apply(record).map(Forecast.Start::waitsFor).orElse(record.reason());
        return encode(machine, plan, List.of(), reason, job -> true, runs -> {
            runs.numbers(
                    "kind",
                    record -> record.job().wasRunning()
                            ? 0
                            : record.job().course().past() != null ? 1 : 2);
            BiConsumer<String, ToLongFunction<Forecast.Likely>> write = (field, time) -> runs.numbers(field, record -> {
                Forecast.Likely range =
                        start.apply(record).map(Forecast.Start::likely).orElse(null);
                return range == null ? -1 : record.job().submit() + time.applyAsLong(range);
            });
            write.accept("low", Forecast.Likely::low);
            write.accept("likely", Forecast.Likely::median);
            write.accept("high", Forecast.Likely::high);
        });
    }

    private static String encode(
            Machine machine,
            List<JobRecord> jobs,
            List<JobRecord> earlierRuns,
            Function<JobRecord, String> reason,
            Predicate<JobRecord> stillWaits,
            Consumer<ChartData> moreOfRuns) {
        Map<Boolean, List<JobRecord>> ran = jobs.stream().collect(partitioningBy(JobRecord::ran));
        return packed(json -> {
            List<JobRecord> runs = new ArrayList<>(ran.getOrDefault(true, List.of()));
            json.writeNumberProperty("firstRequeued", runs.size());
            runs.addAll(earlierRuns);
            ChartData started = new ChartData(runs, reason, json);
            started.writeStarted(machine);
            moreOfRuns.accept(started);
            new ChartData(ran.getOrDefault(false, List.of()), reason, json).writeUnstarted(stillWaits);
        });
    }

    /** Returns a JSON object with the properties that are written to it, gzipped and in Base64. */
    static String packed(Consumer<JsonGenerator> properties) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (JsonGenerator json =
                new JsonFactory().createGenerator(ObjectWriteContext.empty(), new GZIPOutputStream(packed, 1 << 16))) {
            properties.accept(json.writeStartObject());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    /** Returns when a replay with an end stopped: once that time and the last job that it awaited were over. */
    private static long stopOf(Schedule schedule, Set<JobRecord> measured) {
        return schedule.jobs().stream()
                .mapToLong(job -> job.ran() && isAwaited(job, schedule, measured)
                        ? job.end()
                        : Math.max(job.job().submit(), job.waitedUntil()))
                .reduce(schedule.scope().simulated().to(), Math::max);
    }

    private static boolean isAwaited(JobRecord job, Schedule schedule, Set<JobRecord> measured) {
        return measured.contains(job)
                || job.job().submit() < schedule.scope().simulated().to();
    }

    private void writeStarted(Machine machine) {
        numbers("submit", record -> record.job().submit());
        numbers("wait", record -> record.start() - record.job().submit());
        if (writeAges()) {
            numbers("waited", JobRecord::waited);
        }
        numbers("run", JobRecord::runTime);
        strings("id", jobs.stream().map(record -> record.job().id()).toList());
        repeatedStrings("name", record -> record.job().name());
        repeatedStrings("user", record -> record.job().user());
        repeatedStrings("request", record -> record.job().request().label());
        repeatedStrings("waitedFor", reason);
        rows(machine.hosts());
    }

    /** A pool that jobs hold gets a chart of its own, for which it has a unit and limits. */
    private void writeTypes(Machine machine, List<StatusChange> changes, List<NodeUse.Stay> fullNodes) {
        json.writeArrayPropertyStart("types");
        for (int i = 0; i < machine.meteredTypes().size(); i++) {
            int type = i;
            String name = machine.meteredTypes().get(type);
            json.writeStartObject().writeStringProperty("name", name).writeNumberProperty("total", machine.total(name));
            if (machine.hasPoolsOf(name)
                    && !SHOWN_AS_SHARES.contains(name)
                    && jobs.stream().anyMatch(record -> record.placement().amount(type) > 0)) {
                NavigableMap<Long, Long> limits = PoolLimits.of(machine, name, changes);
                json.writeStringProperty("unit", machine.unit(name)).writeObjectPropertyStart("limits");
                numbers("times", List.copyOf(limits.keySet()), time -> time);
                numbers("lengths", List.copyOf(limits.values()), limit -> limit);
                json.writeEndObject();
            }
            if (name.equals("node")) {
                // Several jobs can fill a node together, so this series has intervals of its own.
                numbers("from", fullNodes, NodeUse.Stay::from);
                numbers("to", fullNodes, NodeUse.Stay::to);
                numbers("held", fullNodes, NodeUse.Stay::nodes);
            } else {
                numbers("held", record -> record.placement().amount(type));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    /** Writes how long before a warm start each job was submitted, and returns whether any was. */
    private boolean writeAges() {
        boolean isWarm = jobs.stream().anyMatch(record -> record.job().course().past() != null);
        if (isWarm) {
            numbers("age", record -> record.job().submit() - record.job().submitted());
        }
        return isWarm;
    }

    /** Returns -1 if there is none to compare with. */
    private static long recordedWait(JobRecord record) {
        TraceJob job = record.job();
        return job.recordedStart() == TraceJob.UNRECORDED || job.course().unfinished()
                ? -1
                : Math.max(0, job.recordedStart() - job.submitted());
    }

    private void writeUnstarted(Predicate<JobRecord> stillWaits) {
        json.writeObjectPropertyStart("unstarted");
        strings("id", jobs.stream().map(record -> record.job().id()).toList());
        numbers("submit", record -> record.job().submit());
        numbers("left", record -> Math.max(record.job().submit(), record.waitedUntil()));
        writeAges();
        numbers("waiting", record -> stillWaits.test(record) ? 1 : 0);
        repeatedStrings("reason", reason);
        json.writeEndObject();
    }

    /** Writes for each job the first row and the length of each of its runs of chart rows, and then -1. */
    private void rows(List<String> hosts) {
        strings("hosts", hosts);
        Map<String, Integer> rowsByHost = new HashMap<>();
        for (int row = 0; row < hosts.size(); row++) {
            rowsByHost.putIfAbsent(hosts.get(row), row);
        }
        json.writeArrayPropertyStart("rows");
        for (JobRecord record : jobs) {
            BitSet rows = rowsOf(record.placement().hosts(), rowsByHost);
            for (int first = rows.nextSetBit(0); first >= 0; ) {
                int end = rows.nextClearBit(first);
                json.writeNumber(first).writeNumber(end - first);
                first = rows.nextSetBit(end);
            }
            json.writeNumber(-1);
        }
        json.writeEndArray();
    }

    private static BitSet rowsOf(Hostlist hosts, Map<String, Integer> rowsByHost) {
        BitSet rows = new BitSet();
        for (String host : hosts) {
            Integer row = rowsByHost.get(host);
            if (row != null) {
                rows.set(row);
            }
        }
        return rows;
    }

    private void numbers(String field, ToLongFunction<JobRecord> value) {
        numbers(field, jobs, value);
    }

    private <T> void numbers(String field, List<T> items, ToLongFunction<T> value) {
        json.writeArrayPropertyStart(field);
        items.forEach(item -> json.writeNumber(value.applyAsLong(item)));
        json.writeEndArray();
    }

    private void strings(String field, Iterable<String> values) {
        json.writeArrayPropertyStart(field);
        values.forEach(json::writeString);
        json.writeEndArray();
    }

    /** Writes the distinct values once, and for each job an index into them. */
    private void repeatedStrings(String field, Function<JobRecord, String> value) {
        Map<String, Integer> indexes = new LinkedHashMap<>();
        json.writeObjectPropertyStart(field);
        numbers("index", record -> indexes.computeIfAbsent(value.apply(record), fresh -> indexes.size()));
        strings("values", indexes.keySet());
        json.writeEndObject();
    }
}
