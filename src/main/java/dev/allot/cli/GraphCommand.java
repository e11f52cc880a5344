package dev.allot.cli;

import dev.allot.cli.console.Console;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.GraphCheck;
import dev.allot.graph.io.GraphFormat;
import dev.allot.graph.io.GraphSummary;
import dev.allot.graph.io.GraphWriter;
import dev.allot.graph.io.LoadOptions;
import dev.allot.io.AtomicFile;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code allot graph}: summarises, checks and converts a machine's graph. */
@Command(
        name = "graph",
        sortOptions = false,
        description = "Summarise a machine, report what is wrong with its graph, or convert it.",
        footerHeading = "%nExamples:%n",
        footer = {"  allot graph graphs/rabbit.json", "  allot graph graphs/node.xml --to jgf -o node.json"})
final class GraphCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A graph, or - for standard input. Several hwloc files, or a folder of them, make one cluster.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-f", "--load-format"},
            paramLabel = "FORMAT",
            description = "descriptor, hwloc, jgf, jgf_shorthand, grug, rv1exec or rv1exec_force. Default: by content.")
    private @Nullable String format;

    @Option(
            names = {"-W", "--load-allowlist"},
            paramLabel = "TYPE",
            split = ",",
            description = "The types to take from hwloc files, such as node,socket,core.")
    private List<String> allowlist = new ArrayList<>();

    @Option(names = "--fluxion", description = "Shape hwloc files as Fluxion does.")
    private boolean fluxion;

    @Option(names = "--to", paramLabel = "FORMAT", description = "Convert to jgf, rv1, descriptor, dot or graphml.")
    private @Nullable String target;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the conversion here instead of to standard output.")
    private @Nullable Path output;

    @Option(names = "--strict", description = "Exit with status 1 after warnings too.")
    private boolean strict;

    GraphCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        LoadOptions options;
        try {
            options = options();
        } catch (InputException e) {
            console.err().println("allot: " + e.getMessage());
            return ExitStatus.USAGE;
        }
        new OutputFiles(files).check(output == null || output.toString().equals("-") ? null : output);
        GraphCheck.Result result = GraphCheck.run(files, options);
        result.messages().forEach(console.err()::println);
        ResourceGraph graph = result.graph();
        if (graph == null) {
            return ExitStatus.FAILED;
        }
        write(graph);
        return strict && result.warnings() > 0 ? ExitStatus.FAILED : ExitStatus.OK;
    }

    private LoadOptions options() {
        if (target != null) {
            GraphWriter.checkFormat(target);
        } else if (output != null) {
            throw new InputException("--output needs --to, to say which format to write");
        }
        return new LoadOptions(format == null ? null : GraphFormat.named(format), Set.copyOf(allowlist), fluxion);
    }

    private void write(ResourceGraph graph) throws IOException {
        String to = target;
        if (to == null) {
            GraphSummary.of(graph).forEach(console.out()::println);
        } else if (output == null || output.toString().equals("-")) {
            GraphWriter.write(graph, to, console.out());
        } else {
            AtomicFile.write(output, out -> GraphWriter.write(graph, to, out));
        }
    }
}
