package dev.allot.cli;

import java.io.InputStream;
import java.io.PrintStream;

/**
 * The standard streams of one run, so that tests and {@code allot verify} can run commands in process.
 *
 * @param out UTF-8 and buffered: flush it before waiting for input
 * @param inputIsTerminal whether a person is typing
 * @param outputIsTerminal whether {@code out} may carry escape codes
 * @param errorIsTerminal whether {@code err} may carry escape codes
 */
public record Console(
        InputStream in,
        PrintStream out,
        PrintStream err,
        boolean inputIsTerminal,
        boolean outputIsTerminal,
        boolean errorIsTerminal) {

    /** Returns a console none of whose streams is a terminal. */
    public static Console piped(InputStream in, PrintStream out, PrintStream err) {
        return new Console(in, out, err, false, false, false);
    }

    /** Returns whether output should be coloured: on a terminal, unless {@code NO_COLOR} is set. */
    public boolean colour() {
        String noColour = System.getenv("NO_COLOR");
        return outputIsTerminal && (noColour == null || noColour.isEmpty());
    }
}
