package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.notation.InputException;
import dev.allot.report.JsonReport;
import dev.allot.report.Label;
import dev.allot.report.Provenance;
import dev.allot.report.Run;
import dev.allot.report.Shard;
import dev.allot.report.SizingSearch;
import dev.allot.report.Study;
import dev.allot.report.Sweep;
import dev.allot.report.SweepRunner;
import dev.allot.report.TextComparison;
import dev.allot.report.Trial;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Replays one trace under every combination of the given machines, workloads and policies. */
@Command(
        name = "compare",
        sortOptions = false,
        description = {
            "Replay a job trace on several machines, loads or policies, and compare them.",
            "Each option that defines a run takes a list, with commas; every combination is a row."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  allot compare traces/mixed.jsonl -L traces/machine.yaml \\",
            "      -P first,lonode --queue fcfs,easy --report compare.html",
            "  allot compare traces/mixed.jsonl -L traces/machine.yaml \\",
            "      --resize as-is,node=+20%% --load 1,1.2 --repeat 10",
            "  allot compare traces/mixed.jsonl -L traces/machine.yaml \\",
            "      --search node=+0..+32 --target p95_wait=4h --for gpu"
        })
final class CompareCommand implements Callable<Integer> {
    private static final Set<String> MERGE_OPTIONS = Set.of("--merge", "--output");
    private static final Set<String> SHOWING_OPTIONS = Set.of("--report", "--csv", "--title", "--by", "--baseline");

