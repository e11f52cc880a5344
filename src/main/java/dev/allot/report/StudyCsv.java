package dev.allot.report;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One line for each row of a study, with its figures as plain numbers. */
public final class StudyCsv {
    private StudyCsv() {}

    /** Writes the lines and closes the stream. */
    public static void write(Study study, OutputStream out) throws IOException {
        List<Column> columns = new Columns(study).repeatable();
        List<Map<String, String>> lines = IntStream.range(0, study.rows().size())
                .mapToObj(index -> line(study, index, columns))
                .toList();
        Csv.write(List.copyOf(lines.get(0).keySet()), lines.stream().map(line -> List.copyOf(line.values())), out);
    }

    private static Map<String, String> line(Study study, int index, List<Column> columns) {
        Row row = study.rows().get(index);
        Run run = row.first();
        boolean isBaseline = index == study.baseline();
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("row", Integer.toString(index + 1));
        cells.put("label", Csv.text(row.label().toString()));
        cells.put("baseline", Boolean.toString(isBaseline));
        Label.withPolicies(run.settings(), run.policy(), run.queue())
                .forEach((key, value) -> cells.put(key, Csv.text(value)));
        cells.put("repeats", Integer.toString(study.repeats().count()));
        cells.put("jobs", Integer.toString(run.metrics().jobs()));
        for (Column column : columns) {
            Figure figure = column.figure(row);
            Change change = column.change(study.baselineRow(), row);
            boolean isCompared = !isBaseline && change.difference().isKnown();
            cells.put(column.key(), number(figure.mean()));
            if (study.isRepeated()) {
                cells.put(column.key() + "_ci95", number(figure.margin()));
            }
            cells.put(
                    column.key() + "_change",
                    isCompared ? number(change.difference().mean()) : "");
            if (study.isRepeated()) {
                cells.put(
                        column.key() + "_change_ci95",
                        isCompared ? number(change.difference().margin()) : "");
                cells.put(column.key() + "_within_noise", isCompared ? Boolean.toString(change.isWithinNoise()) : "");
            }
        }
        return cells;
    }

    private static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(6, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }
}
