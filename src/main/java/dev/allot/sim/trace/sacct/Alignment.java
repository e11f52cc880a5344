package dev.allot.sim.trace.sacct;

import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lines up a row that has more fields than its header. {@code sacct} does not escape the separator in free text, so
 * the surplus is shared among the columns of free text in such a way that every value has its column's form.
 */
final class Alignment {
    private static final int MOST_STEPS = 20_000;

    private final SacctHeader header;
    private final List<String> fields;
    private final String separator;
    private final List<String> values = new ArrayList<>();
    private final List<List<String>> found = new ArrayList<>();
    private int steps;

    private Alignment(SacctHeader header, List<String> fields, String separator) {
        this.header = header;
        this.fields = fields;
        this.separator = separator;
    }

    /** Returns a value for each column, or throws if there is no way, or there are ways that give different jobs. */
    static List<String> of(SacctHeader header, List<String> fields, String separator) {
        Alignment search = new Alignment(header, fields, separator);
        search.from(0);
        if (search.found.isEmpty()) {
            throw miscounted(header, fields);
        }
        int fewest = search.found.stream().mapToInt(search::looseEnds).min().orElseThrow();
        search.found.removeIf(way -> search.looseEnds(way) > fewest);
        // A constraint often has the separator, and a stray alternative in one is a feature that no node has.
        int constraints = Math.max(0, header.indexOf(SacctColumn.CONSTRAINTS));
        List<String> first = Collections.max(
                search.found,
                Comparator.comparingInt(way -> way.get(constraints).length()));
        if (search.steps > MOST_STEPS || search.found.stream().anyMatch(other -> search.differ(first, other))) {
            throw new InputException(
                    "free text holds the separator, and it is unclear in which column; export with --delimiter='^|^'");
        }
        return first;
    }

    static InputException miscounted(SacctHeader header, List<String> fields) {
        return new InputException("the header has " + header.size() + " fields but this line has " + fields.size());
    }

    private void from(int field) {
        int column = values.size();
        if (column == header.size()) {
            found.add(List.copyOf(values));
            return;
        }
        int surplus = fields.size() - field - (header.size() - column);
        boolean isLastChance = IntStream.range(column + 1, header.size()).noneMatch(header::isFreeText);
        int most = header.isFreeText(column) ? surplus : 0;
        for (int extra = isLastChance ? surplus : 0; extra <= most && steps++ <= MOST_STEPS; extra++) {
            String value = String.join(separator, fields.subList(field, field + extra + 1));
            if (header.fits(column, value)) {
                values.add(value);
                from(field + extra + 1);
                values.remove(column);
            }
        }
    }

    /** Counts the values that begin or end with the separator, which more likely stands beside an empty column. */
    private int looseEnds(List<String> way) {
        return (int) way.stream()
                .filter(value -> value.startsWith(separator) || value.endsWith(separator))
                .count();
    }

    private boolean differ(List<String> one, List<String> other) {
        return Stream.of(SacctColumn.values())
                .filter(column -> header.has(column)
                        && column != SacctColumn.CONSTRAINTS
                        && column.form != SacctColumn.Form.TEXT
                        && column.form != SacctColumn.Form.PATH)
                .anyMatch(column -> !one.get(header.indexOf(column)).equals(other.get(header.indexOf(column))));
    }
}
