package dev.allot.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A study's rows as tables for a terminal. */
public final class TextComparison {
    private static final int WIDTH = 120;

    private TextComparison() {}

    /**
     * Policies alone, run once, give one table with a line for each row. Anything more gives a table for each topic,
     * with the changes from the baseline.
     *
     * @param groupings those to break each row down by
     */
    public static String of(Study whole, List<String> groupings) {
        Study study = whole.essentials();
        List<List<String>> facts = Facts.of(study);
        Sentences.of(study).forEach(sentence -> facts.add(List.of("Finding", sentence)));
        boolean isPlain = !study.isRepeated()
                && study.baseline() == 0
                && study.rows().stream().allMatch(row -> row.first().settings().isEmpty());
        return titleOf(study)
                + (whole.sizing() == null ? "" : new SizingReport(whole, whole.sizing()).text())
                + Tables.layOut(facts, 2)
                + (isPlain ? "\n" + plain(study) : withChanges(study))
                + breakdowns(study, groupings);
    }

    static String titleOf(Study study) {
        return study.title().isEmpty() ? "" : Tables.layOut(List.of(List.of(study.title())), 1) + "\n";
    }

    private static String plain(Study study) {
        List<Column> columns = new Columns(study).telling();
        List<String> header = new ArrayList<>(List.of("policy", "queue", "reserves"));
        // Scripts know what is held by its first name.
        columns.forEach(column -> header.add(column.title().replaceFirst(" held$", " use")));
        List<List<String>> lines = new ArrayList<>();
        for (Row row : study.rows()) {
            Run run = row.first();
            lines.add(Stream.concat(
                            Stream.of(run.policy(), run.queue(), run.reservations()),
                            columns.stream().map(column -> column.cell(row)))
                    .toList());
        }
        return withOtherJobs(study, Tables.withHeader(header, lines, 3), "  ");
    }

    private static String withChanges(Study study) {
        List<String> tables = new ArrayList<>();
        List<Column> block = new ArrayList<>();
        for (Column column : new Columns(study).byTopic()) {
            block.add(column);
            if (block.size() > 1
                    && (column.topic() != block.get(0).topic()
                            || table(study, block).lines().anyMatch(line -> line.length() > WIDTH))) {
                tables.add(table(study, block.subList(0, block.size() - 1)));
                block.subList(0, block.size() - 1).clear();
            }
        }
        tables.add(table(study, block));
        tables.set(0, withOtherJobs(study, tables.get(0), "\n     ^ "));
        StringBuilder text = new StringBuilder("\n" + String.join("\n", tables));
        if (study.rows().size() > 1) {
            text.append("\nChanges are from row ")
                    .append(study.baseline() + 1)
                    .append(
                            study.isRepeated()
                                    ? "; ~ marks one within the noise.\n"
                                    : ". --repeat tells which of them are noise.\n");
        }
        return text.toString();
    }

    /** Adds a note to each row of a table that ran other jobs than the baseline. */
    private static String withOtherJobs(Study study, String table, String separator) {
        List<String> lines = new ArrayList<>(table.lines().toList());
        int header = lines.size() - study.rows().size();
        for (int line = header; line < lines.size(); line++) {
            lines.set(
                    line,
                    lines.get(line)
                            + study.commonJobs(study.rows().get(line - header))
                                    .map(common -> separator + common.inBrief())
                                    .orElse(""));
        }
        return String.join("\n", lines) + "\n";
    }

    private static String table(Study study, List<Column> columns) {
        List<String> header = new ArrayList<>(List.of("row", ""));
        columns.forEach(column -> header.addAll(List.of(column.title(), "")));
        List<List<String>> lines = new ArrayList<>(List.of(header));
        for (int index = 0; index < study.rows().size(); index++) {
            Row row = study.rows().get(index);
            List<String> line = new ArrayList<>(
                    List.of(Integer.toString(index + 1), row.label().toString()));
            for (Column column : columns) {
                Change change = column.change(study.baselineRow(), row);
                line.add(column.cell(row));
                line.add(
                        index == study.baseline() || !column.showsChange()
                                ? ""
                                : change.format(column.unit()) + (change.isMarked() ? "~" : " "));
            }
            lines.add(line);
        }
        return Tables.layOut(lines, 2);
    }

    /** Like groups of different rows stand together. */
    static String breakdowns(Study study, List<String> groupings) {
        StringBuilder text = new StringBuilder();
        boolean several = study.rows().size() > 1;
        for (String grouping : groupings) {
            Map<List<String>, Map<String, List<List<String>>>> tables = new LinkedHashMap<>();
            for (Row row : study.rows()) {
                GroupTable table = GroupTable.of(row, grouping);
                for (List<String> line : table.lines()) {
                    tables.computeIfAbsent(withSecond(table.header(), ""), header -> new LinkedHashMap<>())
                            .computeIfAbsent(line.get(0), name -> new ArrayList<>())
                            .add(withSecond(line, several ? row.label().toString() : ""));
                }
            }
            if (tables.isEmpty()) {
                text.append("\nThese jobs have no breakdown by ")
                        .append(grouping)
                        .append(".\n");
            }
            tables.forEach((header, groups) -> text.append('\n')
                    .append(Tables.withHeader(
                            header,
                            groups.values().stream().flatMap(List::stream).toList(),
                            2)));
        }
        return text.toString();
    }

    private static List<String> withSecond(List<String> cells, String second) {
        List<String> longer = new ArrayList<>(cells);
        longer.add(1, second);
        return longer;
    }
}
