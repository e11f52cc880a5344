package dev.allot.report;

import static dev.allot.report.Unit.COUNT;
import static dev.allot.report.Unit.NUMBER;
import static dev.allot.report.Unit.SECONDS;
import static dev.allot.report.Unit.SHARE;
import static java.util.Objects.requireNonNullElse;

import dev.allot.emit.write.Nouns;
import dev.allot.report.Column.Topic;
import dev.allot.sim.Breakdown;
import dev.allot.sim.MatchCost;
import dev.allot.sim.Metrics;
import dev.allot.sim.RecordedWaits;
import dev.allot.sim.Waits;
import dev.allot.sim.metrics.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The figures of a study. Scripts read the plain table by position, so a new one goes at the end. */
final class Columns {
    private final List<Run> runs;
    private final List<Column> all = new ArrayList<>();
    private final List<Column> telling = new ArrayList<>();

    Columns(Study study) {
        runs = study.rows().stream().flatMap(row -> row.repeats().stream()).toList();
        waits();
        outcomes();
        costs();
        placements();
        unlessZero("undecided_jobs", "undecided jobs", Topic.JOBS, COUNT, ofCost(MatchCost::undecidedJobs));
        requested();
        recorded();
        unlessZero("cancelled", "cancelled", Topic.JOBS, COUNT, of(Metrics::cancelled));
        if (hasRecordedWaits()) {
            add("wait_correlation", "correlation", Topic.RECORDED, NUMBER, of(Columns::correlation));
        }
    }

    /** Returns those that are the same from one run of a command to the next, for programs. */
    List<Column> repeatable() {
        return all.stream().filter(column -> !column.isTimed()).toList();
    }

    /** Leaves out those that would say nothing, such as rejections where there are none. */
    List<Column> telling() {
        return telling;
    }

    /** Returns the same, with like figures together, and what was requested beside what was held. */
    List<Column> byTopic() {
        return telling.stream()
                .sorted(Comparator.comparing(Column::topic)
                        .thenComparing(column -> column.topic() == Topic.USE
                                ? column.key().substring(column.key().indexOf('_'))
                                : ""))
                .toList();
    }

    Optional<Column> withKey(String key) {
        return all.stream().filter(column -> column.key().equals(key)).findFirst();
    }

    private void waits() {
        add("mean_wait", "mean wait", Topic.WAITS, SECONDS, ofWaits(Waits::mean));
        add("median_wait", "median wait", Topic.WAITS, SECONDS, ofWaits(Waits::median));
        add("p95_wait", "p95 wait", Topic.WAITS, SECONDS, ofWaits(Waits::p95));
        add("max_wait", "max wait", Topic.WAITS, SECONDS, ofWaits(Waits::max));
        add("bounded_slowdown", "bounded slowdown", Topic.WAITS, NUMBER, of(Metrics::boundedSlowdown));
    }

    private void outcomes() {
        add("makespan", "makespan", Topic.JOBS, SECONDS, of(Metrics::makespan));
        for (String type : keysOf(Metrics::utilisation)) {
            add("utilisation_" + type, type + " held", Topic.USE, SHARE, share(Metrics::utilisation, type));
        }
        add("nodes_per_job", "nodes /job", Topic.PLACEMENT, NUMBER, of(Metrics::nodesPerJob));
        unlessZero("racks_per_job", "racks /job", Topic.PLACEMENT, NUMBER, of(Metrics::racksPerJob));
        add("backfilled", "backfilled", Topic.JOBS, SHARE, of(Metrics::backfilled));
        unlessZero("rejected", "rejected", Topic.JOBS, COUNT, of(Metrics::rejected));
        unlessZero("preemptions", "preempted runs", Topic.JOBS, COUNT, of(Metrics::preemptions));
        unlessZero("lost_hours", "hours lost", Topic.JOBS, NUMBER, of(Metrics::lostHours));
        unlessZero("gave_up", "searches abandoned", Topic.JOBS, COUNT, ofCost(MatchCost::gaveUp));
    }

    private void costs() {
        add("median_micros", "match p50 µs", Topic.COST, NUMBER, ofCost(MatchCost::medianMicros));
        add("p99_micros", "match p99 µs", Topic.COST, NUMBER, ofCost(MatchCost::p99Micros));
        add("vertices_visited", "vertices visited", Topic.COST, COUNT, ofCost(MatchCost::verticesVisited));
    }

