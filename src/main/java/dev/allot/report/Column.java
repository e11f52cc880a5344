package dev.allot.report;

import java.util.function.ToDoubleFunction;

/**
 * A figure on which rows are compared, in every kind of report.
 *
 * @param key its name in JSON and CSV
 * @param value NaN for a run that lacks it
 */
record Column(String key, String title, Topic topic, Unit unit, ToDoubleFunction<Run> value) {
    /** What a figure is about, in the order in which people ask. */
    enum Topic {
        WAITS,
        USE,
        RECORDED,
        JOBS,
        PLACEMENT,
        COST
    }

    /** Returns whether it is read off a clock, and so differs between two runs of the same command. */
    boolean isTimed() {
        return key.endsWith("_micros");
    }

    /** A bias can change its sign, so a percentage of it would say nothing; the recorded waits never change. */
    boolean showsChange() {
        return topic != Topic.RECORDED;
    }

    Figure figure(Row row) {
        return Figure.of(samples(row));
    }

    Change change(Row baseline, Row row) {
        return Change.between(samples(baseline), samples(row));
    }

    String cell(Row row) {
        return figure(row).format(unit);
    }

    private double[] samples(Row row) {
        return row.repeats().stream().mapToDouble(value).toArray();
    }
}
