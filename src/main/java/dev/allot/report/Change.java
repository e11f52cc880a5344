package dev.allot.report;

import java.util.stream.IntStream;

/**
 * How a row's figure differs from the baseline's. Repeats are compared pair by pair, since a pair has the same shifts.
 *
 * @param base the baseline's mean
 */
record Change(Figure difference, double base) {
    static Change between(double[] baseline, double[] row) {
        double[] differences = IntStream.range(0, row.length)
                .mapToDouble(i -> row[i] - baseline[i])
                .toArray();
        return new Change(Figure.of(differences), Figure.of(baseline).mean());
    }

    /** Returns whether the interval of the difference holds 0. A single run cannot tell. */
    boolean isWithinNoise() {
        return difference.hasInterval() && Math.abs(difference.mean()) <= difference.margin();
    }

    /** Returns whether a table marks it as noise, which it need not where nothing changed. */
    boolean isMarked() {
        return isWithinNoise() && difference.mean() != 0;
    }

    /** A share changes by points, and anything else by a percentage where it has one. */
    String format(Unit unit) {
        double by = difference.mean();
        if (!difference.isKnown() || by == 0) {
            return difference.isKnown() ? "same" : "-";
        }
        double size = Math.abs(by);
        String text = unit == Unit.SHARE
                ? Formats.percent(size).replace("%", " pt")
                : base > 0 ? Formats.percent(size / base) : unit.format(size);
        // What rounds to nothing has no sign.
        return (!text.matches(".*[1-9].*") ? "" : by < 0 ? "-" : "+") + text;
    }
}
