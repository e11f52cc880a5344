package dev.allot.cli;

import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.validate.Problem;
import dev.allot.jobspec.validate.Rule;
import dev.allot.jobspec.validate.Validator;
import dev.allot.jobspec.validate.Verdict;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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

    @Option(names = "--strict", description = "Make warnings errors.")
    private boolean strict;

    @Option(names = "--json", description = "Print a JSON list with an object for each file.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help and exit.")
    boolean help;

    ValidateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Validator validator = outerSlots ? Validator.V1_WITH_OUTER_SLOTS : v1 ? Validator.V1 : Validator.CANONICAL;
        List<Verdict> verdicts = new ArrayList<>();
        for (String file : files) {
            Verdict verdict = judge(file, validator);
            verdicts.add(strict ? verdict.strict() : verdict);
        }
        if (json) {
            List<?> data = verdicts.stream().map(Verdict::toData).toList();
            console.out().print(JsonWriter.write(Document.of(data, Location.NONE)));
        } else {
            for (Verdict verdict : verdicts) {
                verdict.problems().forEach(console.out()::println);
                console.out().println(verdict.summary());
            }
        }
        return verdicts.stream().allMatch(Verdict::isValid) ? ExitStatus.OK : ExitStatus.FAILED;
    }

    private Verdict judge(String file, Validator validator) {
        String name = file;
        try {
            Path path = Inputs.path(file);
            name = Inputs.name(path);
            String text = Inputs.isStandardInput(path)
                    ? Inputs.readString(Inputs.decode(console.in(), name), name, Document.MAX_BYTES)
                    : Inputs.readString(path, Document.MAX_BYTES);
            return new Verdict(name, validator, validator.check(Document.parse(text, name)), null);
        } catch (InputException e) {
            return new Verdict(name, validator, List.of(Problem.of(Rule.SYNTAX, Problem.ROOT, e)), null);
        }
    }
}
