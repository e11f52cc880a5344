package dev.allot.cli;

import dev.allot.notation.InputException;
import dev.allot.report.FigureTarget;
import dev.allot.report.Run;
import dev.allot.report.SizingSearch;
import dev.allot.report.Trial;
import dev.allot.sim.whatif.Resize;
import dev.allot.sim.whatif.SearchRange;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The options with which {@code compare} chooses its own rows, to find where a figure meets a target. */
final class SearchOptions {
    private static final int USUAL_REPEATS = 10;
    private static final List<String> OF_LISTS = List.of("--shard", "--jobs", "--baseline");

    @Option(
            names = "--search",
            paramLabel = "WHAT=LEAST..MOST",
            description = "Find the least of what --resize takes, or the highest load, that meets --target:"
                    + " queue:gpu=+0..+32, new:h100=0..64 or load=0.5..2. Makes --repeat " + USUAL_REPEATS
                    + " the default.")
    private @Nullable String range;

    @Option(
            names = "--target",
            paramLabel = "FIGURE=MOST",
            description =
                    "Such as p95_wait=4h or 'p95_wait<4h'. The others are mean_wait, median_wait, max_wait, bounded_slowdown and utilisation_TYPE.")
    private @Nullable String target;

    @Option(
            names = "--for",
            paramLabel = "JOBS",
            description = "Whose figure that is: gpu, queue:NAME, account:NAME or user:NAME. Default: all jobs.")
    private @Nullable String group;

    boolean isGiven() {
        return range != null || target != null || group != null;
    }

    /** Checks the options, and returns the search for a trial of the machine as it is. Call it before the rows are planned. */
    BiFunction<Trial, Function<Trial, List<Run>>, SizingSearch> prepare(CommandSpec command, MachineOptions machines) {
        if (range == null || target == null) {
            throw new UsageException(
                    "a search needs both --search and --target, as in --search node=+0..+32 --target p95_wait=4h");
        }
        ParseResult given = command.commandLine().getParseResult();
        OF_LISTS.stream().filter(given::hasMatchedOption).findFirst().ifPresent(option -> {
            throw new UsageException(option + " does not go with --search, which chooses its own rows");
        });
        if (!given.hasMatchedOption("--repeat")) {
            command.findOption("--repeat").setValue(USUAL_REPEATS);
        }
        ResizeLists kinds = machines.kinds();
        SearchRange searched =
                read("--search", range, text -> SearchRange.parse(text, subject -> kinds.resize(subject, "0")));
        FigureTarget ofAll = read("--target", target, FigureTarget::parse);
        FigureTarget figure = group == null ? ofAll : read("--for", group, ofAll::among);
        List<Resize> others = machines.takeResizes(kinds);
        if (searched.isLoad()
                ? given.hasMatchedOption("--load")
                : others.stream().map(Resize::subject).anyMatch(searched.subject()::equalsIgnoreCase)) {
            throw new UsageException("--search chooses " + searched.subject() + ", so "
                    + (searched.isLoad() ? "--load" : "--resize") + " cannot");
        }
        return (asItIs, runner) -> new SizingSearch(asItIs, others, searched, figure, runner);
    }

    private static <T> T read(String option, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (InputException e) {
            throw new UsageException(option + " " + InputException.quote(text) + ": " + e.reason());
        }
    }
}
