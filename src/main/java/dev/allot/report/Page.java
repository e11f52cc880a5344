package dev.allot.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/**
 * Writes one self-contained page. It needs no network, and its policy forbids any use of one. Text and tables are
 * written in Java; scripts draw the charts, and mark with the class {@code chosen} whatever has the chosen row's index
 * as its {@code data-run}.
 */
final class Page {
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
            "pools",
            "scatter",
            "curve",
            "forecast",
            "job",
            "longest",
            "sort",
            "print",
            "page");

    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" \
            content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
            """;

    private final Writer page;

    /** The style sheet hides what is only for another {@code kind} of page. */
    Page(String title, String kind, OutputStream out) throws IOException {
        page = new OutputStreamWriter(out, UTF_8);
        page.append(HEAD).append(new Markup().element("title", title).html());
        page.append("<style>\n" + uplot("dist/uPlot.min.css") + resource("page.css") + resource("print.css")
                + "</style>\n");
        add(new Markup().open("body", "class", kind).element("h1", title));
    }

    Page add(Markup part) throws IOException {
        page.append(part.html());
        return this;
    }

    void include(String name) throws IOException {
        page.append(resource(name));
    }

    void finish(Provenance provenance) throws IOException {
        add(provenance(provenance));
        page.append("<script>\n/*\n" + uplot("LICENSE") + "*/\n" + uplot("dist/uPlot.iife.min.js"));
        page.append("</script>\n<script>\n\"use strict\";\n");
        for (String script : SCRIPTS) {
            include(script + ".js");
        }
        page.append("</script>\n</html>\n").flush();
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

    private static String uplot(String name) throws IOException {
        return IOUtils.resourceToString(UPLOT + name, UTF_8, Page.class.getClassLoader());
    }

    private static String resource(String name) throws IOException {
        return IOUtils.toString(Objects.requireNonNull(Page.class.getResource(name), name), UTF_8);
    }
}
