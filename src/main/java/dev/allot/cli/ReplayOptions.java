package dev.allot.cli;

import dev.allot.graph.io.GraphFiles;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.PolicyException;
import dev.allot.sim.Machine;
import dev.allot.sim.Reservations;
import dev.allot.sim.Scenario;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceFiles;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that {@code simulate} and {@code compare} share. */
final class ReplayOptions {
    static final String DEFAULT_QUEUE = "easy";

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "GRAPH",
            description = "The resource graph. Without one, an SWF log gets the flat machine that its header states.")
    private @Nullable Path graphFile;

    @Option(
            names = "--procs",
            paramLabel = "core|node",
            description = "What a processor of an SWF or sacct log is. Default: core if the graph has cores.")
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

    Loaded load(Path traceFile) {
        if (graphFile != null) {
            Machine machine = new Machine(GraphFiles.load(graphFile));
            Processor usual = machine.total("core") > 0 ? Processor.CORE : Processor.NODE;
            return new Loaded(TraceFiles.read(traceFile, Objects.requireNonNullElse(processor, usual)), machine);
        }
        Processor unit = Objects.requireNonNullElse(processor, Processor.NODE);
        Trace trace = TraceFiles.read(traceFile, unit);
        if (trace.processors() == 0) {
            throw new InputException(
                    Location.of(trace.name()),
                    "the trace does not say what machine it ran on (as '; MaxProcs: N' does in SWF); give one with -L");
        }
        return new Loaded(trace, Machine.flat(trace.processors(), unit));
    }

    @Nullable
    Path graphFile() {
        return graphFile;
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
