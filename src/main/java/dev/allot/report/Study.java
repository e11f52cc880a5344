package dev.allot.report;

import dev.allot.sim.whatif.Repeats;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a report shows.
 *
 * @param title empty if the user chose none
 * @param sizing null unless a search chose the rows
 * @param baseline the index of the row that the others are compared with
 */
public record Study(
        String title,
        List<Row> rows,
        int baseline,
        Repeats repeats,
        Provenance provenance,
        @Nullable Sizing sizing) {
    /** Takes the repeats of each row in turn. */
    public static Study of(List<Run> runs, Repeats repeats, Provenance provenance) {
        List<List<Run>> rows = IntStream.range(0, runs.size() / repeats.count())
                .mapToObj(row -> runs.subList(row * repeats.count(), (row + 1) * repeats.count()))
                .toList();
        List<Label> labels = Label.of(rows.stream()
                .map(row -> Label.withPolicies(
                        row.get(0).settings(), row.get(0).policy(), row.get(0).queue()))
                .toList());
        return new Study(
                "",
                IntStream.range(0, rows.size())
                        .mapToObj(row -> new Row(labels.get(row), rows.get(row)))
                        .toList(),
                0,
                repeats,
                provenance,
                null);
    }

    /** Takes the rows that finished, by their index in a sweep. They keep the labels that they have in all of it. */
    public static Study ofPart(Sweep sweep, SortedMap<Integer, List<Run>> finished) {
        List<Label> labels = sweep.labels();
        List<Row> rows = finished.entrySet().stream()
                .map(row -> new Row(labels.get(row.getKey()), row.getValue()))
                .toList();
        return new Study("", rows, 0, sweep.repeats(), Provenance.UNKNOWN, null);
    }

    public Study presentedAs(String otherTitle, int otherBaseline) {
        return new Study(otherTitle, rows, otherBaseline, repeats, provenance, sizing);
    }

    Study with(Sizing found) {
        return new Study(title, rows, baseline, repeats, provenance, found);
    }

    /** Returns of a search only the baseline and the row that answers it, and any other study whole. */
    Study essentials() {
        return sizing == null
                ? this
                : new Study(
                        title,
                        IntStream.of(baseline, sizing.chosen().row())
                                .distinct()
                                .mapToObj(rows::get)
                                .toList(),
                        0,
                        repeats,
                        provenance,
                        null);
    }

    Optional<CommonJobs> commonJobs(Row row) {
        return CommonJobs.of(baselineRow(), row);
    }

    public List<Label> labels() {
        return rows.stream().map(Row::label).toList();
    }

    Row baselineRow() {
        return rows.get(baseline);
    }

    boolean isRepeated() {
        return repeats.count() > 1;
    }
}
