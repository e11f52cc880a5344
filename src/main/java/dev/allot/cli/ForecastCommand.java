package dev.allot.cli;

import static java.util.Objects.requireNonNullElse;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.report.ForecastPage;
import dev.allot.report.ForecastReport;
import dev.allot.sim.JobRecord;
import dev.allot.sim.forecast.Forecast;
import dev.allot.sim.forecast.Forecaster;
import dev.allot.sim.forecast.Runner;
import dev.allot.sim.trace.Outset;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.whatif.Testbed;
import dev.allot.site.slurm.SlurmValues;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Says when the jobs of a queue's snapshot will start. */
@Command(
        name = "forecast",
        sortOptions = false,
        description = "Say when waiting jobs will start, from a snapshot of the queue.",
        footerHeading = "%nExample:%n",
        footer = "  allot forecast sites/example/queue.txt --site sites/example --submit '-N2 -t 5'")
final class ForecastCommand implements Callable<Integer> {
    private static final int USUAL_SAMPLES = 20;
    private static final int MOST_SAMPLES = 10_000;

    private final Console console;

    @Parameters(
            paramLabel = "SNAPSHOT",
            description =
                    "The output of 'squeue --json', or of 'sacct' with its RUNNING and PENDING jobs; - is standard input.")
    private String snapshotFile = "";

    @Option(
            names = "--site",
            paramLabel = "PATH",
            required = true,
            description =
                    "The site's machine and rules: a folder of Slurm's files or of 'scontrol show' output, or a site file.")
    private String site = "";

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "GRAPH",
            description = "The resource graph. Default: the site's machine.")
    private @Nullable String graph;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "Change one setting of the site, named as in slurm.conf or by its dotted path in the site file. May be repeated.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--now",
            paramLabel = "DATE",
            description = "The present. Default: the latest time in the snapshot.")
    private @Nullable String now;

    @Option(names = "--timezone", paramLabel = "ZONE", description = ReplayOptions.ZONE_HELP)
    private @Nullable ZoneId zone;

    @Option(
            names = "--history",
            paramLabel = "LOG",
            description = "The site's log of the last weeks, from which a likely start and an 80%% range are drawn.")
    private @Nullable String historyFile;

    @Option(
            names = "--samples",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many futures to draw from the history. Default: " + USUAL_SAMPLES + ".")
    private @Nullable Integer samples;

    @Option(
            names = "--submit",
            paramLabel = "OPTIONS",
            parameterConsumer = VerbatimValue.class,
            description = "Ask when a job with these sbatch options would start. Repeat it to compare forms.")
    private List<String> submitted = new ArrayList<>();

    @Option(
            names = "--drain",
            paramLabel = "HOSTS",
            description = "Start no job on these nodes, and say when they are empty and what that costs the queue.")
    private List<String> drained = new ArrayList<>();

    @Option(
            names = "--queue",
            paramLabel = "QUEUE",
            completionCandidates = ReplayOptions.QueueNames.class,
            description = "The queue policy. Default: easy; under a Slurm site, slurm.")
    private @Nullable String queue;

    @Option(names = "--json", description = "Print the forecast as JSON.")
    private boolean json;

    @Option(
            names = "--jobs",
            paramLabel = "FILE.csv",
            description = "Write when each job starts, in seconds from the present.")
    private @Nullable Path jobsFile;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write a self-contained page of charts.")
    private @Nullable Path page;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    ForecastCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (samples != null && (historyFile == null || samples > MOST_SAMPLES)) {
            throw new UsageException(
                    historyFile == null ? "--samples needs --history" : "--samples is at most " + MOST_SAMPLES);
        }
        Outset outset = typed("--now", () -> Outset.snapshot(now, submitted));
        Hostlist hosts =
                drained.isEmpty() ? null : typed("--drain", () -> SlurmValues.hosts(String.join(",", drained)));
        List<Path> inputs = Stream.concat(
                        Stream.of(snapshotFile, historyFile, graph)
                                .filter(Objects::nonNull)
                                .map(console::resolve),
                        SiteCommand.filesOf(console.resolve(site)))
                .toList();
        new OutputFiles(inputs).check(jobsFile).check(page);
        if (inputs.stream().filter(Inputs::isStandardInput).count() > 1) {
            throw new UsageException("only one input can be standard input");
        }
        Testbed snapshot = read(snapshotFile, outset, overrides);
        snapshot.warnings().forEach(console.warnings());
        if (hosts == null) {
            requireJobs(snapshot.trace());
        }
        Forecaster forecaster = new Forecaster(runner(snapshot), snapshot.trace(), hosts, history());
        Forecast forecast = forecaster.forecast();
        ForecastReport report = new ForecastReport(forecast);
        console.out().print(json ? report.json() : report.text(submitted));
        console.out().flush();
        if (jobsFile != null) {
            AtomicFile.write(jobsFile, report::writeJobs);
        }
        if (page != null) {
            List<List<JobRecord>> plans = forecaster.plans();
            AtomicFile.write(
                    page,
                    out -> new ForecastPage(forecast, submitted)
                            .write(snapshot.machine(), plans, ReportOptions.provenance(spec, inputs), out));
        }
        return ExitStatus.OK;
    }

    private static <T> T typed(String option, Supplier<T> value) {
        try {
            return value.get();
        } catch (InputException e) {
            throw new UsageException(option + ": " + e.reason());
        }
    }

    private Testbed read(String file, Outset outset, List<String> changes) {
        Testbeds testbeds = new Testbeds(console.resolve(file), zone, outset);
        Testbeds.SiteChoice choice = new Testbeds.SiteChoice(Optional.of(console.resolve(site)), changes);
        return testbeds.get(
                new Testbeds.Choice(
                        Optional.ofNullable(graph).map(console::resolve), choice, Optional.empty(), List.of()),
                ReplayOptions.queueName(queue, testbeds.site(choice).isSlurm()));
    }

    /** An idle machine is an answer only to a question about a new job or a drain. */
    private static void requireJobs(Trace snapshot) {
        if (snapshot.jobs().isEmpty()) {
            StringBuilder reason =
                    new StringBuilder("the snapshot has no job that runs or waits at " + snapshot.dateAt(0));
            snapshot.remarks().skipped().forEach((why, count) -> reason.append("; skipped " + count + ": " + why));
            throw new InputException(Location.of(snapshot.name()), reason + "; export with: squeue --json");
        }
    }

    private Forecaster.@Nullable History history() {
        if (historyFile == null) {
            return null;
        }
        Testbed log = read(historyFile, Outset.AUTO, List.of());
        return new Forecaster.History(log.trace(), runner(log), requireNonNullElse(samples, USUAL_SAMPLES));
    }

    private Runner runner(Testbed testbed) {
        return new Runner(
                testbed.machine(),
                () -> ReplayOptions.usualScenario(
                        null, queue, testbed.trace().site().isSlurm()));
    }
}
