package dev.allot.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** A figure on which runs are compared, in the terminal and on the page alike. */
record Column(String title, ToDoubleFunction<Run> value, DoubleFunction<String> format) {

    /** Returns the figures of a schedule. */
    static List<Column> outcomes(Workload workload, List<Run> runs) {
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
                columns, runs, counting("searches abandoned", run -> run.cost().gaveUp()));
        addUnlessZero(
                columns, runs, counting("undecided jobs", run -> run.cost().undecidedJobs()));
        return columns;
    }

    /** Returns the figures of a schedule, then what it cost to match. */
    static List<Column> outcomesAndCosts(Workload workload, List<Run> runs) {
        List<Column> columns = outcomes(workload, runs);
        columns.add(new Column("match p50 µs", run -> run.cost().medianMicros(), Formats::decimal));
        columns.add(new Column("match p99 µs", run -> run.cost().p99Micros(), Formats::decimal));
        columns.add(counting("vertices visited", run -> run.cost().verticesVisited()));
        return columns;
    }

    String cell(Run run) {
        return format.apply(value.applyAsDouble(run));
    }

    double largest(List<Run> runs) {
        return runs.stream().mapToDouble(value).max().orElse(0);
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
