package dev.allot.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.Settings;
import dev.allot.cli.console.Console;
import dev.allot.cli.repl.Choices;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.notation.PolicyException;
import dev.allot.queue.QueueSettings;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.slurm.SlurmPolicy;
import dev.allot.report.Sweep;
import dev.allot.report.Trial;
import dev.allot.sim.Scenario;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Outset;
import dev.allot.sim.whatif.Repeats;
import dev.allot.sim.whatif.Testbed;
import dev.allot.sim.whatif.WhatIf;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that define the runs of {@code simulate} and {@code compare}. Nearly all take a list. */
final class ReplayOptions {
    static final String PASS_HELP = "Schedule after each event, or once after all those of a moment."
            + " Default: instant for conservative, else event.";
    static final String ZONE_HELP = "The site's time zone, such as Europe/Berlin, for times without an offset."
            + " Default: as the log's offsets have it, or else UTC.";
    static final String QUEUE_DEPTH_HELP = "Let the queue policy see only the first N waiting jobs. Default: all.";
    static final String RESERVATION_DEPTH_HELP =
            "How many waiting jobs hybrid protects. Default: " + QueueSettings.USUAL_RESERVATION_DEPTH + ".";

    @Mixin
    MachineOptions machines = new MachineOptions();

    @Option(
            names = "--pass",
            paramLabel = "event|instant",
            split = ",",
            hideParamSyntax = true,
            description = PASS_HELP)
    private @Nullable List<PassTiming> timings;

    @Option(
            names = "--reservations",
            paramLabel = "auto|amount|pinned",
            split = ",",
            hideParamSyntax = true,
            description = "Whether a reservation holds an amount or named resources."
                    + " Default: auto, an amount where jobs ask for interchangeable units.")
    private @Nullable List<Reservations> reservations;

    @Option(
            names = "--queue-depth",
            paramLabel = "N",
            split = ",",
            hideParamSyntax = true,
            converter = Converters.Depth.class,
            description = QUEUE_DEPTH_HELP)
    private @Nullable List<Integer> queueDepths;

    @Option(
            names = "--reservation-depth",
            paramLabel = "N",
            split = ",",
            hideParamSyntax = true,
            converter = Converters.Depth.class,
            description = RESERVATION_DEPTH_HELP)
    private @Nullable List<Integer> reservationDepths;

    @Option(
            names = "--span-cost",
            paramLabel = "SHARE",
            split = ",",
            hideParamSyntax = true,
            converter = Converters.Share.class,
            description =
                    "Lengthen a job's run by this share, such as 0.1 or 10%%, for each level above the nodes at which"
                            + " it spans more than the least possible. Default: placement costs no time.")
    private @Nullable List<Double> spanCosts;

    @Option(names = "--timezone", paramLabel = "ZONE", description = ZONE_HELP)
    private @Nullable ZoneId zone;

    @Option(
            names = "--warm-start",
            paramLabel = "auto|off|DATE",
            converter = WarmStartValue.class,
            description = "When to take over the running and waiting jobs of a sacct log."
                    + " Default: auto, when its export began.")
    private Outset outset = Outset.AUTO;

    @Mixin
    private WorkloadOptions workloads = new WorkloadOptions();

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many simulations run at once. Default: one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    /** The rows that the options ask for. No file has been read yet. */
    final class Plan {
        private final Grid grid = new Grid();
        private final IntFunction<Testbeds.Choice> testbed = machines.addTo(grid);
        private final IntFunction<WhatIf> whatIf = workloads.addTo(grid);
        private final Repeats repeats = workloads.repeats();
        private final Grid.Axis<Optional<String>> match;
        private final Grid.Axis<Optional<String>> queue;
        private final Grid.Axis<Optional<PassTiming>> timing;
        private final Grid.Axis<Optional<Reservations>> holding;
        private final Grid.Axis<Optional<Integer>> queueDepth;
        private final Grid.Axis<Optional<Integer>> reservationDepth;
        private final Grid.Axis<Optional<Double>> spanCost;

