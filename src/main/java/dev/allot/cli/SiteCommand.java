package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.io.YamlWriter;
import dev.allot.report.SiteSummary;
import dev.allot.sim.Machine;
import dev.allot.site.Site;
import dev.allot.site.load.SiteFiles;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code allot site}: summarises, checks and converts a site. */
@Command(
        name = "site",
        sortOptions = false,
        description = "Summarise a site's rules and list those that are not modelled, or convert it to a site file.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  allot site sites/example",
            "  allot site sites/example --set PriorityWeightAge=0 --to yaml -o site.yaml"
        })
final class SiteCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            paramLabel = "PATH",
            description = "A folder of Slurm's files or of 'scontrol show' output, Flux's TOML, or a site file.")
    private Path path = Path.of("");

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "Change one setting, named as in slurm.conf or by its dotted path in the site file. May be repeated.")
    private List<String> overrides = new ArrayList<>();

    @Option(names = "--to", paramLabel = "yaml", description = "Convert to allot's own site file.")
    private @Nullable Conversion target;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the conversion here instead of to standard output.")
    private @Nullable Path output;

    private enum Conversion {
        YAML
    }

    SiteCommand(Console console) {
        this.console = console;
    }

    static Stream<Path> filesOf(Path site) {
        return Files.isDirectory(site)
                ? Inputs.filesIn(site).stream()
                        .filter(file ->
                                !file.toString().matches(".*\\.(csv|html|json|yaml)") || file.endsWith("site.yaml"))
                : Stream.of(site);
    }

    @Override
    public Integer call() {
        Path file = output == null || Inputs.isStandardInput(output) ? null : output;
        new OutputFiles(filesOf(path).toList()).check(file);
        Document document = SiteFiles.read(path, overrides);
        Site site = SiteReader.read(document);
        Machine machine = site.hardware().nodes().isEmpty() ? null : new Machine(SiteGraph.of(site.hardware()));
        if (file != null) {
            AtomicFile.write(
                    file, out -> out.write(YamlWriter.writeCompactly(document).getBytes(UTF_8)));
        } else {
            console.out()
                    .print(
                            target == null && output == null
                                    ? SiteSummary.of(site, machine)
                                    : YamlWriter.writeCompactly(document));
        }
        return ExitStatus.OK;
    }
}
