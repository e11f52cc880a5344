package dev.allot.cli;

import dev.allot.cli.console.Console;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parses the usual command lines of {@code query} and {@code simulate} without Picocli, whose reflection takes longer than starting
 * the JVM, loading a small graph and answering put together.
 *
 * <p>Whatever this accepts, Picocli reads the same way. Anything else, and so every mistake, is left to Picocli.
 */
final class PlainArguments {
    private PlainArguments() {}

    /** Returns the command with its options set, or null if the arguments are not plain. */
    static @Nullable Callable<Integer> parse(String[] args, Console console, @Nullable OutputStream answers) {
        String name = args.length == 0 ? "" : args[0];
        if (name.equals("query")) {
            QueryCommand query = new QueryCommand(console, answers);
            return setAll(args, flag -> setFlag(flag, query), (option, value) -> setOption(option, value, query))
                            && !query.files.isEmpty()
                    ? query
                    : null;
        }
        if (name.equals("simulate")) {
            SimulateCommand simulate = new SimulateCommand(console, answers);
            return setAll(args, word -> setWord(word, simulate), (option, value) -> setOption(option, value, simulate))
                            && simulate.hasTrace()
                    ? simulate
                    : null;
        }
        return null;
    }

    private static boolean setAll(String[] args, Predicate<String> loneWords, BiPredicate<String, String> options) {
        for (int i = 1; i < args.length; i++) {
            String word = args[i];
            if (loneWords.test(word)) {
                continue;
            }
            int equals = word.startsWith("--") ? word.indexOf('=') : -1;
            if (equals < 0 && i + 1 == args.length) {
                return false;
            }
            String option = equals < 0 ? word : word.substring(0, equals);
            String value = equals < 0 ? args[++i] : word.substring(equals + 1);
            if (!isPlain(value) || !options.test(option, value)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPlain(String value) {
        return !value.isEmpty() && !value.startsWith("-");
    }

    private static boolean setFlag(String flag, QueryCommand query) {
        switch (flag) {
            case "--fluxion" -> query.fluxion = true;
            case "--json" -> query.json = true;
            case "--nslots" -> query.nslots = true;
            case "--no-nslots" -> query.nslots = false;
            case "-e", "--elapse-time" -> query.timed = true;
            case "-d", "--disable-prompt" -> query.noPrompt = true;
            default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean setOption(String option, String value, QueryCommand query) {
        switch (option) {
            case "-L", "--load-file" -> query.files.add(value);
            case "-f", "--load-format" -> query.loadFormat = value;
            case "-W", "--load-allowlist" -> query.allowlists.add(value);
            case "-S", "--match-subsystems" -> query.subsystems = value;
            case "-P", "--match-policy" -> query.policy = value;
            case "-T", "--traverser-policy", "--traverser" -> query.traverser = value;
            case "-F", "--match-format" -> query.format = value;
            case "--emit" -> query.emit = value;
            case "--spare" -> query.spare = value;
            case "--levels" -> query.levels = value;
            case "-p", "--prune-filters" -> query.pruneFilters.add(value);
            case "-t", "--test-output" -> query.answerFile = value;
            case "-r", "--reserve-vtx-vec" -> query.reservedVertices = value;
            default -> {
                return false;
            }
        }
        return true;
    }

    private static boolean setWord(String word, SimulateCommand simulate) {
        if (word.equals("--json") && !simulate.reports.json) {
            simulate.reports.json = true;
        } else if (isPlain(word) && !simulate.hasTrace()) {
            simulate.traceFile = Path.of(word);
        } else {
            return false;
        }
        return true;
    }

    /** Here an option that is repeated is a mistake, or makes a list. */
    private static boolean setOption(String option, String value, SimulateCommand simulate) {
        MachineOptions machines = simulate.options.machines;
        if ((option.equals("-L") || option.equals("--load-file")) && machines.graphs == null) {
            machines.graphs = List.of(value);
        } else if (option.equals("--site") && machines.sites == null) {
            machines.sites = List.of(value);
        } else if ((option.equals("-P") || option.equals("--match-policy")) && simulate.match == null) {
            simulate.match = value;
        } else if (option.equals("--queue") && simulate.queue == null) {
            simulate.queue = value;
        } else if (option.equals("--jobs") && simulate.jobsFile == null) {
            simulate.jobsFile = Path.of(value);
        } else if (option.equals("--set")) {
            machines.overrides.add(value);
        } else {
            return false;
        }
        return true;
    }
}
