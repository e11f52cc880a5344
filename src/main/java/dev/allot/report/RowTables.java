package dev.allot.report;

import dev.allot.report.Column.Topic;
import java.util.ArrayList;
import java.util.List;

/** The page's tables that have a line for each row: its figures, their intervals, and their changes from the baseline. */
final class RowTables {
    private final Study study;
    private final List<Column> columns;

    RowTables(Study study) {
        this.study = study;
        columns = new Columns(study).byTopic();
    }

    /** Returns the first table, which has the buttons that choose a row, and the key to all of them. */
    Markup main() {
        Markup html = new Markup();
        List<Column> shown = about(Topic.WAITS, Topic.USE);
        html.openTable("The figures of each row", header(shown), "id", "runs");
        for (int index = 0; index < study.rows().size(); index++) {
            html.openChoice(index, study.rows().get(index).label().toString(), index == study.baseline());
            if (index == study.baseline() && study.rows().size() > 1) {
                html.element("small", "baseline");
            }
            study.commonJobs(study.rows().get(index))
                    .ifPresent(common -> html.element("small", common.inBrief(), "class", "other-jobs"));
            cells(html.close("th"), index, shown);
        }
        return html.closeTable().element("p", key(), "id", "key", "class", "note");
    }

    Markup section(String title, Topic... topics) {
        return table(new Markup().element("h2", title), title, topics);
    }

    Markup table(Markup html, String label, Topic... topics) {
        List<Column> shown = about(topics);
        html.openTable(label, header(shown));
        for (int index = 0; index < study.rows().size(); index++) {
            cells(html.openRow(study.rows().get(index).label().toString(), "data-run", index), index, shown);
        }
        return html.closeTable();
    }

    private List<Column> about(Topic... topics) {
        return columns.stream()
                .filter(column -> List.of(topics).contains(column.topic()))
                .toList();
    }

    private static List<String> header(List<Column> shown) {
        List<String> header = new ArrayList<>(List.of("row"));
        shown.forEach(column -> header.add(column.title()));
        return header;
    }

    private void cells(Markup html, int index, List<Column> shown) {
        Row row = study.rows().get(index);
        for (Column column : shown) {
            Figure figure = column.figure(row);
            html.open("td").text(figure.isKnown() ? column.unit().format(figure.mean()) : "-");
            if (figure.hasInterval()) {
                html.element("small", "± " + column.unit().format(figure.margin()));
            }
            Change change = column.change(study.baselineRow(), row);
            if (index != study.baseline() && change.difference().isKnown() && column.showsChange()) {
                String text = change.format(column.unit());
                if (change.isMarked()) {
                    html.element("small", text + " ~", "class", "noise", "title", "Within the noise");
                } else {
                    // Only a change that is known to be real, and does not round to nothing, is stressed.
                    boolean isStressed = study.isRepeated() && text.matches(".*[1-9].*");
                    html.element("small", text, "class", isStressed ? "change" : "");
                }
            }
            html.close("td");
        }
        html.close("tr");
    }

    private String key() {
        List<String> key = new ArrayList<>(List.of(
                "Times are [days-]h:m:s.",
                "95% of the jobs wait no longer than p95.",
                "Slowdown is a job's wait and run as a multiple of its run."));
        if (columns.stream().anyMatch(column -> column.key().startsWith("requested_"))) {
            key.add("Held includes what jobs kept from others but had not requested.");
        }
        if (study.isRepeated()) {
            key.add("± is the 95% interval of the mean of " + study.repeats().count()
                    + " runs; the charts show the first.");
        }
        if (study.rows().size() > 1) {
            key.add("Under a figure is its change from the baseline; "
                    + (study.isRepeated() ? "~ marks one within the noise." : "one run cannot tell if it is noise."));
            key.add("Choose a row to chart it.");
        }
        return String.join(" ", key);
    }
}
