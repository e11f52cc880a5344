package dev.allot.cli;

import static java.util.Objects.requireNonNull;

import dev.allot.cli.console.Console;
import dev.allot.flux.FluxScheduler;
import dev.allot.flux.GivenGraph;
import dev.allot.flux.LiveSettings;
import dev.allot.graph.io.GraphFiles;
import dev.allot.io.Inputs;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.queue.QueueSettings;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Schedules the jobs of a running Flux instance. */
@Command(
        name = "flux",
        sortOptions = false,
        description = "Be the scheduler of the Flux instance at FLUX_URI.",
        footerHeading = "%nExample:%n",
        footer = {
            "  flux module remove sched-simple",
            "  allot flux -P lonode --queue easy &",
            "  flux run -N2 hostname"
        })
final class FluxCommand implements Callable<Integer> {
    private final Console console;

    @Option(
            names = {"-P", "--match-policy"},
            paramLabel = "POLICY",
            description =
                    "The match policy. Default: Fluxion's in the instance's configuration, or else ${bundle:default.policy}.")
    private @Nullable String match;

    @Option(
            names = "--queue",
            paramLabel = "QUEUE",
            completionCandidates = ReplayOptions.QueueNames.class,
            description = "The queue policy: ${COMPLETION-CANDIDATES}. Default: Fluxion's, or else "
                    + QueueSettings.USUAL_POLICY + ".")
    private @Nullable String queue;

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "GRAPH",
            description =
                    "A graph that adds to the instance's R, such as chassis and disks. Default: the R, with its JGF.")
    private @Nullable Path graph;

    @Option(names = "--pass", paramLabel = "event|instant", description = ReplayOptions.PASS_HELP)
    private @Nullable PassTiming timing;

    @Option(
            names = "--queue-depth",
            paramLabel = "N",
            converter = Converters.Depth.class,
            description = ReplayOptions.QUEUE_DEPTH_HELP)
    private @Nullable Integer queueDepth;

    @Option(
            names = "--reservation-depth",
            paramLabel = "N",
            converter = Converters.Depth.class,
            description = ReplayOptions.RESERVATION_DEPTH_HELP)
    private @Nullable Integer reservationDepth;

    @Option(
            names = "--record",
            paramLabel = "FILE",
            description = "Write what happens as a JSON Lines trace. An earlier record in the file is continued.")
    private @Nullable Path record;

    FluxCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException, IOException {
        MatchPolicy policy = match == null ? null : MatchPolicy.named(match);
        String name = queue;
        Supplier<QueuePolicy> queues = name == null ? null : () -> QueuePolicy.named(name);
        if (queues != null) {
            requireNonNull(queues.get());
        }
        String uri = System.getenv("FLUX_URI");
        if (uri == null || uri.isEmpty()) {
            throw new InputException("FLUX_URI is not set; run this inside a Flux instance, as under 'flux start'");
        }
        GivenGraph given =
                graph == null ? null : new GivenGraph(GraphFiles.load(graph, console.warnings()), Inputs.name(graph));
        FluxScheduler.run(
                uri,
                new LiveSettings(policy, queues, timing, queueDepth, reservationDepth, given, record),
                () -> System.currentTimeMillis() / 1000.0,
                line -> console.err().println("allot: " + InputException.printable(line)));
        return ExitStatus.OK;
    }
}
