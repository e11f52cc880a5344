package dev.allot.report;

import dev.allot.sim.Breakdown;
import java.util.List;

/** The part of the page that breaks the chosen row down by groups of jobs. */
final class GroupSection {
    private static final List<String> GROUPINGS =
            List.of(Breakdown.SIZE, "run_time", "gpu", "queue", "account", "user");

    /** These can have thousands of groups, of which those that wait longest come first. */
    private static final List<String> OPEN_ENDED = List.of("queue", "account", "user");

    private GroupSection() {}

    /** Is empty for shards from before there were breakdowns. */
    static Markup of(Study study) {
        Markup html = new Markup();
        if (study.rows().stream().allMatch(row -> row.first().metrics().by().isEmpty())) {
            return html;
        }
        html.open("section", "id", "groups").headingOfChosenRow("Who waits, and who uses the machine");
        for (int index = 0; index < study.rows().size(); index++) {
            html.open("div", "data-run", index);
            for (String grouping : GROUPINGS) {
                table(html, grouping, GroupTable.of(study.rows().get(index), grouping, OPEN_ENDED.contains(grouping)));
            }
            html.close("div");
        }
        return html.close("section");
    }

    private static void table(Markup html, String grouping, GroupTable table) {
        int groups = table.lines().size();
        if (groups == 0) {
            return;
        }
        boolean isOpenEnded = OPEN_ENDED.contains(grouping);
        html.open("div", "class", isOpenEnded ? "named" : "")
                .openTable("By " + table.header().get(0), table.header());
        for (List<String> line : table.lines()) {
            html.openRow(line.get(0));
            line.stream().skip(1).forEach(cell -> html.element("td", cell));
            html.close("tr");
        }
        (isOpenEnded ? html.closeLongTable(groups, grouping) : html.closeTable()).close("div");
    }
}
