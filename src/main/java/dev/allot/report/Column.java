package dev.allot.report;

import dev.allot.emit.write.Nouns;
import dev.allot.sim.Metrics;
import dev.allot.sim.metrics.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A figure on which runs are compared, in the terminal and on the page alike. */
record Column(String title, ToDoubleFunction<Run> value, DoubleFunction<String> format) {

    /** Returns the figures of a schedule, perhaps what it cost to match, and the figures of its placements. */
    static List<Column> all(Workload workload, List<Run> runs, boolean withCosts) {
        List<Column> columns = outcomes(workload, runs);
        if (withCosts) {
            columns.add(new Column("match p50 µs", run -> run.cost().medianMicros(), Formats::decimal));
            columns.add(new Column("match p99 µs", run -> run.cost().p99Micros(), Formats::decimal));
            columns.add(counting("vertices visited", run -> run.cost().verticesVisited()));
        }
        for (Column column : placements(runs)) {
            columns.add(new Column(
                    column.title,
                    run -> run.hasPlacementFigures() ? column.value.applyAsDouble(run) : Double.NaN,
                    column.format));
        }
        addUnlessZero(
                columns, runs, counting("undecided jobs", run -> run.cost().undecidedJobs()));
        return columns;
    }

    private static List<Column> outcomes(Workload workload, List<Run> runs) {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("mean wait", run -> run.metrics().waits().mean(), Formats::duration),
                new Column("median wait", run -> run.metrics().waits().median(), Formats::duration),
                new Column("p95 wait", run -> run.metrics().waits().p95(), Formats::duration),
                new Column("max wait", run -> run.metrics().waits().max(), Formats::duration),
                new Column("bounded slowdown", run -> run.metrics().boundedSlowdown(), Formats::decimal),
                new Column("makespan", run -> run.metrics().makespan(), Formats::duration)));
        for (String type : workload.machine().keySet()) {
            columns.add(new Column(
                    type + " use", run -> run.metrics().utilisation().getOrDefault(type, 0.0), Formats::percent));
        }
        columns.add(new Column("nodes /job", run -> run.metrics().nodesPerJob(), Formats::decimal));
        addUnlessZero(
                columns, runs, new Column("racks /job", run -> run.metrics().racksPerJob(), Formats::decimal));
        columns.add(new Column("backfilled", run -> run.metrics().backfilled(), Formats::percent));
        addUnlessZero(columns, runs, counting("rejected", run -> run.metrics().rejected()));
        addUnlessZero(
                columns, runs, counting("preempted runs", run -> run.metrics().preemptions()));
        addUnlessZero(
                columns, runs, new Column("hours lost", run -> run.metrics().lostHours(), Formats::decimal));
        addUnlessZero(
                columns, runs, counting("searches abandoned", run -> run.cost().gaveUp()));
        return columns;
    }

    private static List<Column> placements(List<Run> runs) {
        List<Column> columns = new ArrayList<>();
        for (String level : keysOf(runs, Metrics::spans)) {
            Function<Run, Span> span = run -> run.metrics().spans().getOrDefault(level, new Span(0, 0));
            String plural = Nouns.plural(level);
            if (!level.equals("rack")) {
                columns.add(new Column(plural + " /job", run -> span.apply(run).mean(), Formats::decimal));
            }
            columns.add(new Column("least " + plural, run -> span.apply(run).least(), Formats::decimal));
        }
        for (String type : keysOf(runs, Metrics::fragmentation)) {
            columns.add(new Column(
                    type + " frag.", run -> run.metrics().fragmentation().getOrDefault(type, 0.0), Formats::percent));
        }
        addUnlessZero(
                columns, runs, new Column("stranded GPUs", run -> run.metrics().strandedGpus(), Formats::percent));
        addUnlessZero(
                columns, runs, new Column("GPU job wait", run -> run.metrics().gpuJobWait(), Formats::duration));
        addUnlessZero(
                columns, runs, counting("jobs lengthened", run -> run.metrics().lengthened()));
        return columns;
    }

    private static List<String> keysOf(List<Run> runs, Function<Metrics, Map<String, ?>> figures) {
        return runs.stream()
                .flatMap(run -> figures.apply(run.metrics()).keySet().stream())
                .distinct()
                .toList();
    }

    String cell(Run run) {
        double figure = value.applyAsDouble(run);
        return Double.isNaN(figure) ? "-" : format.apply(figure);
    }

    double largest(List<Run> runs) {
        return runs.stream()
                .mapToDouble(value)
                .filter(figure -> !Double.isNaN(figure))
                .max()
                .orElse(0);
    }

    private static Column counting(String title, ToDoubleFunction<Run> value) {
        return new Column(title, value, count -> Formats.count(Math.round(count)));
    }

    private static void addUnlessZero(List<Column> columns, List<Run> runs, Column column) {
        if (column.largest(runs) > 0) {
            columns.add(column);
        }
    }
}
