package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point: picks the command and turns its faults into one line and an exit status. */
@Command(
        name = "allot",
        mixinStandardHelpOptions = true,
        description = "A graph-matching resource scheduler simulator.")
public final class Main {
    private Main() {}

    /** Runs one command on the process's standard streams, and exits with its status. */
    public static void main(String[] args) {
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        String terminals = System.getProperty("allot.terminals", "");
        System.exit(run(
                new Console(
                        System.in,
                        out,
                        err,
                        terminals.contains("0"),
                        terminals.contains("1"),
                        terminals.contains("2"),
                        null),
                args));
    }

    /** Runs one command and returns its exit status. */
    public static int run(Console console, String... args) {
        CommandLine root = new CommandLine(new Main());
        root.addSubcommand(new QueryCommand(console));
        root.addSubcommand(new GraphCommand(console));
        root.addSubcommand(new JobspecCommand(console));
        root.addSubcommand(new ValidateCommand(console));
        root.addSubcommand(new SimulateCommand(console));
        root.addSubcommand(new CompareCommand(console));
        root.setOut(new PrintWriter(console.out(), true, UTF_8));
        root.setErr(new PrintWriter(console.err(), true, UTF_8));
        root.setExpandAtFiles(false);
        root.setCaseInsensitiveEnumValuesAllowed(true);
        root.setExecutionExceptionHandler((fault, command, parsed) -> {
            if (!(fault instanceof InputException)) {
                throw fault;
            }
            console.err().println("allot: " + fault.getMessage());
            if (fault instanceof SyntaxException syntax) {
                syntax.caretLines().forEach(line -> console.err().println("  " + line));
            }
            return ExitStatus.FAILED;
        });
        int status = root.execute(args);
        console.out().flush();
        return status;
    }
}
