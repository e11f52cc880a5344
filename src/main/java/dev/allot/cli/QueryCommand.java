package dev.allot.cli;

import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.cli.console.Console;
import dev.allot.cli.repl.Choices;
import dev.allot.cli.repl.Prompt;
import dev.allot.cli.repl.PromptState;
import dev.allot.cli.repl.StateFile;
import dev.allot.cli.repl.Style;
import dev.allot.emit.Emit;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.GraphFiles;
import dev.allot.graph.io.GraphFormat;
import dev.allot.graph.io.GraphWriter;
import dev.allot.graph.io.LoadOptions;
import dev.allot.io.AtomicFile;
import dev.allot.io.Inputs;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** {@code allot query}: loads a machine and answers commands about it. Its flags are {@code resource-query}'s. */
@Command(
        name = "query",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Match jobspecs against a machine, at a prompt or from a script on standard input.",
        footer = {"", "Example:", "  echo 'match allocate node=2/slot/core=4' | allot query -L graphs/rabbit.json"})
final class QueryCommand implements Callable<Integer> {
    private static final Set<String> BESIDE_RESTORE =
            Set.of("--restore", "--json", "-P", "-F", "-t", "-o", "-g", "-e", "-d", "-r");

    private final Console console;
    private final @Nullable OutputStream captured;

    @Option(
            names = {"-L", "--load-file"},
            paramLabel = "PATH",
            description = "The graph. Several hwloc files, or a folder of them, make one cluster.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--restore",
            paramLabel = "FILE",
            description = "Go on from what the command 'save' wrote, in place of -L.")
    @Nullable
    String restore;

    @Option(names = "--json", negatable = true, description = "Answer each command with one line of JSON.")
    @Nullable
    Boolean json;

    @Option(
            names = {"-f", "--load-format"},
            paramLabel = "FORMAT",
            description = "hwloc, jgf, jgf_shorthand, grug, rv1exec, rv1exec_force or descriptor. Default: by content.")
    @Nullable
    String loadFormat;

    @Option(
            names = {"-W", "--load-allowlist"},
            paramLabel = "TYPES",
            description = "The types to keep from hwloc files, by commas.")
    List<String> allowlists = new ArrayList<>();

    @Option(
            names = {"-S", "--match-subsystems"},
            paramLabel = "NAME",
            description =
                    "CA, PA, C+PA or another of Fluxion's codes; or a subsystem's name. Default: ${DEFAULT-VALUE}.")
    String subsystems = "CA";

    @Option(
            names = {"-P", "--match-policy"},
            paramLabel = "POLICY",
            completionCandidates = PolicyNames.class,
            description = "${COMPLETION-CANDIDATES}; or options such as 'policy=low node_centric=true'."
                    + " Default: ${DEFAULT-VALUE}.")
    String policy = Settings.DEFAULT.policy().name();

    @Option(
            names = {"-T", "--traverser-policy", "--traverser"},
            paramLabel = "NAME",
            description = "simple, or flexible: sibling slots are alternatives. Default: ${DEFAULT-VALUE}.")
    String traverser = "simple";

    @Option(
            names = {"-F", "--match-format"},
            paramLabel = "FORMAT",
            description =
                    "simple, pretty_simple, rlite, rv1, rv1_nosched, rv1_shorthand, jgf, jgf_shorthand or canonical."
                            + " Default: ${DEFAULT-VALUE}.")
    String format = "simple";

    @Option(
            names = "--emit",
            paramLabel = "WHAT",
            description =
                    "Beneath an exclusive vertex: shadowed, pedantic or explicit. Default: ${bundle:default.emit}.")
    @Nullable
    String emit;

    @Option(
            names = "--spare",
            paramLabel = "TYPES",
            description = "The types outside their ancestors' exclusivity, or none. Default: ${bundle:default.spare}.")
    @Nullable
    String spare;

    @Option(
            names = "--levels",
            paramLabel = "RULE",
            description =
                    "skip: 'with' means anywhere beneath. exact: it means a child. Default: ${bundle:default.levels}.")
    @Nullable
    String levels;

