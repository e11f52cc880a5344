package dev.allot.cli;

import static java.util.Objects.requireNonNullElse;

import dev.allot.sim.whatif.Estimates;
import dev.allot.sim.whatif.Moment;
import dev.allot.sim.whatif.Repeats;
import dev.allot.sim.whatif.WhatIf;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that change a trace's jobs, choose those that are measured, and repeat a replay. */
final class WorkloadOptions {
    private static final int MOST_REPEATS = 1000;
    private static final long USUAL_JITTER = 10;

    @Option(
            names = "--load",
            paramLabel = "F",
            split = ",",
            hideParamSyntax = true,
            converter = Converters.Load.class,
            description = "Divide the gaps between submissions by F, from 0.01 to 100. Default: 1.")
    private @Nullable List<Double> loads;

    @Option(
            names = "--estimates",
            paramLabel = "logged|exact|Nx",
            split = ",",
            hideParamSyntax = true,
            description = "What jobs tell of their run times: as logged, the truth, or a multiple of it such as 2x.")
    private @Nullable List<Estimates> estimates;

    @Option(
            names = "--from",
            paramLabel = "WHEN",
            split = ",",
            hideParamSyntax = true,
            description =
                    "Measure the jobs submitted from this date, or offset such as 7d. Earlier ones run as warm-up.")
    private @Nullable List<Moment> froms;

    @Option(
            names = "--to",
            paramLabel = "WHEN",
            split = ",",
            hideParamSyntax = true,
            description = "Measure the jobs submitted before this date or offset.")
    private @Nullable List<Moment> tos;

    @Option(
            names = "--repeat",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "Run N times with small shifts of the submit times, and give means with 95%% intervals.")
    private int count = 1;

    @Option(
            names = "--jitter",
            paramLabel = "DURATION",
            converter = Converters.Seconds.class,
            description = "The largest of those shifts. Default: " + USUAL_JITTER + "s.")
    private @Nullable Long jitter;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the shifts. Default: 0.")
    private @Nullable Long seed;

    /** Adds these options to a grid, and returns their values by its rows. */
    IntFunction<WhatIf> addTo(Grid grid) {
        Grid.Axis<Double> load =
                grid.add("load", requireNonNullElse(loads, List.of(1.0)), WhatIf::spell, factor -> factor != 1);
        Grid.Axis<Estimates> estimate = grid.add(
                "estimates",
                requireNonNullElse(estimates, List.of(Estimates.LOGGED)),
                Estimates::toString,
                value -> !value.equals(Estimates.LOGGED));
        Grid.Axis<Period> period =
                grid.add("measured", periods(), Period::toString, value -> value.from != null || value.to != null);
        return row -> new WhatIf(load.at(row), estimate.at(row), period.at(row).from, period.at(row).to);
    }

    Repeats repeats() {
        if (count > MOST_REPEATS) {
            throw new UsageException("--repeat " + count + " is past the limit of " + MOST_REPEATS);
        }
        if (count == 1 && (jitter != null || seed != null)) {
            throw new UsageException("--jitter and --seed have no effect without --repeat 2 or more");
        }
        return count == 1
                ? Repeats.ONCE
                : new Repeats(count, requireNonNullElse(jitter, USUAL_JITTER), requireNonNullElse(seed, 0L));
    }

    private record Period(@Nullable Moment from, @Nullable Moment to) {
        @Override
        public String toString() {
            return ((from == null ? "" : "from " + from) + (to == null ? "" : " to " + to)).strip();
        }
    }

    /** The two lists go in pairs, and a single value goes with each of the other list's. */
    private List<Period> periods() {
        int starts = froms == null ? 1 : froms.size();
        int ends = tos == null ? 1 : tos.size();
        if ((starts != ends && starts != 1 && ends != 1) || starts * ends == 0) {
            throw new UsageException("--from and --to go in pairs, but there are " + starts + " and " + ends);
        }
        return IntStream.range(0, Math.max(starts, ends))
                .mapToObj(i -> new Period(
                        froms == null ? null : froms.get(i % starts), tos == null ? null : tos.get(i % ends)))
                .toList();
    }
}
