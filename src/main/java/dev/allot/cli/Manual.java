package dev.allot.cli;

import dev.allot.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Writes the man pages and the shell completion of the archive, from the same model as {@code --help}. */
public final class Manual {
    private final StringBuilder roff = new StringBuilder();

    private Manual() {}

    /** Takes the {@code share} folder to fill. The build runs this. */
    public static void main(String[] args) throws IOException {
        Path share = Path.of(args[0]);
        CommandLine root =
                new Commands(Console.piped(InputStream.nullInputStream(), System.out, System.err), null).parser();
        Path completions = Files.createDirectories(share.resolve("bash-completion/completions"));
        Files.writeString(completions.resolve("allot"), AutoComplete.bash("allot", root));
        Path pages = Files.createDirectories(share.resolve("man/man1"));
        List<CommandLine> commands = new ArrayList<>(root.getSubcommands().values());
        commands.add(root);
        for (CommandLine command : commands) {
            CommandSpec spec = command.getCommandSpec();
            Files.writeString(pages.resolve(spec.qualifiedName("-") + ".1"), new Manual().page(spec));
        }
    }

    private String page(CommandSpec command) {
        UsageMessageSpec usage = command.usageMessage();
        String name = command.qualifiedName("-");
        request(".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" allot");
        request(".SH NAME");
        text(name + " - " + usage.description()[0]);
        request(".SH SYNOPSIS");
        Help help = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
        text(help.abbreviatedSynopsis().strip());
        request(".SH DESCRIPTION");
        text(String.join(" ", usage.description()));
        for (CommandLine child : command.subcommands().values()) {
            CommandSpec spec = child.getCommandSpec();
            item(spec.qualifiedName("-") + "(1)", spec.usageMessage().description());
        }
        request(".SH OPTIONS");
        command.positionalParameters().forEach(operand -> item(operand.paramLabel(), operand.description()));
        command.options().stream()
                .filter(option -> !option.hidden())
                .forEach(option -> item(String.join(", ", option.names()) + value(option), option.description()));
        request(".SH EXIT STATUS");
        command.root().usageMessage().exitCodeList().forEach(this::item);
        request(".SH EXAMPLES\n.nf");
        help.footer()
                .lines()
                .filter(line -> line.startsWith(" "))
                .forEach(line -> text(line.substring(Math.min(2, line.length()))));
        request(".fi");
        return roff.toString();
    }

    private static String value(OptionSpec option) {
        return option.arity().max() == 0 ? "" : " " + option.paramLabel();
    }

    private void item(String term, String... description) {
        request(".TP\n.B");
        text(term);
        text(String.join(" ", description));
    }

    private void request(String line) {
        roff.append(line).append('\n');
    }

    /** The empty glyph in front keeps a leading dot from being read as a request. */
    private void text(String line) {
        request((line.startsWith(".") ? "\\&" : "")
                + line.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq"));
    }
}
