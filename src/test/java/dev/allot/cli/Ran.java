package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.stream.Stream;

/** What a command printed and returned, when run in this process. */
record Ran(int status, String out, String err) {
    static Ran allot(Object... arguments) {
        return run(false, "", arguments);
    }

    /** Gives commands to the prompt. */
    static Ran query(String script, Object... options) {
        return run(
                false,
                script,
                Stream.concat(Stream.of("query"), Arrays.stream(options)).toArray());
    }

    static Ran onTerminal(Object... arguments) {
        return run(true, "", arguments);
    }

    private static Ran run(boolean terminal, String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = Console.of(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                terminal ? "012" : "");
        int status =
                Main.run(console, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Ran(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
