package dev.allot.report;

import static dev.allot.report.Unit.COUNT;
import static dev.allot.report.Unit.NUMBER;
import static dev.allot.report.Unit.SECONDS;
import static dev.allot.report.Unit.SHARE;
import static java.util.Objects.requireNonNullElse;

import dev.allot.emit.write.Nouns;
import dev.allot.report.Column.Topic;
import dev.allot.sim.Breakdown;
import dev.allot.sim.Metrics;
import dev.allot.sim.RecordedWaits;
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
        unlessZero(new Column(
                "undecided_jobs",
                "undecided jobs",
                Topic.JOBS,
                COUNT,
                run -> run.cost().undecidedJobs()));
        requested();
        recorded();
        unlessZero(new Column(
                "cancelled",
                "cancelled",
                Topic.JOBS,
                COUNT,
                run -> run.metrics().cancelled()));
        if (hasRecordedWaits()) {
            add(new Column(
                    "wait_correlation",
                    "correlation",
                    Topic.RECORDED,
                    NUMBER,
                    run -> requireNonNullElse(run.metrics().recorded().correlation(), Double.NaN)));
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
        add(new Column(
                "mean_wait",
                "mean wait",
                Topic.WAITS,
                SECONDS,
                run -> run.metrics().waits().mean()));
        add(new Column(
                "median_wait",
                "median wait",
                Topic.WAITS,
                SECONDS,
                run -> run.metrics().waits().median()));
        add(new Column(
                "p95_wait",
                "p95 wait",
                Topic.WAITS,
                SECONDS,
                run -> run.metrics().waits().p95()));
        add(new Column(
                "max_wait",
                "max wait",
                Topic.WAITS,
                SECONDS,
                run -> run.metrics().waits().max()));
        add(new Column(
                "bounded_slowdown",
                "bounded slowdown",
                Topic.WAITS,
                NUMBER,
                run -> run.metrics().boundedSlowdown()));
    }

    private void outcomes() {
        add(new Column(
                "makespan",
                "makespan",
                Topic.JOBS,
                SECONDS,
                run -> run.metrics().makespan()));
        for (String type : keysOf(Metrics::utilisation)) {
            add(share("utilisation_" + type, type + " held", Topic.USE, Metrics::utilisation, type));
        }
        add(new Column(
                "nodes_per_job",
                "nodes /job",
                Topic.PLACEMENT,
                NUMBER,
                run -> run.metrics().nodesPerJob()));
        unlessZero(new Column(
                "racks_per_job",
                "racks /job",
                Topic.PLACEMENT,
                NUMBER,
                run -> run.metrics().racksPerJob()));
        add(new Column(
                "backfilled",
                "backfilled",
                Topic.JOBS,
                SHARE,
                run -> run.metrics().backfilled()));
        unlessZero(new Column(
                "rejected", "rejected", Topic.JOBS, COUNT, run -> run.metrics().rejected()));
        unlessZero(new Column(
                "preemptions",
                "preempted runs",
                Topic.JOBS,
                COUNT,
                run -> run.metrics().preemptions()));
        unlessZero(new Column(
                "lost_hours",
                "hours lost",
                Topic.JOBS,
                NUMBER,
                run -> run.metrics().lostHours()));
        unlessZero(new Column(
                "gave_up",
                "searches abandoned",
                Topic.JOBS,
                COUNT,
                run -> run.cost().gaveUp()));
    }

    private void costs() {
        add(new Column(
                "median_micros",
                "match p50 µs",
                Topic.COST,
                NUMBER,
                run -> run.cost().medianMicros()));
        add(new Column(
                "p99_micros",
                "match p99 µs",
                Topic.COST,
                NUMBER,
                run -> run.cost().p99Micros()));
        add(new Column(
                "vertices_visited",
                "vertices visited",
                Topic.COST,
                COUNT,
                run -> run.cost().verticesVisited()));
    }

    private void placements() {
        for (String level : keysOf(Metrics::spans)) {
            Function<Metrics, Span> span =
                    metrics -> metrics.spans().getOrDefault(level, new Span(Double.NaN, Double.NaN));
            String plural = Nouns.plural(level);
            if (!level.equals("rack")) {
                add(new Column(
                        "span_" + level,
                        plural + " /job",
                        Topic.PLACEMENT,
                        NUMBER,
                        run -> span.apply(run.metrics()).mean()));
            }
            add(new Column(
                    "least_span_" + level,
                    "least " + plural,
                    Topic.PLACEMENT,
                    NUMBER,
                    run -> span.apply(run.metrics()).least()));
        }
        for (String type : keysOf(Metrics::fragmentation)) {
            add(share("fragmentation_" + type, type + " frag.", Topic.PLACEMENT, Metrics::fragmentation, type));
        }
        unlessZero(new Column("stranded_gpus", "stranded GPUs", Topic.PLACEMENT, SHARE, placed(Metrics::strandedGpus)));
        unlessZero(new Column("gpu_job_wait", "GPU job wait", Topic.WAITS, SECONDS, placed(Columns::gpuJobWait)));
        unlessZero(new Column("lengthened", "jobs lengthened", Topic.PLACEMENT, COUNT, placed(Metrics::lengthened)));
    }

    private void requested() {
        for (String type : keysOf(Metrics::requested)) {
            Column column = share("requested_" + type, type + " requested", Topic.USE, Metrics::requested, type);
            add(
                    column,
                    run -> column.value().applyAsDouble(run)
                            < run.metrics().utilisation().getOrDefault(type, 0.0));
        }
    }

    private boolean hasRecordedWaits() {
        return runs.stream().anyMatch(run -> run.metrics().recorded().jobs() > 0);
    }

    private void recorded() {
        if (hasRecordedWaits()) {
            add(recorded("recorded_mean_wait", "recorded mean wait", RecordedWaits::mean));
            add(recorded("wait_bias", "wait bias", RecordedWaits::bias));
            add(recorded("wait_mean_absolute_error", "mean absolute error", RecordedWaits::meanAbsoluteError));
        }
    }

    private static Column recorded(String key, String title, ToDoubleFunction<RecordedWaits> value) {
        return new Column(
                key,
                title,
                Topic.RECORDED,
                SECONDS,
                run -> run.metrics().recorded().jobs() > 0
                        ? value.applyAsDouble(run.metrics().recorded())
                        : Double.NaN);
    }

    private static Column share(
            String key, String title, Topic topic, Function<Metrics, Map<String, Double>> shares, String type) {
        return new Column(
                key, title, topic, SHARE, run -> shares.apply(run.metrics()).getOrDefault(type, Double.NaN));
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

    private void add(Column column) {
        add(column, run -> true);
    }

    private void unlessZero(Column column) {
        add(column, run -> column.value().applyAsDouble(run) > 0);
    }

    private void add(Column column, Predicate<Run> tells) {
        all.add(column);
        if (runs.stream().anyMatch(tells)) {
            telling.add(column);
        }
    }
}
