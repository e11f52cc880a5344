package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The entry point: runs a command and turns its faults into one line and an exit status. */
public final class Main {
    private Main() {}

    /**
     * Runs one command on the process's standard streams, and exits with its status. Java 17 cannot tell which of them
     * are terminals, so the launcher lists their numbers in the property {@code allot.terminals}.
     */
    public static void main(String[] args) {
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new StandardOutput(new FileOutputStream(FileDescriptor.out)), 1 << 16),
                false,
                UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        Console console = Console.of(System.in, out, err, System.getProperty("allot.terminals", ""));
        System.exit(run(console, args));
    }

    /** Runs one command and returns its exit status. */
    public static int run(Console console, String... args) {
        return runCapturing(console, null, args);
    }

    /** Runs one command. What {@code query -t} or {@code simulate --jobs} would write goes to {@code answers}. */
    static int runCapturing(Console console, @Nullable OutputStream answers, String[] args) {
        try {
            try {
                Callable<Integer> plain = PlainArguments.parse(args, console, answers);
                return plain != null ? plain.call() : new Commands(console, answers).execute(args);
            } finally {
                console.out().flush();
            }
        } catch (Exception | Error fault) {
            return Faults.report(fault, console.err(), "1".equals(System.getenv("ALLOT_DEBUG")));
        }
    }
}
