package dev.allot.cli;

import dev.allot.Settings;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.GraphFiles;
import dev.allot.graph.io.LoadOptions;
import dev.allot.io.Inputs;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.PolicyException;
import dev.allot.queue.slurm.SlurmPolicy;
import dev.allot.sim.Machine;
import dev.allot.sim.Reservations;
import dev.allot.sim.Scenario;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.read.TraceFiles;
import dev.allot.site.Site;
import dev.allot.site.load.SiteFiles;
import dev.allot.site.machine.NodeCounts;
import dev.allot.site.machine.SiteGraph;
import dev.allot.site.yaml.SiteReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that {@code simulate} and {@code compare} share. */
final class ReplayOptions {
    private static final String DEFAULT_QUEUE = "easy";

    /** The types of an hwloc file that a replay in threads needs. */
    private static final Set<String> WITH_THREADS = Set.of("node", "core", "pu");

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "GRAPH",
            description =
                    "The resource graph. Default: the site's machine, or the flat one that an SWF log's header states.")
    private @Nullable Path graphFile;

    @Option(
            names = "--site",
            paramLabel = "PATH",
            description = "The site whose rules hold: a folder of Slurm's files or of"
                    + " 'scontrol show' output, Flux's TOML, or a site file.")
    private @Nullable Path sitePath;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Change one setting of the site, named as in slurm.conf or"
                    + " by its dotted path in the site file. May be repeated.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--procs",
            paramLabel = "core|node|thread",
            description = "What a processor of an SWF or sacct log is. Default: core if the graph has cores;"
                    + " for a sacct log under a Slurm site, thread.")
    private @Nullable Processor processor;

    @Option(
            names = "--pass",
            paramLabel = "event|instant",
            description = "Schedule after each event, or once after all those of a second."
                    + " Default: instant for conservative, else event.")
    private @Nullable PassTiming timing;

    @Option(
            names = "--reservations",
            paramLabel = "auto|amount|pinned",
            description = "Whether a reservation holds an amount or named resources."
                    + " Default: auto, an amount where jobs ask for interchangeable units.")
    private Reservations reservations = Reservations.AUTO;

    @Option(
            names = "--queue-depth",
            paramLabel = "N",
            converter = Positive.class,
            description = "Let the queue policy see only the first N waiting jobs. Default: all.")
    private int queueDepth = Integer.MAX_VALUE;

    @Option(
            names = "--reservation-depth",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many waiting jobs hybrid protects. Default: ${DEFAULT-VALUE}.")
    private int reservationDepth = 64;

    @Option(
            names = "--span-cost",
            paramLabel = "SHARE",
            converter = Share.class,
            description =
                    "Lengthen a job's run by this share, such as 0.1 or 10%%, for each level above the nodes at which"
                            + " it spans more than the least possible. Default: placement costs no time.")
    private double spanCost;

    @Option(names = "--json", description = "Print the results as JSON.")
    boolean json;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write a self-contained page of charts.")
    @Nullable
    Path report;

    /** A trace and the machine to replay it on. */
    record Loaded(Trace trace, Machine machine) {}

    Site site() {
        return sitePath == null && overrides.isEmpty()
                ? Site.NONE
                : SiteReader.read(SiteFiles.read(sitePath, overrides));
    }

    Loaded load(Path traceFile, Site site) {
        if (graphFile != null || !site.hardware().nodes().isEmpty()) {
            Machine machine = new Machine(graphFile != null ? graph(graphFile) : SiteGraph.of(site.hardware()));
            TraceContext context = new TraceContext(processor, machine.total("core") > 0, machine::counts, site);
            return new Loaded(TraceFiles.read(traceFile, context), machine);
        }
        Processor unit = Objects.requireNonNullElse(processor, Processor.NODE);
        Trace trace = TraceFiles.read(traceFile, new TraceContext(unit, false, () -> null, site));
        if (trace.processors() == 0) {
            throw new InputException(
                    Location.of(trace.name()),
                    "the trace does not say what machine it ran on (as '; MaxProcs: N' does in SWF); give one with -L");
        }
        return new Loaded(trace, Machine.flat(trace.processors(), unit));
    }

    /** hwloc's threads are no part of the usual graph, so their number is copied to each node from one that has them. */
    private ResourceGraph graph(Path file) {
        ResourceGraph graph = GraphFiles.load(file);
        if (processor != Processor.THREAD) {
            return graph;
        }
        NodeCounts nodes = new NodeCounts(graph);
        NodeCounts threaded = Files.isRegularFile(file) || Files.isDirectory(file)
                ? new NodeCounts(GraphFiles.load(List.of(file), new LoadOptions(null, WITH_THREADS, false)))
                : nodes;
        if (threaded.graph().typeNamed("pu") < 0
                && threaded.builds().stream().allMatch(build -> build.threads() == 1)) {
            throw new InputException(
                    Location.of(Inputs.name(file)),
                    "--procs thread needs hwloc's threads, or a property 'threads' on the nodes");
        }
        GraphBuilder copy = graph.toBuilder();
        for (int number = 0; number < nodes.count(); number++) {
            Map<String, String> properties = new TreeMap<>(graph.properties(nodes.vertex(number)));
            properties.put(
                    NodeCounts.THREADS, Integer.toString(threaded.build(number).threads()));
            copy.setProperties(nodes.vertex(number), properties);
        }
        return copy.build();
    }

    /** Returns the files that the options name, with the given ones. */
    List<Path> inputs(List<Path> others) {
        return Stream.of(
                        others.stream(),
                        Stream.ofNullable(graphFile),
                        Stream.ofNullable(sitePath).flatMap(SiteCommand::filesOf))
                .flatMap(files -> files)
                .toList();
    }

    static String usualMatch(Site site) {
        return site.isSlurm() ? SlurmPolicy.NAME : Settings.DEFAULT.policy().name();
    }

    static String usualQueue(Site site) {
        return site.isSlurm() ? SlurmPolicy.NAME : DEFAULT_QUEUE;
    }

    Scenario scenario(String match, String queue) {
        QueuePolicy policy = QueuePolicy.named(queue);
        PassTiming chosen;
        try {
            chosen = Objects.requireNonNullElse(timing, policy.timing());
        } catch (Exception | Error fault) {
            throw PolicyException.of("queue policy '" + queue + "'", fault);
        }
        return new Scenario(
                MatchPolicy.named(match), policy, chosen, reservations, queueDepth, reservationDepth, spanCost);
    }

    /** The names of the queue policies, for help and completion. */
    static final class QueueNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return QueuePolicy.names().iterator();
        }
    }

    /** Reads a decimal or a percentage. */
    static final class Share implements ITypeConverter<Double> {
        private static final double MOST = 5;

        @Override
        public Double convert(String text) {
            double share = text.matches("([0-9]+\\.?[0-9]*|\\.[0-9]+)%?")
                    ? Double.parseDouble(text.replace("%", "e-2"))
                    : Double.NaN;
            if (Double.isNaN(share) || share > MOST) {
                throw new TypeConversionException("'" + text + "' is not a share from 0 to 5, such as 0.1 or 10%");
            }
            return share;
        }
    }

    /** Reads a whole number from 1 up. */
    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("0*[1-9][0-9]{0,8}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999999");
            }
            return Integer.valueOf(text);
        }
    }
}
