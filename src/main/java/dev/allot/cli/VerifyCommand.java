package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.verify.Case;
import dev.allot.verify.CaseResult;
import dev.allot.verify.CaseResult.State;
import dev.allot.verify.CaseRun;
import dev.allot.verify.JUnitReport;
import dev.allot.verify.Verifier;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code allot verify}: runs folders of query scripts and replays, and compares their answers with the expected ones. */
@Command(
        name = "verify",
        sortOptions = false,
        description = "Run query scripts and replays, and compare their answers with the expected ones.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  allot verify cases --junit report.xml",
            "  allot verify cases/new-case --update",
            "  allot verify cases --filter gpu --timeout 30s --save got"
        })
final class VerifyCommand implements Callable<Integer> {
    private static final int DIFFERENCES_SHOWN = 10;
    private static final int DIFF_LINES_SHOWN = 30;

    private final Console console;

    /** Many cases may load one graph, and side by side. */
    private final Set<String> warnings = new ConcurrentSkipListSet<>();

    @Parameters(
            arity = "1..*",
            paramLabel = "DIR",
            description = "A case (a folder with args and a transcript, or commands and expected), or a tree of them.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--exact", description = "Compare R byte for byte, not by meaning.")
    private boolean exact;

    @Option(names = "--update", description = "Record the answers of each case that differs or has none.")
    private boolean update;

    @Option(names = "--fluxion", description = "Run every query with --fluxion, as resource-query's cases need.")
    private boolean fluxion;

    @Option(
            names = "--filter",
            paramLabel = "REGEX",
            description = "Run only the cases in whose names this is found, such as gpu or ':low$'. May be repeated.")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--list", description = "Print the names of the cases, and run none.")
    private boolean list;

    @Option(names = "--fail-fast", description = "Stop at the first case that fails.")
    private boolean failFast;

    @Option(
            names = "--timeout",
            paramLabel = "DURATION",
            defaultValue = "5m",
            converter = Converters.Seconds.class,
            description = "Fail each case that runs longer than this, such as 30s. Default: ${DEFAULT-VALUE}.")
    private long seconds;

    @Option(names = "--save", paramLabel = "DIR", description = "Write what each failed case got beneath this folder.")
    private @Nullable Path saveIn;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable Path junit;

    VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        if (list && (update || saveIn != null || junit != null)) {
            throw new UsageException("--list runs no case, so --update, --save and --junit would write nothing");
        }
        if (saveIn != null && Files.exists(saveIn) && !Files.isDirectory(saveIn)) {
            throw new InputException(Location.of(saveIn.toString()), "is a file; --save takes a folder");
        }
        List<Case> cases = Case.findIn(folders);
        List<CaseRun> runs = CaseRun.select(cases, patterns());
        if (list) {
            // Throws if a file of variants is malformed, which would leave names out.
            cases.forEach(Case::runs);
            runs.forEach(run -> console.out().println(InputException.printable(run.name())));
            return ExitStatus.OK;
        }
        Verifier.Options options = new Verifier.Options(exact, update, failFast, seconds, saveIn);
        List<CaseResult> results = new Verifier(this::allot, options).run(runs, this::print);
        warnings.forEach(console.warnings());
        long failed = State.FAILED.countIn(results);
        long notRun = State.NOT_RUN.countIn(results);
        console.out()
                .println("verify: " + State.PASSED.countIn(results) + " passed, " + failed + " failed"
                        + (update ? ", " + State.UPDATED.countIn(results) + " updated" : "")
                        + (notRun > 0 ? ", " + notRun + " not run" : ""));
        if (junit != null) {
            AtomicFile.write(junit, out -> JUnitReport.write(results, out));
        }
        return failed == 0 ? ExitStatus.OK : ExitStatus.FAILED;
    }

    private List<Pattern> patterns() {
        try {
            return filters.stream().map(Pattern::compile).toList();
        } catch (PatternSyntaxException fault) {
            throw new UsageException("--filter " + InputException.quote(fault.getPattern())
                    + " is no regular expression: " + fault.getDescription());
        }
    }

    private int allot(
            Path folder,
            List<String> commandLine,
            InputStream in,
            OutputStream answers,
            OutputStream out,
            OutputStream err) {
        List<String> args = new ArrayList<>(commandLine);
        if (fluxion && args.get(0).equals("query")) {
            args.add(1, "--fluxion");
        }
        Console captured = Console.piped(in, new PrintStream(out, false, UTF_8), new PrintStream(err, true, UTF_8));
        return Main.runCapturing(captured.ofCase(folder, warnings::add), answers, args.toArray(String[]::new));
    }

    private void print(CaseResult result) {
        // Standard output says nothing of a case that passes.
        PrintStream out = result.state() == State.PASSED ? console.err() : console.out();
        if (result.state() == State.UPDATED) {
            out.println("UPDATED " + result.name());
        } else if (result.state() == State.FAILED) {
            out.println("FAILED " + result.name() + (result.about().isEmpty() ? "" : " (" + result.about() + ")"));
        } else if (!result.notes().isEmpty()) {
            out.println("NOTE " + result.name());
        }
        printSome(result.differences().lines(), DIFFERENCES_SHOWN, "  ", out);
        printSome(result.differences().diff(), DIFF_LINES_SHOWN, "    ", out);
        printSome(result.notes(), DIFFERENCES_SHOWN, "  ", out);
        out.flush();
    }

    private static void printSome(List<String> lines, int most, String indent, PrintStream out) {
        lines.stream().limit(most).forEach(line -> out.println(indent + InputException.printable(line)));
        if (lines.size() > most) {
            out.println(indent + "and " + (lines.size() - most) + " more");
        }
    }
}
