package dev.allot.report;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Lines up text for a terminal. */
final class Tables {
    private Tables() {}

    /** The titles of the figures break at their first space, to keep the table narrow. */
    static String withHeader(List<String> header, List<List<String>> lines, int labels) {
        List<String> upper = new ArrayList<>();
        List<String> lower = new ArrayList<>();
        for (String title : header) {
            int space = upper.size() < labels ? -1 : title.indexOf(' ');
            upper.add(title.substring(0, Math.max(0, space)));
            lower.add(title.substring(space + 1));
        }
        return layOut(Stream.concat(Stream.of(upper, lower), lines.stream()).toList(), labels);
    }

    /** Aligns the first {@code labels} columns to the left and the rest to the right. */
    static String layOut(List<List<String>> rows, int labels) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.add(i < labels ? row.get(i) + padding : padding + row.get(i));
            }
            // Text from a trace must not drive the terminal.
            text.append(line.toString().stripTrailing().replaceAll("\\p{Cc}", "?"))
                    .append('\n');
        }
        return text.toString();
    }
}
