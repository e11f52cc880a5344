package dev.allot.report;

import dev.allot.notation.Durations;
import dev.allot.sim.Waits;
import java.util.List;

/** The page's distribution of waits: one named bar for each run, so that colours stand only for lengths of wait. */
final class WaitBars {
    private WaitBars() {}

    static Markup of(Study study) {
        Markup html = new Markup().element("h2", "How long jobs waited").open("p", "class", "note key");
        for (int wait = 0; wait <= Waits.BOUNDS.size(); wait++) {
            html.element("span", className(wait), "class", "wait-" + wait);
        }
        html.close("p").open("table", "id", "waits", "class", "bars").open("tbody");
        for (int index = 0; index < study.rows().size(); index++) {
            Row row = study.rows().get(index);
            html.openRow(row.label().toString(), "data-run", index).open("td");
            bar(html, row.first().metrics().waits().histogram());
            html.close("td", "tr");
        }
        return html.close("tbody", "table");
    }

    private static void bar(Markup html, List<Integer> histogram) {
        double total = histogram.stream().mapToDouble(jobs -> jobs).sum();
        html.open("div", "class", "stack");
        for (int wait = 0; wait < histogram.size(); wait++) {
            int jobs = histogram.get(wait);
            if (jobs > 0) {
                String title =
                        className(wait) + ": " + Formats.count(jobs) + " (" + Formats.percent(jobs / total) + ")";
                html.open("span", "class", "wait-" + wait, "style", "--jobs:" + jobs, "role", "img", "title", title)
                        .element("span", className(wait) + ": ", "class", "class")
                        .element("span", Math.round(100.0 * jobs / total) + "%", "class", "share")
                        .close("span");
            }
        }
        html.close("div");
    }

    private static String className(int wait) {
        int last = Waits.BOUNDS.size() - 1;
        if (wait == 0) {
            return "no wait";
        }
        String lower = Durations.format(Waits.BOUNDS.get(wait - 1));
        return wait > last
                ? "over " + lower
                : (wait == 1 ? "up to " : lower + "–") + Durations.format(Waits.BOUNDS.get(wait));
    }
}
