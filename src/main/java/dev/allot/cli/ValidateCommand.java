package dev.allot.cli;

import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.graph.io.GraphFiles;
import dev.allot.graph.io.LoadOptions;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.validate.MachineNames;
import dev.allot.jobspec.validate.Problem;
import dev.allot.jobspec.validate.Rule;
import dev.allot.jobspec.validate.Validation;
import dev.allot.jobspec.validate.Validator;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code allot validate}: reports every problem in some jobspecs. */
@Command(
        name = "validate",
        description = "Check jobspecs against RFC 14, or RFC 25 with --v1. Exits 1 if any is invalid.",
        footerHeading = "%nExample:%n",
        footer = "  allot validate --v1 --allow-outer-slots jobspecs/rabbit.yaml")
final class ValidateCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "JSON or YAML; - is standard input.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--v1", description = "Hold the files to version 1 (RFC 25), which Flux can run.")
    private boolean v1;

    @Option(names = "--allow-outer-slots", description = "As --v1, but accept slots above node and ssd.")
    private boolean outerSlots;

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "GRAPH",
            description = "Also say whether this machine could ever run each job.")
    private List<Path> graphs = new ArrayList<>();

    @Option(names = "--strict", description = "Make warnings errors.")
    private boolean strict;

    @Option(names = "--json", description = "Print a JSON list with an object for each file.")
    private boolean json;

    ValidateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Validator validator = outerSlots ? Validator.V1_WITH_OUTER_SLOTS : v1 ? Validator.V1 : Validator.CANONICAL;
        Scheduler machine = graphs.isEmpty()
                ? null
                : Scheduler.of(GraphFiles.load(graphs, LoadOptions.DEFAULT, console.warnings()));
        List<Validation> verdicts = new ArrayList<>();
        for (String file : files) {
            Validation verdict = judge(file, validator, machine);
            verdicts.add(strict ? verdict.strict() : verdict);
        }
        if (json) {
            List<?> data = verdicts.stream().map(Validation::toData).toList();
            console.out().print(JsonWriter.write(Document.of(data, Location.NONE)));
        } else {
            for (Validation verdict : verdicts) {
                verdict.problems().forEach(console.out()::println);
                console.out().println(verdict.summary());
            }
        }
        return verdicts.stream().allMatch(Validation::isValid) ? ExitStatus.OK : ExitStatus.FAILED;
    }

    private Validation judge(String file, Validator validator, @Nullable Scheduler machine) {
        String name = file;
        try {
            Path path = Inputs.path(file);
            name = Inputs.name(path);
            String text = Inputs.isStandardInput(path)
                    ? Inputs.readString(Inputs.decode(console.in(), name), name, Document.MAX_BYTES)
                    : Inputs.readString(path, Document.MAX_BYTES);
            Document jobspec = Document.parse(text, name);
            Validation verdict = new Validation(name, validator, validator.check(jobspec), null);
            return machine != null && verdict.isValid()
                    ? onMachine(verdict.with(MachineNames.check(jobspec, machine.graph())), text, machine)
                    : verdict;
        } catch (InputException e) {
            return new Validation(name, validator, List.of(Problem.of(Rule.SYNTAX, Problem.ROOT, e)), null);
        }
    }

    private static Validation onMachine(Validation verdict, String text, Scheduler machine) {
        try {
            Jobspec jobspec = Jobspec.parse(text, verdict.file());
            Outcome outcome = machine.satisfiable(jobspec);
            if (outcome instanceof Outcome.Granted) {
                return verdict.fitting();
            }
            return outcome instanceof Outcome.Unsatisfiable
                    ? verdict.neverFitting(machine.explain(jobspec).summary())
                    : verdict.undecided("the search used up its budget");
        } catch (InputException e) {
            return verdict.undecided(e.reason());
        }
    }
}
