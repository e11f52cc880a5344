package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.notation.InputException;
import dev.allot.verify.Case;
import dev.allot.verify.CaseResult;
import dev.allot.verify.JUnitReport;
import dev.allot.verify.Verifier;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code allot verify}: runs folders of query scripts and compares their answers with the expected ones. */
@Command(
        name = "verify",
        sortOptions = false,
        description = "Run query scripts and compare their answers with the expected ones.",
        footerHeading = "%nExamples:%n",
        footer = {"  allot verify cases --junit report.xml", "  allot verify cases/new-case --update"})
final class VerifyCommand implements Callable<Integer> {
    private static final int DIFFERENCES_SHOWN = 10;

    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "DIR",
            description = "A case (a folder with args, commands and expected), or a tree of them.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--exact", description = "Compare R byte for byte, not by meaning.")
    private boolean exact;

    @Option(names = "--update", description = "Write the expected file of each case that differs or has none.")
    private boolean update;

    @Option(names = "--fluxion", description = "Run every case with --fluxion, as resource-query's cases need.")
    private boolean fluxion;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable Path junit;

    VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        List<Case> cases = Case.findIn(folders);
        List<CaseResult> results = new Verifier(this::query, exact, update).run(cases, this::print);
        long failed = results.stream().filter(CaseResult::failed).count();
        long updated = results.stream().filter(CaseResult::updated).count();
        console.out()
                .println("verify: " + (results.size() - failed - updated) + " passed, " + failed + " failed"
                        + (update ? ", " + updated + " updated" : ""));
        if (junit != null) {
            AtomicFile.write(junit, out -> JUnitReport.write(results, out));
        }
        return failed == 0 ? ExitStatus.OK : ExitStatus.FAILED;
    }

    private Verifier.Run query(Path folder, List<String> arguments, InputStream commands) {
        List<String> args = new ArrayList<>(fluxion ? List.of("query", "--fluxion") : List.of("query"));
        args.addAll(arguments);
        ByteArrayOutputStream answers = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Console captured = Console.piped(
                commands,
                new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
                new PrintStream(errors, true, UTF_8));
        int status = Main.runCapturing(captured.lookingIn(folder), answers, args.toArray(String[]::new));
        boolean refused = status == ExitStatus.FAILED || status == ExitStatus.USAGE;
        return new Verifier.Run(status, refused, answers.toString(UTF_8), errors.toString(UTF_8));
    }

    private void print(CaseResult result) {
        PrintStream out = console.out();
        if (result.updated()) {
            out.println("UPDATED " + result.name());
        } else if (result.failed()) {
            out.println("FAILED " + result.name() + (result.about().isEmpty() ? "" : " (" + result.about() + ")"));
        }
        List<String> differences = result.differences();
        for (String difference : differences.subList(0, Math.min(DIFFERENCES_SHOWN, differences.size()))) {
            out.println("  " + InputException.printable(difference));
        }
        if (differences.size() > DIFFERENCES_SHOWN) {
            out.println("  and " + (differences.size() - DIFFERENCES_SHOWN) + " more");
        }
        out.flush();
    }
}