    @Option(
            names = "--nslots",
            negatable = true,
            description = "Whether R has nslots. Default: ${bundle:default.nslots}.")
    @Nullable
    Boolean nslots;

    @Option(
            names = "--fluxion",
            description = "Behave as resource-query does wherever it is right. Other options override this.")
    boolean fluxion;

    @Option(
            names = "--budget",
            paramLabel = "STEPS",
            description = "The most backtracking for one request. Default: ${bundle:default.budget}.")
    @Nullable
    Long budget;

    @Option(
            names = {"-p", "--prune-filters"},
            paramLabel = "PAIRS",
            description =
                    "Steers the policy first, never whether a job fits. Default: ${bundle:default.prune-filters}.")
    List<String> pruneFilters = new ArrayList<>();

    @Option(
            names = {"-t", "--test-output"},
            paramLabel = "FILE",
            description = "Write the answers to this file.")
    @Nullable
    String answerFile;

    @Option(
            names = {"-o", "--graph-output"},
            paramLabel = "BASENAME",
            description = "At the end, write the graph to BASENAME.dot or .graphml.")
    @Nullable
    String graphOutput;

    @Option(
            names = {"-g", "--graph-format"},
            paramLabel = "FORMAT",
            description = "dot or graphml. Default: ${DEFAULT-VALUE}.")
    String graphFormat = "dot";

    @Option(
            names = {"-e", "--elapse-time"},
            description = "Print the time that each match takes.")
    boolean timed;

    @Option(
            names = {"-d", "--disable-prompt"},
            description = "Show no prompt on a terminal.")
    boolean noPrompt;

    @Option(
            names = {"-r", "--reserve-vtx-vec"},
            paramLabel = "N",
            description = "Accepted for resource-query's sake; it has no effect.")
    @Nullable
    String reservedVertices;

    /** Null if Picocli did not read the arguments. */
    @Spec
    @Nullable
    CommandSpec spec;

    /** Makes the command. If {@code captured} is given, it receives the answers in place of {@code -t}'s file. */
    QueryCommand(Console console, @Nullable OutputStream captured) {
        this.console = console;
        this.captured = captured;
    }

