package dev.allot.cli;

import dev.allot.cli.console.Console;
import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.io.YamlWriter;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.jobspec.validate.Problem;
import dev.allot.jobspec.validate.Rule;
import dev.allot.jobspec.validate.Validator;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code allot jobspec}: expands a shape into a whole jobspec. */
@Command(
        name = "jobspec",
        description = "Print a complete jobspec from an RFC 46 shape.",
        showEndOfOptionsDelimiterInUsageHelp = true,
        footerHeading = "%nExample:%n",
        footer = "  allot jobspec 'node=2/slot=4/[core=8;gpu]' --requires 'fast -host:elm7' -- app")
final class JobspecCommand implements Callable<Integer> {
    /** The version that RFC 14's examples give a jobspec that is not V1. */
    private static final int CANONICAL_VERSION = 999;

    private final Console console;

    @Parameters(index = "0", paramLabel = "SHAPE", description = "The resources, such as node=2/slot=4/core.")
    private String shapeText = "";

    @Parameters(
            index = "1..*",
            paramLabel = "COMMAND",
            description = "What each task runs (default: ${bundle:default.task-command}).")
    private List<String> command = new ArrayList<>();

    @Option(
            names = "--requires",
            paramLabel = "QUERY",
            parameterConsumer = VerbatimValue.class,
            description = "An RFC 35 query that every node must meet. Several are joined by 'and'.")
    private List<String> queries = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "90, 10m, 1.5h, 2d or 1:30:00 (default: ${DEFAULT-VALUE}); 0 or inf is no limit.")
    private String duration = "0";

    @Option(names = "--yaml", description = "Print YAML instead of JSON.")
    private boolean yaml;

    JobspecCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Shape shape = Shape.parse(shapeText);
        if (shape.taskSlots().isEmpty()) {
            throw shape.withCaret(new InputException(
                    "a jobspec needs a slot for its tasks to run in, as in slot=2/node or node=2/slot/core"));
        }
        Constraint constraint =
                Constraint.allOf(queries.stream().map(Constraint::parse).toList());
        long seconds = Durations.parseLimit(duration);
        List<String> words = command.isEmpty() ? Shape.DEFAULT_COMMAND : command;
        Document jobspec = shape.toJobspec(1, words, seconds, constraint);
        if (Validator.V1.check(jobspec).stream().anyMatch(Problem::isError)) {
            jobspec = shape.toJobspec(CANONICAL_VERSION, words, seconds, constraint);
            reportProblems(shape, jobspec);
        }
        console.out().print(yaml ? YamlWriter.write(jobspec) : JsonWriter.write(jobspec));
        return ExitStatus.OK;
    }

    /** RFC 46 lets a shape carry keys that RFC 14 does not know, so those are printed with a warning. */
    private void reportProblems(Shape shape, Document jobspec) {
        for (Problem problem : Validator.CANONICAL.check(jobspec)) {
            if (problem.isError() && problem.rule() != Rule.UNKNOWN_KEY) {
                throw shape.withCaret(new InputException(problem.location(), problem.message()));
            }
            console.err().println("allot: warning: " + problem.path() + ": " + problem.message());
        }
    }
}
