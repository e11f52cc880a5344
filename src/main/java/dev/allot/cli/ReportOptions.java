package dev.allot.cli;

import dev.allot.io.AtomicFile;
import dev.allot.report.HtmlReport;
import dev.allot.report.Provenance;
import dev.allot.report.Study;
import dev.allot.report.StudyCsv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that say how {@code simulate} and {@code compare} show their results. */
final class ReportOptions {
    @Option(names = "--json", description = "Print the results as JSON.")
    boolean json;

    @Option(
            names = "--by",
            paramLabel = "GROUPS",
            split = ",",
            hideParamSyntax = true,
            converter = Converters.Grouping.class,
            description = "Also print the figures by size, run_time, gpu, queue, account, user or week.")
    List<String> groupings = new ArrayList<>();

    @Option(names = "--title", paramLabel = "TEXT", description = "What the page and the table are headed with.")
    String title = "";

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write a self-contained page of charts.")
    @Nullable
    Path page;

    @Option(
            names = "--csv",
            paramLabel = "FILE.csv",
            description = "Write the figures as CSV, with a line for each row.")
    private @Nullable Path csv;

    OutputFiles check(OutputFiles outputs) {
        return outputs.check(page).check(csv);
    }

    void writeFiles(Study study) {
        if (csv != null) {
            AtomicFile.write(csv, out -> StudyCsv.write(study, out));
        }
        if (page != null) {
            AtomicFile.write(page, out -> HtmlReport.write(study, out));
        }
    }

    static Provenance provenance(CommandSpec command, List<Path> inputs) {
        List<String> words = new ArrayList<>(List.of(command.root().name()));
        words.addAll(command.root().commandLine().getParseResult().originalArgs());
        return Provenance.of(words, command.version()[0], inputs);
    }
}