    private void placements() {
        for (String level : keysOf(Metrics::spans)) {
            String plural = Nouns.plural(level);
            if (!level.equals("rack")) {
                add("span_" + level, plural + " /job", Topic.PLACEMENT, NUMBER, ofSpan(level, Span::mean));
            }
            add("least_span_" + level, "least " + plural, Topic.PLACEMENT, NUMBER, ofSpan(level, Span::least));
        }
        for (String type : keysOf(Metrics::fragmentation)) {
            add("fragmentation_" + type, type + " frag.", Topic.PLACEMENT, SHARE, share(Metrics::fragmentation, type));
        }
        unlessZero("stranded_gpus", "stranded GPUs", Topic.PLACEMENT, SHARE, placed(Metrics::strandedGpus));
        unlessZero("gpu_job_wait", "GPU job wait", Topic.WAITS, SECONDS, placed(Columns::gpuJobWait));
        unlessZero("lengthened", "jobs lengthened", Topic.PLACEMENT, COUNT, placed(Metrics::lengthened));
    }

    private void requested() {
        for (String type : keysOf(Metrics::requested)) {
            ToDoubleFunction<Run> requested = share(Metrics::requested, type);
            add(
                    new Column("requested_" + type, type + " requested", Topic.USE, SHARE, requested),
                    run -> requested.applyAsDouble(run)
                            < run.metrics().utilisation().getOrDefault(type, 0.0));
        }
    }

    private boolean hasRecordedWaits() {
        return runs.stream().anyMatch(run -> run.metrics().recorded().jobs() > 0);
    }

    private void recorded() {
        if (hasRecordedWaits()) {
            add("recorded_mean_wait", "recorded mean wait", Topic.RECORDED, SECONDS, ofRecorded(RecordedWaits::mean));
            add("wait_bias", "wait bias", Topic.RECORDED, SECONDS, ofRecorded(RecordedWaits::bias));
            add(
                    "wait_mean_absolute_error",
                    "mean absolute error",
                    Topic.RECORDED,
                    SECONDS,
                    ofRecorded(RecordedWaits::meanAbsoluteError));
        }
    }

    private static ToDoubleFunction<Run> of(ToDoubleFunction<Metrics> value) {
        return run -> value.applyAsDouble(run.metrics());
    }

    private static ToDoubleFunction<Run> ofWaits(ToDoubleFunction<Waits> value) {
        return run -> value.applyAsDouble(run.metrics().waits());
    }

    private static ToDoubleFunction<Run> ofCost(ToDoubleFunction<MatchCost> value) {
        return run -> value.applyAsDouble(run.cost());
    }

    private static ToDoubleFunction<Run> ofSpan(String level, ToDoubleFunction<Span> value) {
        Span unknown = new Span(Double.NaN, Double.NaN);
        return run -> value.applyAsDouble(run.metrics().spans().getOrDefault(level, unknown));
    }

    private static ToDoubleFunction<Run> ofRecorded(ToDoubleFunction<RecordedWaits> value) {
        return of(metrics -> metrics.recorded().jobs() > 0 ? value.applyAsDouble(metrics.recorded()) : Double.NaN);
    }

    private static ToDoubleFunction<Run> share(Function<Metrics, Map<String, Double>> shares, String type) {
        return run -> shares.apply(run.metrics()).getOrDefault(type, Double.NaN);
    }

    private static double correlation(Metrics metrics) {
        return requireNonNullElse(metrics.recorded().correlation(), Double.NaN);
    }

    /** Where no GPU job ran, a wait of 0 would pass for good news. */
    private static double gpuJobWait(Metrics metrics) {
        boolean someRan = metrics.by().getOrDefault(Breakdown.GPU, List.of()).stream()
                .anyMatch(group -> group.name().equals(Breakdown.WITH_GPUS));
        return someRan || metrics.gpuJobWait() > 0 ? metrics.gpuJobWait() : Double.NaN;
    }

    private static ToDoubleFunction<Run> placed(ToDoubleFunction<Metrics> value) {
        return run -> run.hasPlacementFigures() ? value.applyAsDouble(run.metrics()) : Double.NaN;
    }

    private List<String> keysOf(Function<Metrics, Map<String, ?>> figures) {
        return runs.stream()
                .flatMap(run -> figures.apply(run.metrics()).keySet().stream())
                .distinct()
                .toList();
    }

    private void add(String key, String title, Topic topic, Unit unit, ToDoubleFunction<Run> value) {
        add(new Column(key, title, topic, unit, value), run -> true);
    }

    private void unlessZero(String key, String title, Topic topic, Unit unit, ToDoubleFunction<Run> value) {
        add(new Column(key, title, topic, unit, value), run -> value.applyAsDouble(run) > 0);
    }

    private void add(Column column, Predicate<Run> tells) {
        all.add(column);
        if (runs.stream().anyMatch(tells)) {
            telling.add(column);
        }
    }
}