        private Plan(@Nullable List<String> matches, @Nullable List<String> queues) {
            // Every run states its policies, so they are no settings.
            match = grid.addIfGiven("", matches, name -> name);
            queue = grid.addIfGiven("", queues, name -> name);
            timing = grid.addIfGiven("pass", timings, Choices::word);
            holding = grid.addIfGiven("reservations", reservations, Choices::word);
            queueDepth = grid.addIfGiven("queue-depth", queueDepths, Converters.Depth::spell);
            reservationDepth = grid.addIfGiven("reservation-depth", reservationDepths, Converters.Depth::spell);
            spanCost = grid.addIfGiven("span-cost", spanCosts, WhatIf::spell);
        }

        int rows() {
            return grid.rows();
        }

        /** Reads every input and checks every row, so that no slip comes to light after hours of work. */
        Sweep load(Path traceFile) {
            Testbeds testbeds = new Testbeds(traceFile, zone, outset);
            List<Supplier<Scenario>> scenarios = IntStream.range(0, rows())
                    .mapToObj(row -> scenarios(
                            row, testbeds.site(testbed.apply(row).site()).isSlurm()))
                    .toList();
            return new Sweep(
                    IntStream.range(0, rows())
                            .mapToObj(row -> new Trial(
                                    testbedAt(row, testbeds),
                                    whatIf.apply(row),
                                    scenarios.get(row),
                                    grid.settings(row)))
                            .toList(),
                    repeats);
        }

        private Testbed testbedAt(int row, Testbeds testbeds) {
            Testbeds.Choice choice = testbed.apply(row);
            return testbeds.get(
                    choice, queueAt(row, testbeds.site(choice.site()).isSlurm()));
        }

        private String queueAt(int row, boolean isSlurm) {
            return queueName(queue.at(row).orElse(null), isSlurm);
        }

        /** Makes one at once, so that a mistyped policy need not wait for the trace to be read. */
        private Supplier<Scenario> scenarios(int row, boolean isSlurm) {
            scenario(row, isSlurm);
            return () -> scenario(row, isSlurm);
        }

        private Scenario scenario(int row, boolean isSlurm) {
            Scenario usual =
                    usualScenario(match.at(row).orElse(null), queue.at(row).orElse(null), isSlurm);
            return new Scenario(
                    usual.match(),
                    usual.queue(),
                    timing.at(row).orElse(usual.timing()),
                    holding.at(row).orElse(usual.reservations()),
                    queueDepth.at(row).orElse(usual.queueDepth()),
                    reservationDepth.at(row).orElse(usual.reservationDepth()),
                    spanCost.at(row).orElse(usual.spanCost()));
        }
    }

    /** Takes null for the usual one. */
    static String queueName(@Nullable String named, boolean isSlurm) {
        return requireNonNullElse(named, isSlurm ? SlurmPolicy.NAME : QueueSettings.USUAL_POLICY)
                .strip();
    }

    /** Returns a run under these policies, or with null the usual ones, in which nothing else is set. */
    static Scenario usualScenario(@Nullable String match, @Nullable String queue, boolean isSlurm) {
        String name = queueName(queue, isSlurm);
        QueuePolicy policy = QueuePolicy.named(name);
        PassTiming timing;
        try {
            timing = requireNonNull(policy.timing());
        } catch (Exception | Error fault) {
            throw PolicyException.of("queue policy '" + name + "'", fault);
        }
        String usualMatch =
                isSlurm ? SlurmPolicy.NAME : Settings.DEFAULT.policy().name();
        return new Scenario(
                MatchPolicy.named(requireNonNullElse(match, usualMatch).strip()),
                policy,
                timing,
                Reservations.AUTO,
                Integer.MAX_VALUE,
                QueueSettings.USUAL_RESERVATION_DEPTH,
                0);
    }

    /** Takes null for the policy that is usual under each site. */
    Plan plan(@Nullable List<String> matches, @Nullable List<String> queues) {
        return new Plan(matches, queues);
    }

    void findFilesBy(Console console) {
        machines.findFilesBy(console);
    }

    /** Returns the files that the options name, after the given ones. */
    List<Path> inputs(List<Path> others) {
        return Stream.concat(others.stream(), machines.inputs()).toList();
    }

    /** The names of the queue policies, for help and completion. */
    static final class QueueNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return QueuePolicy.names().iterator();
        }
    }

    /** Reads {@code --warm-start}. */
    static final class WarmStartValue implements ITypeConverter<Outset> {
        @Override
        public Outset convert(String text) {
            try {
                return Outset.parse(text);
            } catch (InputException e) {
                throw new TypeConversionException(e.reason());
            }
        }
    }
}