    private final Console console;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "The trace, as for simulate; with --merge, every shard of a sweep.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"-P", "--match-policy"},
            paramLabel = "POLICY",
            split = ",",
            description = "The match policies. Default: ${bundle:default.policy}; under a Slurm site, slurm.")
    private @Nullable List<String> matches;

    @Option(
            names = "--queue",
            paramLabel = "QUEUE",
            split = ",",
            completionCandidates = ReplayOptions.QueueNames.class,
            description =
                    "The queue policies, from ${COMPLETION-CANDIDATES}. Default: easy; under a Slurm site, slurm.")
    private @Nullable List<String> queues;

    @Mixin
    private ReplayOptions options = new ReplayOptions();

    @Mixin
    private SearchOptions search = new SearchOptions();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Option(
            names = "--baseline",
            paramLabel = "ROW",
            description = "The row that the others are compared with, by its number or its label. Default: 1.")
    private String baseline = "1";

    @Option(
            names = "--jobs",
            paramLabel = "FOLDER",
            description =
                    "Write a CSV of each run's jobs into this folder. An earlier study's are moved to a subfolder.")
    private @Nullable Path jobsFolder;

    @Option(
            names = "--shard",
            paramLabel = "K/N",
            description = "Run only the Kth of N shares of the sweep, counting from 1, and print it for --merge.")
    private @Nullable String shard;

    @Option(names = "--merge", description = "Join shards into one result instead of simulating.")
    private boolean merge;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the table, JSON or shard here instead of to standard output.")
    private @Nullable Path output;

    CompareCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        checkUsage();
        List<Path> inputs = options.inputs(files);
        OutputFiles outputs = reports.check(new OutputFiles(inputs).check(output));
        if (merge) {
            merge();
            return ExitStatus.OK;
        }
        if (search.isGiven()) {
            search(inputs);
            return ExitStatus.OK;
        }
        Share share = shard == null ? new Share(1, 1) : share(shard);
        Sweep sweep = options.plan(matches, queues).load(files.get(0));
        sweep.warnings().forEach(console.warnings());
        int base = baselineAmong(sweep.labels());
        List<Integer> cells = sweep.share(share.number, share.of);
        boolean forPage = shard != null || reports.page != null;
        Provenance provenance = forPage ? ReportOptions.provenance(spec, inputs) : Provenance.UNKNOWN;
        JobsFolder jobs = jobsFolder == null ? null : new JobsFolder(jobsFolder, sweep, cells, outputs);
        if (jobs != null) {
            jobs.makeRoom(shard == null ? "" : sweep.digest() + " " + provenance.fingerprint())
                    .ifPresent(aside -> console.err()
                            .println("allot: an earlier study's files were moved to "
                                    + InputException.printable(aside.toString())));
        }
        SweepRunner runner = new SweepRunner(sweep);
        List<Run> runs;
        try (ProgressBar progress = new ProgressBar(console, sweep.steps(cells), System::nanoTime)) {
            Thread onInterrupt = new Thread(() -> showFinished(runner.finishedRows(), sweep, base, progress));
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try {
                runs = runner.run(cells, options.threads, new SweepRunner.Wanted(forPage, true, jobs, progress::step));
            } finally {
                withdraw(onInterrupt);
            }
        }
        if (shard == null) {
            show(Study.of(runs, sweep.repeats(), provenance).presentedAs(reports.title, base));
        } else {
            emit(new Shard(sweep, share.number, share.of, provenance, runs).toJson());
        }
        return ExitStatus.OK;
    }

    private void search(List<Path> inputs) {
        BiFunction<Trial, Function<Trial, List<Run>>, SizingSearch> searching = search.prepare(spec, options.machines);
        ReplayOptions.Plan plan = options.plan(matches, queues);
        if (plan.rows() > 1) {
            throw usage("--search takes one value of every other option, but these make " + plan.rows() + " rows");
        }
        Sweep asItIs = plan.load(files.get(0));
        asItIs.warnings().forEach(console.warnings());
        Provenance provenance = reports.page == null ? Provenance.UNKNOWN : ReportOptions.provenance(spec, inputs);
        Study study = searching
                .apply(asItIs.trials().get(0), trial -> run(new Sweep(List.of(trial), asItIs.repeats())))
                .run(asItIs.repeats(), provenance);
        show(study.presentedAs(reports.title, 0));
    }

    /** Runs one row of a search, with a bar of its own, since it is not known how many will follow. */
    private List<Run> run(Sweep row) {
        List<Integer> cells = row.share(1, 1);
        try (ProgressBar progress = new ProgressBar(console, row.steps(cells), System::nanoTime)) {
            return new SweepRunner(row, true)
                    .run(
                            cells,
                            options.threads,
                            new SweepRunner.Wanted(reports.page != null, true, null, progress::step));
        }
    }

    private void checkUsage() {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            String name = option.longestName();
            if (merge && !MERGE_OPTIONS.contains(name) && !SHOWING_OPTIONS.contains(name) && !name.equals("--json")) {
                throw usage(name + " has no effect with --merge");
            }
            if (shard != null && SHOWING_OPTIONS.contains(name)) {
                throw usage("give " + name + " with --merge, when all the shards are done");
            }
        }
        if (!merge && files.size() > 1) {
            throw usage("give one trace; lists are separated by commas");
        }
    }

    private record Share(int number, int of) {}

    private Share share(String text) {
        Matcher parts = Pattern.compile("([0-9]{1,9})/([0-9]{1,9})").matcher(text);
        int number = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (number == 0 || number > Integer.parseInt(parts.group(2))) {
            throw usage("--shard must be K/N with K from 1 to N, not '" + text + "'");
        }
        return new Share(number, Integer.parseInt(parts.group(2)));
    }

    private void merge() {
        Shard whole = Shard.merge(files, console.warnings());
        Provenance provenance = reports.page == null
                ? Provenance.UNKNOWN
                : whole.provenance().followedBy(ReportOptions.provenance(spec, files));
        Study study = Study.of(whole.runs(), whole.repeats(), provenance);
        show(study.presentedAs(reports.title, baselineAmong(study.labels())));
    }

    private int baselineAmong(List<Label> labels) {
        List<String> names = labels.stream().map(Label::toString).toList();
        return IntStream.range(0, names.size())
                .filter(row -> baseline.equals(Integer.toString(row + 1))
                        || baseline.replace(" ", "")
                                .equalsIgnoreCase(names.get(row).replace(" ", "")))
                .findFirst()
                .orElseThrow(() -> usage("--baseline must be a number from 1 to " + names.size()
                        + " or a label such as " + InputException.quote(names.get(names.size() - 1)) + ", not "
                        + InputException.quote(baseline)));
    }

    /** Files stay as they were, since they are written whole or not at all. */
    private void showFinished(NavigableMap<Integer, List<Run>> rows, Sweep sweep, int base, ProgressBar progress) {
        progress.close();
        console.err()
                .println("allot: interrupted; " + rows.size() + " of "
                        + sweep.trials().size() + " rows had finished");
        if (!rows.isEmpty()) {
            if (rows.size() > 1 && !rows.containsKey(base)) {
                console.err().println("allot: the baseline had not, so the first of them stands in for it");
            }
            Study study = Study.ofPart(sweep, rows);
            PrintStream out = shard == null ? console.out() : console.err();
            try {
                out.print(text(study.presentedAs(
                        reports.title,
                        rows.containsKey(base) ? rows.headMap(base).size() : 0)));
                out.flush();
            } catch (StandardOutput.Failure fault) {
                Faults.report(fault, console.err(), false);
            }
        }
    }

    private static void withdraw(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            throw new CancellationException();
        }
    }

    private void show(Study study) {
        emit(text(study));
        reports.writeFiles(study);
    }

    private String text(Study study) {
        return reports.json ? JsonReport.comparison(study) : TextComparison.of(study, reports.groupings);
    }

    private void emit(String text) {
        if (output == null) {
            console.out().print(text);
            console.out().flush();
        } else {
            AtomicFile.write(output, out -> out.write(text.getBytes(UTF_8)));
        }
    }

    private ParameterException usage(String reason) {
        return new ParameterException(spec.commandLine(), reason);
    }
}