    /** The policies, for help and shell completion. */
    static final class PolicyNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return MatchPolicy.names().iterator();
        }
    }

    @Override
    public Integer call() {
        if (files.isEmpty() && restore == null) {
            throw new UsageException("Missing required option: '--load-file=PATH', or else '--restore=FILE'");
        }
        GraphFormat forced;
        List<String> needed = Subsystems.named(subsystems);
        Settings settings;
        Style style;
        String extension;
        try {
            forced = loadFormat == null ? null : GraphFormat.named(loadFormat);
            settings = settings(forced).withSubsystem(needed.get(0));
            style = new Style(Style.formatNamed(format), fluxion, timed, Boolean.TRUE.equals(json), false);
            extension = Choices.oneOf("graph format", graphFormat.toLowerCase(Locale.ROOT), List.of("dot", "graphml"));
        } catch (InputException badValue) {
            throw new UsageException(badValue.reason());
        }
        Path drawing = graphOutput == null ? null : console.resolve(graphOutput + "." + extension);
        if (answerPath() != null || drawing != null) {
            new OutputFiles(inputs(restore)).check(answerPath()).check(drawing);
        }
        long began = System.nanoTime();
        PromptState state;
        if (restore == null) {
            ResourceGraph graph = GraphFiles.load(
                    inputs(null), new LoadOptions(forced, commaSeparated(allowlists), fluxion), console.warnings());
            Subsystems.require(graph, needed);
            state = new PromptState(Scheduler.of(graph, settings), style);
        } else {
            state = restored(restore, settings, style);
        }
        boolean succeeded = converse(state, System.nanoTime() - began, drawing);
        if (drawing != null) {
            AtomicFile.write(drawing, out -> GraphWriter.write(state.scheduler().graph(), extension, out));
        }
        return succeeded || state.style().fluxion() ? ExitStatus.OK : ExitStatus.FAILED;
    }

    private boolean converse(PromptState state, long loadNanos, @Nullable Path drawing) {
        try (AtomicFile answers = createAnswerFile()) {
            OutputStream stream =
                    answers == null ? Objects.requireNonNullElse(captured, console.out()) : answers.stream();
            Prompt prompt = new Prompt(
                    state,
                    console,
                    stream,
                    saved -> new OutputFiles(inputs(null))
                            .avoid(answerPath())
                            .avoid(drawing)
                            .check(saved));
            if (timed && !state.style().json()) {
                prompt.reportLoad(loadNanos);
            }
            boolean succeeded = prompt.run(!noPrompt);
            if (answers != null) {
                answers.commit();
            }
            return succeeded;
        }
    }

    /** Of the saved settings, only those may be given anew that the prompt could change, or that change no answer. */
    private PromptState restored(String file, Settings settings, Style given) {
        ParseResult typed = Objects.requireNonNull(spec).commandLine().getParseResult();
        for (OptionSpec option : typed.matchedOptions()) {
            if (!BESIDE_RESTORE.contains(option.shortestName())) {
                throw new UsageException(option.shortestName()
                        + " cannot go with --restore: the saved state has its graph and settings");
            }
        }
        PromptState state = StateFile.read(inputs(file).get(0));
        Style saved = state.style();
        state.setStyle(new Style(
                saved.format(),
                saved.fluxion(),
                saved.timed() || timed,
                Objects.requireNonNullElse(json, saved.json()),
                saved.namesWriter()));
        if (typed.hasMatchedOption("-P")) {
            state.changePolicy(settings.policy());
        }
        if (typed.hasMatchedOption("-F")) {
            state.changeFormat(given.format());
        }
        return state;
    }

    private @Nullable Path answerPath() {
        return answerFile == null || answerFile.equals("-") || captured != null ? null : console.resolve(answerFile);
    }

    private @Nullable AtomicFile createAnswerFile() {
        Path answers = answerPath();
        return answers == null ? null : AtomicFile.create(answers);
    }

    /** Returns the saved state if one is given, or else the graph's files. */
    private List<Path> inputs(@Nullable String saved) {
        List<Path> paths = new ArrayList<>();
        for (String file : saved == null ? files : List.of(saved)) {
            Path path = console.resolve(file);
            if (Inputs.isStandardInput(path)) {
                throw new InputException(
                        "query reads its commands from standard input, so the graph cannot come from there");
            }
            paths.add(path);
        }
        return paths;
    }

    private Settings settings(@Nullable GraphFormat forced) {
        Settings settings = (fluxion ? Settings.FLUXION : Settings.DEFAULT)
                .withPolicy(MatchPolicy.named(policy))
                .withFlexibleSlots(Choices.oneOf("traverser", traverser, List.of("simple", "flexible"))
                        .equals("flexible"))
                .withPruneFilters(String.join(",", commaSeparated(pruneFilters)))
                .withJgfUnits(!fluxion || forced == null || forced == GraphFormat.GRUG);
        if (emit != null) {
            settings = settings.withEmit(Choices.constant("value for --emit", emit, Emit.values()));
        }
        if (spare != null) {
            settings = settings.withSpared(spare.equals("none") ? Set.of() : commaSeparated(List.of(spare)));
        }
        if (levels != null) {
            settings = settings.withExactLevels(Choices.oneOf("value for --levels", levels, List.of("skip", "exact"))
                    .equals("exact"));
        }
        if (nslots != null) {
            settings = settings.withNslots(nslots);
        }
        return budget == null ? settings : settings.withSearchBudget(budget);
    }

    private static Set<String> commaSeparated(List<String> lists) {
        Set<String> words = new LinkedHashSet<>();
        for (String list : lists) {
            for (String word : list.split(",", -1)) {
                if (!word.isBlank()) {
                    words.add(word.strip());
                }
            }
        }
        return words;
    }
}
