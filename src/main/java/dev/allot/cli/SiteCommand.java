package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.io.YamlWriter;
import dev.allot.notation.InputException;
import dev.allot.report.SiteSummary;
import dev.allot.sim.Machine;
import dev.allot.site.Hardware;
import dev.allot.site.Site;
import dev.allot.site.load.LoadedSite;
import dev.allot.site.machine.SiteFit;
import dev.allot.site.machine.SiteGraph;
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
        LoadedSite loaded = new LoadedSite(path, overrides);
        Site site = loaded.site();
        List<String> notes = new ArrayList<>(
                loaded.notes(site.isSlurm(), false, Stream.ofNullable(file).toList()));
        Hardware hardware = site.hardware();
        Machine machine = hardware.nodes().isEmpty()
                ? null
                : new Machine(SiteFit.fitted(site, SiteGraph.of(hardware), notes::add));
        if (machine == null && hardware.excluded().size() > 0) {
            notes.add("the site excludes " + hardware.excluded() + " from the machine");
        }
        notes.addAll(SiteFit.notes(site, machine == null ? null : machine.inventory()));
        if (target == null && output == null) {
            console.out().print(SiteSummary.of(site, machine, notes));
            return ExitStatus.OK;
        }
        String text = YamlWriter.writeCompactly(loaded.file());
        if (file != null) {
            AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
        } else {
            console.out().print(text);
        }
        notes.forEach(note -> console.err().println("allot: " + InputException.printable(note)));
        return ExitStatus.OK;
    }
}
