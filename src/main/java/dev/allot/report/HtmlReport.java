package dev.allot.report;

import dev.allot.report.Column.Topic;
import dev.allot.sim.trace.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The page of a study. */
public final class HtmlReport {
    /** More sentences than these would push the table off the first screen, so they are folded away. */
    private static final int FINDINGS_IN_SIGHT = 6;

    private HtmlReport() {}

    /** The first run of each row must have its timeline. Only a comparison of several shows match times. */
    public static void write(Study study, OutputStream out) throws IOException {
        RowTables tables = new RowTables(study);
        Page page = new Page(
                study.title().isEmpty()
                        ? "allot: " + study.baselineRow().first().workload().trace()
                        : study.title(),
                "replay",
                out);
        if (study.sizing() != null) {
            page.add(new SizingReport(study, study.sizing()).section());
        }
        page.add(findings(study.essentials())).add(tables.main()).include("charts.html");
        page.add(WaitBars.of(study)).add(RecordedSection.of(study, tables)).include("jobs.html");
        page.add(GroupSection.of(study));
        page.add(tables.section("Jobs and their placement", Topic.JOBS, Topic.PLACEMENT))
                .add(facts(study));
        if (study.rows().size() > 1) {
            page.add(tables.section("What matching cost", Topic.COST));
        }
        for (Row row : study.rows()) {
            page.add(timeline(row.first()));
        }
        page.finish(study.provenance());
    }

    private static Markup findings(Study study) {
        List<String> sentences = Sentences.of(study);
        int inSight = sentences.size() > FINDINGS_IN_SIGHT ? FINDINGS_IN_SIGHT / 2 : sentences.size();
        Markup html = new Markup().open("div", "id", "findings");
        sentences.stream().limit(inSight).forEach(sentence -> html.element("p", sentence));
        if (inSight < sentences.size()) {
            html.open("details").element("summary", "The other " + (sentences.size() - inSight) + " rows");
            sentences.stream().skip(inSight).forEach(sentence -> html.element("p", sentence));
            html.close("details");
        }
        return html.close("div");
    }

    private static Markup facts(Study study) {
        List<List<String>> facts = Facts.of(study);
        study.rows().stream()
                .flatMap(row -> row.first().workload().warnings().stream())
                .distinct()
                .forEach(warning -> facts.add(List.of("Graph", warning)));
        Markup html = new Markup().element("h2", "What was replayed").facts(facts, "id", "facts");
        for (int index = 0; index < study.rows().size(); index++) {
            Run run = study.rows().get(index).first();
            String policies = "match " + run.policy() + ", queue " + run.queue() + ", pass " + run.pass()
                    + ", reservations " + run.reservations();
            html.facts(List.of(List.of("The chosen row", policies)), "data-run", index);
        }
        return html;
    }

    /** An empty attribute stands for what a run does not have. */
    private static Markup timeline(Run run) {
        long origin = run.workload().origin();
        String measured = run.settings().getOrDefault("measured", "").isEmpty()
                ? ""
                : run.metrics().measured().from() + "-"
                        + run.metrics().measured().to();
        return new Markup()
                .element(
                        "div",
                        run.timeline(),
                        "data-origin",
                        origin == Trace.UNDATED ? "" : origin,
                        "data-measured",
                        measured,
                        "data-load",
                        run.settings().getOrDefault("load", "1"),
                        "data-periods",
                        RecordedSection.periods(run),
                        "class",
                        "timeline");
    }
}
