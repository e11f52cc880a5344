package dev.allot.cli.console;

import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The standard streams of one run, so that tests and {@code allot verify} can run commands in process.
 *
 * @param out UTF-8 and buffered: flush it before waiting for input
 * @param inputIsTerminal whether a person is typing
 * @param outputIsTerminal whether {@code out} may carry escape codes
 * @param errorIsTerminal whether {@code err} may carry escape codes
 * @param folder where a relative path is looked up before the current folder; null for nowhere
 * @param warnings takes each line that tells of a probable mistake in an input
 */
public record Console(
        InputStream in,
        PrintStream out,
        PrintStream err,
        boolean inputIsTerminal,
        boolean outputIsTerminal,
        boolean errorIsTerminal,
        @Nullable Path folder,
        Consumer<String> warnings) {

    /** Returns a console that warns on {@code err}. {@code terminals} has the numbers of the streams that are one. */
    public static Console of(InputStream in, PrintStream out, PrintStream err, String terminals) {
        Consumer<String> warnings = line -> {
            out.flush();
            err.println("allot: " + InputException.printable(line));
        };
        return new Console(
                in,
                out,
                err,
                terminals.contains("0"),
                terminals.contains("1"),
                terminals.contains("2"),
                null,
                warnings);
    }

    /** Returns a console none of whose streams is a terminal. */
    public static Console piped(InputStream in, PrintStream out, PrintStream err) {
        return of(in, out, err, "");
    }

    /** Returns this console for a case: paths are looked up in its folder first, and warnings are not its output. */
    public Console ofCase(Path first, Consumer<String> apart) {
        return new Console(in, out, err, inputIsTerminal, outputIsTerminal, errorIsTerminal, first, apart);
    }

    /**
     * Returns the file that a path typed by the user stands for. It is sought in {@link #folder}, then in the current
     * folder, and last, if {@link #folder} is {@code SUITE/cases/NAME}, in {@code SUITE}.
     */
    public Path resolve(String typed) {
        Path path = Inputs.path(typed);
        if (folder == null) {
            return path;
        }
        if (Files.exists(folder.resolve(path))) {
            return folder.resolve(path);
        }
        Path parent = folder.toAbsolutePath().normalize().getParent();
        Path inSuite = parent != null && parent.endsWith("cases") ? parent.resolveSibling(path) : path;
        return Files.exists(path) || !Files.exists(inSuite) ? path : inSuite;
    }

    /** Returns whether output should be coloured: on a terminal, unless {@code NO_COLOR} is set. */
    public boolean colour() {
        String noColour = System.getenv("NO_COLOR");
        return outputIsTerminal && (noColour == null || noColour.isEmpty());
    }
}
