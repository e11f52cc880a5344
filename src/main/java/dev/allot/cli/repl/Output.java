package dev.allot.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import dev.allot.io.Inputs;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The prompt's three streams. Answers go where {@code -t} says; remarks, such as job lists and timings, always go to
 * standard output, as in {@code resource-query}.
 */
final class Output {

    private final Console console;
    private final OutputStream answers;

    private @Nullable InputException failure;

    Output(Console console, OutputStream answers) {
        this.console = console;
        this.answers = answers;
    }

    /** A failure to write is kept for {@link #flush}, because it must end the run and not just one command. */
    void answer(String text) {
        try {
            if (failure == null) {
                answers.write(text.getBytes(UTF_8));
            }
        } catch (IOException fault) {
            failure = Inputs.failure("the answers", fault);
        } catch (InputException fault) {
            failure = fault;
        }
    }

    boolean answersInColour() {
        return answers.equals(console.out()) && console.colour();
    }

    void remark(String line) {
        console.out().print(line + "\n");
    }

    /** Standard output is flushed first, so that the two streams read in order when they are one. */
    void error(String line) {
        console.out().flush();
        console.err().print(line + "\n");
        console.err().flush();
    }

    void flush() {
        if (failure != null) {
            throw failure;
        }
        if (console.out().checkError()) {
            throw new InputException("standard output is closed or full");
        }
    }
}
