package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The table of commands, and their parsing by Picocli. */
@Command(
        name = "allot",
        synopsisSubcommandLabel = "COMMAND",
        description = "A graph-matching resource scheduler simulator.",
        footer = {
            "",
            "Example:",
            "  allot query -L graphs/rabbit.json",
            "",
            "'allot COMMAND --help' describes a command."
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Done. A refused request is an answer, not a failure.",
            "1:Bad input, failed output, or a check that failed.",
            "2:The command line is wrong.",
            "3:Out of memory, or a bug.",
            "130:Interrupted.",
            "141:The reader of standard output went away."
        })
final class Commands {
    private final Console console;
    private final boolean runsCase;
    private final Map<String, Supplier<Callable<Integer>>> table = new LinkedHashMap<>();

    Commands(Console console, @Nullable OutputStream answers) {
        this.console = console;
        runsCase = answers != null;
        table.put("query", () -> new QueryCommand(console, answers));
        table.put("simulate", () -> new SimulateCommand(console, answers));
        table.put("compare", () -> new CompareCommand(console));
        table.put("forecast", () -> new ForecastCommand(console));
        table.put("site", () -> new SiteCommand(console));
        table.put("flux", () -> new FluxCommand(console));
        table.put("verify", () -> new VerifyCommand(console));
        table.put("graph", () -> new GraphCommand(console));
        table.put("jobspec", () -> new JobspecCommand(console));
        table.put("validate", () -> new ValidateCommand(console));
    }

    /** Returns a parser that knows every command. */
    CommandLine parser() {
        return parser(List.copyOf(table.keySet()));
    }

    private CommandLine parser(List<String> names) {
        CommandLine root = withHelp(this);
        for (String name : names) {
            CommandLine command =
                    withHelp(Objects.requireNonNull(table.get(name)).get());
            // As with resource-query, the last of a repeated option counts, and a long one may be cut short.
            // The variants of a case override its options in that way too.
            command.setOverwrittenOptionsAllowed(name.equals("query") || runsCase);
            command.setAbbreviatedOptionsAllowed(name.equals("query"));
            root.addSubcommand(command);
        }
        return Converters.registeredIn(root)
                .setOut(new PrintWriter(console.out(), true, UTF_8))
                .setErr(new PrintWriter(console.err(), true, UTF_8))
                .setColorScheme(Help.defaultColorScheme(console.colour() ? Help.Ansi.ON : Help.Ansi.OFF))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    /** Gives a command {@code -h} and {@code -V}, and the defaults that its help quotes. */
    private static CommandLine withHelp(Object command) {
        String version =
                Objects.requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "(unpackaged)");
        CommandLine parser = new CommandLine(command).setResourceBundle(new Defaults());
        parser.getCommandSpec().mixinStandardHelpOptions(true).version("allot " + version);
        return parser;
    }

    /** Runs the command that the arguments name. Reflection is slow, so Picocli is shown no other. */
    int execute(String[] args) throws Exception {
        CommandLine root = args.length > 0 && table.containsKey(args[0]) ? parser(List.of(args[0])) : parser();
        try {
            ParseResult parsed = root.parseArgs(args);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitStatus.OK;
            }
            if (!parsed.hasSubcommand()) {
                root.usage(root.getErr(), Help.Ansi.OFF);
                return ExitStatus.USAGE;
            }
            Callable<Integer> command =
                    parsed.subcommand().commandSpec().commandLine().getCommand();
            return command.call();
        } catch (ParameterException fault) {
            console.err().println("allot: " + describe(fault));
            console.err()
                    .println("Try '" + fault.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return ExitStatus.USAGE;
        }
    }

    private String describe(ParameterException fault) {
        if (fault instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                List<String> options = new ArrayList<>();
                for (OptionSpec option : fault.getCommandLine().getCommandSpec().options()) {
                    options.add(option.longestName());
                }
                return "unknown option " + InputException.quote(word) + Suggestions.hint(word, options);
            }
            return fault.getCommandLine().getParent() == null
                    ? Suggestions.unknown("command", word, table.keySet())
                    : "unexpected argument " + InputException.quote(word);
        }
        return String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
    }
}
