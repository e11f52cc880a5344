package dev.allot.cli;

import static java.util.Objects.requireNonNullElse;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.report.ChartData;
import dev.allot.report.HtmlReport;
import dev.allot.report.JobsCsv;
import dev.allot.report.JsonReport;
import dev.allot.report.Run;
import dev.allot.report.TextReport;
import dev.allot.report.Workload;
import dev.allot.sim.Recording;
import dev.allot.sim.Replay;
import dev.allot.sim.Scenario;
import dev.allot.sim.Schedule;
import dev.allot.sim.Simulation;
import dev.allot.site.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Replays one trace under one pair of policies. */
@Command(
        name = "simulate",
        sortOptions = false,
        description = "Replay a job trace on a resource graph.",
        footerHeading = "%nExample:%n",
        footer = "  allot simulate traces/mixed.jsonl -L traces/machine.yaml --report run.html")
final class SimulateCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            paramLabel = "TRACE",
            description = "Standard Workload Format, 'sacct -P' output or JSON Lines, plain or gzipped;"
                    + " - is standard input.")
    private Path traceFile = Path.of("");

    @Option(
            names = {"-P", "--match-policy"},
            paramLabel = "POLICY",
            description = "The match policy. Default: ${bundle:default.policy}; under a Slurm site, slurm.")
    private @Nullable String match;

    @Option(
            names = "--queue",
            paramLabel = "QUEUE",
            completionCandidates = ReplayOptions.QueueNames.class,
            description = "The queue policy: ${COMPLETION-CANDIDATES}. Default: easy; under a Slurm site, slurm.")
    private @Nullable String queue;

    @Mixin
    private ReplayOptions options = new ReplayOptions();

    @Option(names = "--jobs", paramLabel = "FILE.csv", description = "Write when and where each job ran.")
    private @Nullable Path jobsFile;

    SimulateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Site site = options.site();
        Scenario scenario = options.scenario(
                requireNonNullElse(match, ReplayOptions.usualMatch(site)),
                requireNonNullElse(queue, ReplayOptions.usualQueue(site)));
        Path report = options.report;
        new OutputFiles(options.inputs(List.of(traceFile))).check(jobsFile).check(report);
        ReplayOptions.Loaded loaded = options.load(traceFile, site);
        Schedule schedule = simulate(loaded, scenario, jobsFile != null || report != null);
        Workload workload = Workload.of(loaded.trace(), loaded.machine());
        Run run = Run.of(scenario, schedule, report == null ? "" : ChartData.encode(loaded.machine(), schedule));
        console.out().print(options.json ? JsonReport.summary(workload, run) : TextReport.summary(workload, run));
        console.out().flush();
        if (jobsFile != null) {
            AtomicFile.write(jobsFile, out -> JobsCsv.write(schedule.jobs(), out));
        }
        if (report != null) {
            AtomicFile.write(report, out -> HtmlReport.write(workload, List.of(run), out));
        }
        return ExitStatus.OK;
    }

    private Schedule simulate(ReplayOptions.Loaded loaded, Scenario scenario, boolean details) {
        try (ProgressBar progress =
                new ProgressBar(console, loaded.trace().jobs().size())) {
            return Simulation.run(
                    loaded.machine(),
                    Replay.of(loaded.trace()),
                    scenario,
                    new Recording(details, false, progress::step));
        }
    }
}
