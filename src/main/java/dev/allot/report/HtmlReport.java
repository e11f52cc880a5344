package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.sim.Waits;
import dev.allot.sim.whatif.Repeats;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One self-contained page for one or more runs. It needs no network, and its policy forbids any use of one. */
public final class HtmlReport {
    /** The folder of the WebJar that pom.xml names. */
    private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/";

    private static final List<String> SCRIPTS = List.of("timeline.js", "gantt.js", "page.js");

    private final Writer page;

    private HtmlReport(Writer page) {
        this.page = page;
    }

    /** Writes the page for runs that have their timelines. Only a comparison of several shows match times. */
    public static void write(Workload workload, List<Run> runs, OutputStream out) throws IOException {
        Writer page = new OutputStreamWriter(out, UTF_8);
        new HtmlReport(page).write(workload, runs);
        page.flush();
    }

    private void write(Workload workload, List<Run> runs) throws IOException {
        page.write("""
                <!DOCTYPE html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" \
                content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
                """);
        element("title", "allot: " + workload.trace());
        page.write("<style>\n" + uplot("dist/uPlot.min.css") + resource("page.css") + "</style>\n");
        element("h1", "allot: " + workload.trace());
        facts(runs.get(0));
        table(runs);
        page.write(resource("charts.html"));
        for (Run run : runs) {
            page.write("<div hidden class=\"timeline\">" + escape(run.timeline()) + "</div>\n");
        }
        page.write("<script>\n/*\n" + uplot("LICENSE") + "*/\n" + uplot("dist/uPlot.iife.min.js"));
        page.write("</script>\n<script>\n\"use strict\";\nconst WAIT_BOUNDS = " + Waits.BOUNDS + ";\n");
        for (String script : SCRIPTS) {
            page.write(resource(script));
        }
        page.write("</script>\n</html>\n");
    }

    private void facts(Run run) throws IOException {
        List<List<String>> facts = Facts.of(Study.of(List.of(run), Repeats.ONCE, Provenance.UNKNOWN));
        page.write("<dl>\n");
        for (List<String> fact : facts) {
            element("dt", fact.get(0));
            element("dd", fact.get(1));
        }
        page.write("</dl>\n");
    }

    /** Behind each figure lies a bar, scaled to the largest in its column. */
    private void table(List<Run> runs) throws IOException {
        boolean several = runs.size() > 1;
        Study study = Study.of(runs, Repeats.ONCE, Provenance.UNKNOWN);
        List<Column> columns = new Columns(study)
                .telling().stream()
                        .filter(column -> several || !column.isCost())
                        .toList();
        page.write("<div class=\"scroll\"><table id=\"runs\"><thead><tr><th>policy, queue</th><th>reserves</th>\n");
        for (Column column : columns) {
            element("th", column.title());
        }
        page.write("</tr></thead><tbody>\n");
        for (Run run : runs) {
            page.write("<tr data-waits=\"" + run.metrics().waits().histogram() + "\"><th><label>"
                    + "<input type=\"radio\" name=\"run\">" + escape(run.policy() + ", " + run.queue())
                    + "</label></th>");
            element("td", run.reservations());
            for (Column column : columns) {
                double largest = runs.stream().mapToDouble(column.value()).max().orElse(0);
                double bar = several && largest > 0 ? column.value().applyAsDouble(run) / largest : 0;
                page.write("<td style=\"--bar:" + Formats.percent(Double.isNaN(bar) ? 0 : bar) + "\">"
                        + column.cell(study.rows().get(runs.indexOf(run))) + "</td>");
            }
            page.write("</tr>\n");
        }
        page.write("</tbody></table></div>\n");
    }

    private void element(String tag, String text) throws IOException {
        page.write("<" + tag + ">" + escape(text) + "</" + tag + ">\n");
    }

    /** Escapes text that stands between tags; nothing from a trace goes into an attribute. */
    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static String uplot(String name) throws IOException {
        return text(HtmlReport.class.getClassLoader().getResourceAsStream(UPLOT + name), name);
    }

    private static String resource(String name) throws IOException {
        return text(HtmlReport.class.getResourceAsStream(name), name);
    }

    private static String text(@Nullable InputStream resource, String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(resource, name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
