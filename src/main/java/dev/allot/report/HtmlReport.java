package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.report.Column.Topic;
import dev.allot.sim.trace.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/**
 * One self-contained page for a study. It needs no network, and its policy forbids any use of one. Text and tables are
 * written here; scripts draw the charts, and mark with the class {@code chosen} whatever has the chosen row's index
 * as its {@code data-run}.
 */
public final class HtmlReport {
    /** The folder of the WebJar that pom.xml names. */
    private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/";

    private static final List<String> SCRIPTS = List.of(
            "state",
            "clock",
            "timeline",
            "lanes",
            "gantt",
            "zoom",
            "chart",
            "charts",
            "scatter",
            "job",
            "longest",
            "sort",
            "print",
            "page");

    /** More sentences than these would push the table off the first screen, so they are folded away. */
    private static final int FINDINGS_IN_SIGHT = 6;

    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" \
            content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
            """;

    private HtmlReport() {}

    /** The first run of each row must have its timeline. Only a comparison of several shows match times. */
    public static void write(Study study, OutputStream out) throws IOException {
        String title = study.title().isEmpty()
                ? "allot: " + study.baselineRow().first().workload().trace()
                : study.title();
        RowTables tables = new RowTables(study);
        Writer page = new OutputStreamWriter(out, UTF_8);
        page.append(HEAD).append(new Markup().element("title", title).html());
        page.append("<style>\n" + uplot("dist/uPlot.min.css") + resource("page.css") + resource("print.css")
                + "</style>\n");
        page.append(new Markup().element("h1", title).html());
        if (study.sizing() != null) {
            page.append(SizingCurve.of(study, study.sizing()).html());
        }
        page.append(findings(study.essentials()).html());
        page.append(tables.main().html());
        page.append(resource("charts.html"));
        page.append(WaitBars.of(study).html());
        page.append(RecordedSection.of(study, tables).html());
        page.append(resource("jobs.html"));
        page.append(GroupSection.of(study).html());
        page.append(tables.section("Jobs and their placement", Topic.JOBS, Topic.PLACEMENT)
                .html());
        page.append(facts(study).html());
        if (study.rows().size() > 1) {
            page.append(tables.section("What matching cost", Topic.COST).html());
        }
        page.append(provenance(study.provenance()).html());
        for (Row row : study.rows()) {
            page.append(timeline(row.first()).html());
        }
        page.append("<script>\n/*\n" + uplot("LICENSE") + "*/\n" + uplot("dist/uPlot.iife.min.js"));
        page.append("</script>\n<script>\n\"use strict\";\n");
        for (String script : SCRIPTS) {
            page.append(resource(script + ".js"));
        }
        page.append("</script>\n</html>\n").flush();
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

    private static Markup provenance(Provenance provenance) {
        List<List<String>> facts = new ArrayList<>();
        facts.add(List.of("Command", provenance.command()));
        facts.add(List.of("Version", provenance.version()));
        for (Provenance.Input input : provenance.inputs()) {
            String content = input.sha256().isEmpty()
                    ? ""
                    : ", " + Formats.count(input.bytes()) + " bytes\nSHA-256 " + input.sha256();
            facts.add(List.of("Input", input.name() + content));
        }
        facts.removeIf(fact -> fact.get(1).isEmpty());
        return facts.isEmpty()
                ? new Markup()
                : new Markup().element("h2", "How this page was made").facts(facts, "id", "provenance");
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

    private static String uplot(String name) throws IOException {
        return IOUtils.resourceToString(UPLOT + name, UTF_8, HtmlReport.class.getClassLoader());
    }

    private static String resource(String name) throws IOException {
        return IOUtils.toString(Objects.requireNonNull(HtmlReport.class.getResource(name), name), UTF_8);
    }
}
