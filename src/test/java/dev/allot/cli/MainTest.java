package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    private final ByteArrayOutputStream errors = new ByteArrayOutputStream();
    private final PrintStream err = new PrintStream(errors, true, UTF_8);

    static Set<String> commands() {
        Console console = Console.piped(InputStream.nullInputStream(), System.out, System.err);
        return new Commands(console, null).parser().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpWithAnExample(String command) {
        assertThat(Ran.allot(command, "--help").out()).contains("Example", "allot " + command);
        assertThat(Ran.allot("--help").out()).contains("\n  " + command + " ");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasShortHelpAndTheVersion(String command) {
        Ran version = Ran.allot("--version");

        assertThat(version.out()).startsWith("allot ");
        assertThat(Ran.allot(command, "-V")).isEqualTo(version);
        assertThat(Ran.allot(command, "-h")).isEqualTo(Ran.allot(command, "--help"));
        assertThat(Ran.allot(command, "-h").out()).doesNotContain("${", "null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            query    | node_centric=true'. Default: first.
            query    | or explicit. Default: shadowed.
            query    | or none. Default: ssd,storage.
            query    | a child. Default: skip.
            query    | has nslots. Default: --nslots.
            query    | one request. Default: 5000000.
            query    | job fits. Default: ALL:core,ALL:node.
            simulate | match policy. Default: first; under a Slurm site, slurm.
            compare  | match policies. Default: first; under a Slurm site, slurm.
            jobspec  | runs (default: true).
            """)
    void helpQuotesTheLibrarysDefaults(String command, String text) {
        assertThat(Ran.allot(command, "--help").out()).containsIgnoringWhitespaces(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            qeury                  | unknown command 'qeury'
            query                  | --load-file
            query -L x --emitt a   | unknown option '--emitt'
            query -L x stray       | unexpected argument 'stray'
            query -L x -P lo       | 'lo'
            query -L x -F r        | 'r'
            query -L x --budget no | 'no'
            """)
    void aWrongCommandLineGetsTwoLinesAtMost(String line, String cause) {
        Ran ran = Ran.allot((Object[]) line.split(" "));

        assertThat(ran.status()).isEqualTo(ExitStatus.USAGE);
        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).startsWith("allot: ").contains(cause);
        assertThat(ran.err().lines()).hasSizeLessThan(3);
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 141, ''", "No space left on device, 1, 'allot: standard output: No space left on device'"
    })
    void failedOutputEndsTheRunAndLeavesNoFile(String cause, int status, String message, @TempDir Path folder) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
        Console console = Console.piped(
                new ByteArrayInputStream("match allocate slot/core\nlist\n".getBytes(UTF_8)),
                new PrintStream(new StandardOutput(failing), false, UTF_8),
                err);

        assertThat(Main.run(console, "query", "-L", "graphs/rabbit.json", "-t", folder + "/out"))
                .isEqualTo(status);
        assertThat(errors.toString(UTF_8).strip()).isEqualTo(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aClosedPipeIsRecognisedInsideALibrarysFault() {
        Throwable wrapped = new IOException(new StandardOutput.Failure(new IOException("Broken pipe")));

        assertThat(Faults.report(wrapped, err, false)).isEqualTo(ExitStatus.CLOSED_PIPE);
        assertThat(errors.size()).isZero();
    }

    @Test
    void aCrashIsOneLine() {
        assertThat(Faults.report(new ExecutionException(new OutOfMemoryError()), err, false))
                .isEqualTo(ExitStatus.CRASHED);
        Faults.report(new StackOverflowError(), err, false);
        Faults.report(new IllegalStateException("two\nlines"), err, false);

        assertThat(errors.toString(UTF_8).lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("out of memory", "-Xmx"),
                        line -> assertThat(line).contains("nested too deeply", "-Xss"),
                        line -> assertThat(line).contains("two lines", "ALLOT_DEBUG=1"));
    }

    @Test
    void debuggingAddsTheTrace() {
        Faults.report(new IllegalStateException(), err, true);

        assertThat(errors.toString(UTF_8)).contains("\tat dev.allot.cli.MainTest");
    }
}
