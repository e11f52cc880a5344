package dev.allot.report;

import dev.allot.sim.Breakdown;
import dev.allot.sim.JobGroup;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** The part of the page that sets the waits in the log beside the simulated ones of the same jobs. */
final class RecordedSection {
    private RecordedSection() {}

    /** Is empty if the log has no start times. */
    static Markup of(Study study, RowTables tables) {
        Markup html = new Markup();
        if (study.rows().stream()
                .allMatch(row -> row.first().metrics().recorded().jobs() == 0)) {
            return html;
        }
        html.open("section", "id", "recorded").headingOfChosenRow("Recorded and simulated waits");
        html.open("p", "class", "note key").element("span", "recorded in the log", "class", "recorded");
        html.element("span", "simulated", "class", "simulated").close("p").open("div", "class", "pair");
        html.open("section", "id", "by-period").element("h3", "");
        html.element("div", "", "id", "periods", "class", "chart", "role", "img", "aria-label", "Mean waits over time");
        html.close("section").open("section").element("h3", "Mean wait by job size");
        for (int index = 0; index < study.rows().size(); index++) {
            html.open("table", "data-run", index, "class", "bars sizes").open("tbody");
            sizes(html, groups(study.rows().get(index).first(), Breakdown.SIZE));
            html.close("tbody", "table");
        }
        html.close("section", "div");
        tables.table(html, "Recorded waits and the error of each row", Column.Topic.RECORDED);
        String key = "The bias is the mean of the simulated wait less the recorded one."
                + " A bias above 0 means that jobs wait longer here than they did, and one below 0 that they wait less."
                + " The correlation is 1 if the jobs that waited longer in the log do so in proportion here,"
                + " and 0 if one wait says nothing of the other."
                + " Only a row that models the machine as it was should come close.";
        return html.element("p", key, "class", "note").close("section");
    }

    /** Returns JSON: the finest period that a run is grouped by, and each one's name, recorded and simulated wait. */
    static String periods(Run run) {
        String period = Stream.of(Breakdown.HOUR, Breakdown.DAY)
                .filter(run.metrics().by()::containsKey)
                .findFirst()
                .orElse(Breakdown.WEEK);
        List<List<Object>> waits = groups(run, period).stream()
                .map(group -> List.<Object>of(
                        group.name(),
                        Math.round(group.recorded().mean()),
                        Math.round(group.recorded().simulatedMean())))
                .toList();
        return JsonMapper.shared().writeValueAsString(List.of(period, waits));
    }

    private static List<JobGroup> groups(Run run, String grouping) {
        return run.metrics().by().getOrDefault(grouping, List.of()).stream()
                .filter(group -> group.recorded().jobs() > 0)
                .toList();
    }

    private static void sizes(Markup html, List<JobGroup> sizes) {
        double longest = sizes.stream()
                .mapToDouble(
                        size -> Math.max(size.recorded().mean(), size.recorded().simulatedMean()))
                .reduce(1, Math::max);
        for (JobGroup size : sizes) {
            html.openRow(size.name()).open("td");
            bar(html, "recorded", size.recorded().mean(), longest);
            bar(html, "simulated", size.recorded().simulatedMean(), longest);
            html.close("td", "tr");
        }
    }

    private static void bar(Markup html, String kind, double wait, double longest) {
        String style = "--share:" + (float) (wait / longest);
        html.element("div", Formats.duration(wait), "class", "bar " + kind, "title", kind, "style", style);
    }
}
