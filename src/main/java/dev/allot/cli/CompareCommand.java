package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.report.HtmlReport;
import dev.allot.report.JsonReport;
import dev.allot.report.Run;
import dev.allot.report.Shard;
import dev.allot.report.Sweep;
import dev.allot.report.TextReport;
import dev.allot.report.Workload;
import dev.allot.sim.Scenario;
import dev.allot.site.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Replays one trace under every pair of the given match and queue policies. */
@Command(
        name = "compare",
        sortOptions = false,
        description = "Replay a job trace under several policies, and compare them in one table.",
        footerHeading = "%nExample:%n",
        footer = {
            "  allot compare traces/mixed.jsonl -L traces/machine.yaml \\",
            "      -P first,lonode --queue fcfs,easy --report compare.html"
        })
final class CompareCommand implements Callable<Integer> {
    private static final Set<String> MERGE_OPTIONS = Set.of("--merge", "--json", "--report", "--output");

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

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = ReplayOptions.Positive.class,
            description = "How many simulations run at once. Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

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
        new OutputFiles(options.inputs(files)).check(output).check(options.report);
        if (merge) {
            Shard whole = Shard.merge(files);
            if (whole.runs().stream().map(Run::hasPlacementFigures).distinct().count() > 1) {
                console.err()
                        .println(
                                "allot: warning: some shards are from release 0.1.0; in their rows a node counts as used"
                                        + " only when held whole, and the placement figures are missing");
            }
            show(whole.workload(), whole.runs());
        } else if (shard != null) {
            runShard(shard);
        } else {
            Sweep sweep = sweep();
            show(sweep.workload(), run(sweep, options.report != null));
        }
        return ExitStatus.OK;
    }

    private void checkUsage() {
        if (merge) {
            for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
                if (!MERGE_OPTIONS.contains(option.longestName())) {
                    throw usage(option.longestName() + " has no effect with --merge");
                }
            }
        } else if (files.size() > 1) {
            throw usage("give one trace; lists of policies are separated by commas");
        } else if (shard != null && options.report != null) {
            throw usage("give --report with --merge, when all the shards are done");
        }
    }

    private void runShard(String share) {
        Matcher parts = Pattern.compile("([0-9]{1,9})/([0-9]{1,9})").matcher(share);
        int number = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (number == 0 || number > Integer.parseInt(parts.group(2))) {
            throw usage("--shard must be K/N with K from 1 to N, not '" + share + "'");
        }
        int shards = Integer.parseInt(parts.group(2));
        Sweep whole = sweep();
        List<Run> runs = run(whole.share(number, shards), true);
        emit(new Shard(whole.digest(), number, shards, whole.cells().size(), whole.workload(), runs).toJson());
    }

    private Sweep sweep() {
        List<Scenario> cells = new ArrayList<>();
        Site site = options.site();
        for (String match : requireNonNullElse(matches, List.of(ReplayOptions.usualMatch(site)))) {
            for (String queue : requireNonNullElse(queues, List.of(ReplayOptions.usualQueue(site)))) {
                cells.add(options.scenario(match.strip(), queue.strip()));
            }
        }
        if (cells.isEmpty()) {
            throw usage("give at least one match policy and one queue policy");
        }
        ReplayOptions.Loaded loaded = options.load(files.get(0), site);
        return new Sweep(loaded.machine(), loaded.trace(), cells);
    }

    private List<Run> run(Sweep sweep, boolean timelines) {
        try (ProgressBar progress = new ProgressBar(
                console, (long) sweep.cells().size() * sweep.trace().jobs().size())) {
            return sweep.run(threads, timelines, progress::step);
        }
    }

    private void show(Workload workload, List<Run> runs) {
        emit(options.json ? JsonReport.comparison(workload, runs) : TextReport.comparison(workload, runs));
        if (options.report != null) {
            AtomicFile.write(options.report, out -> HtmlReport.write(workload, runs, out));
        }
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
