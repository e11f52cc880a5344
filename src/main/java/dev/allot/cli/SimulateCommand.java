package dev.allot.cli;

import dev.allot.cli.console.Console;
import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.report.JobsCsv;
import dev.allot.report.JsonReport;
import dev.allot.report.Provenance;
import dev.allot.report.Run;
import dev.allot.report.Study;
import dev.allot.report.Sweep;
import dev.allot.report.SweepRunner;
import dev.allot.report.TextReport;
import dev.allot.sim.JobRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Replays one trace in one way. */
@Command(
        name = "simulate",
        sortOptions = false,
        description = "Replay a job trace on a resource graph.",
        footerHeading = "%nExample:%n",
        footer = "  allot simulate traces/mixed.jsonl -L traces/machine.yaml --report run.html")
final class SimulateCommand implements Callable<Integer> {
    private final Console console;
    private final @Nullable OutputStream captured;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "TRACE",
            description = "Standard Workload Format, 'sacct -P' output or JSON Lines, plain or gzipped;"
                    + " - is standard input.")
    Path traceFile = Path.of("");

    @Option(
            names = {"-P", "--match-policy"},
            paramLabel = "POLICY",
            description = "The match policy. Default: ${bundle:default.policy}; under a Slurm site, slurm.")
    @Nullable
    String match;

    @Option(
            names = "--queue",
            paramLabel = "QUEUE",
            completionCandidates = ReplayOptions.QueueNames.class,
            description = "The queue policy: ${COMPLETION-CANDIDATES}. Default: easy; under a Slurm site, slurm.")
    @Nullable
    String queue;

    @Mixin
    ReplayOptions options = new ReplayOptions();

    @Mixin
    ReportOptions reports = new ReportOptions();

    @Option(names = "--jobs", paramLabel = "FILE.csv", description = "Write when and where each job ran.")
    @Nullable
    Path jobsFile;

    /** Makes the command. If {@code captured} is given, it receives the jobs in place of {@code --jobs}'s file. */
    SimulateCommand(Console console, @Nullable OutputStream captured) {
        this.console = console;
        this.captured = captured;
    }

    boolean hasTrace() {
        return !traceFile.toString().isEmpty();
    }

    @Override
    public Integer call() throws IOException {
        if (captured != null && queue != null && queue.contains("exec:")) {
            throw new UsageException("a case cannot run a program as its queue policy");
        }
        options.findFilesBy(console);
        ReplayOptions.Plan plan =
                options.plan(match == null ? null : List.of(match), queue == null ? null : List.of(queue));
        if (plan.rows() > 1) {
            throw new UsageException("these options make " + plan.rows()
                    + " runs; simulate takes one value of each, and 'allot compare' takes lists");
        }
        Path trace = console.resolve(traceFile.toString());
        List<Path> inputs = options.inputs(List.of(trace));
        if (captured != null && inputs.stream().anyMatch(Inputs::isStandardInput)) {
            throw new UsageException("a case has no standard input to read; name a file in place of -");
        }
        reports.check(new OutputFiles(inputs).check(captured == null ? jobsFile : null));
        Sweep sweep = plan.load(trace);
        sweep.warnings().forEach(console.warnings());
        Provenance provenance = reports.page == null
                ? Provenance.UNKNOWN
                : ReportOptions.provenance(Objects.requireNonNull(spec), inputs);
        List<JobRecord> jobs = new ArrayList<>();
        Study study = Study.of(run(sweep, jobs), sweep.repeats(), provenance).presentedAs(reports.title, 0);
        console.out().print(reports.json ? JsonReport.summary(study) : TextReport.summary(study, reports.groupings));
        console.out().flush();
        if (jobsFile != null && captured != null) {
            JobsCsv.write(jobs, captured);
        } else if (jobsFile != null) {
            AtomicFile.write(jobsFile, out -> JobsCsv.write(jobs, out));
        }
        reports.writeFiles(study);
        return ExitStatus.OK;
    }

    /** Keeps the jobs of the first repeat, if they are to be written. */
    private List<Run> run(Sweep sweep, List<JobRecord> jobs) {
        List<Integer> cells = sweep.share(1, 1);
        ObjIntConsumer<List<JobRecord>> keep = (records, cell) -> {
            if (cell == 0) {
                jobs.addAll(records);
            }
        };
        try (ProgressBar progress = new ProgressBar(console, sweep.steps(cells), System::nanoTime)) {
            return new SweepRunner(sweep)
                    .run(
                            cells,
                            options.threads,
                            new SweepRunner.Wanted(
                                    reports.page != null, false, jobsFile == null ? null : keep, progress::step));
        }
    }
}
