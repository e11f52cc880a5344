package dev.allot.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.Main;
import dev.allot.cli.console.Console;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PromptTest {
    private static final String SCRIPT = "# two jobs\nmatch allocate node=2{x} # whole\n\nm allocate slot/core\n";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    private int run(InputStream script, String... flags) {
        out.reset();
        err.reset();
        List<String> arguments = new ArrayList<>(List.of("query", "-L", "graphs/rabbit.json", "-P", "lonode"));
        arguments.addAll(List.of(flags));
        PrintStream buffered = new PrintStream(new BufferedOutputStream(out), false, UTF_8);
        return Main.run(
                Console.piped(script, buffered, new PrintStream(err, true, UTF_8)), arguments.toArray(String[]::new));
    }

    private int run(String script, String... flags) {
        return run(bytes(script), flags);
    }

    private static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    /** Returns a script that does something at the moment when the prompt, having read the first part, waits. */
    private static InputStream pausing(String first, Runnable meanwhile, String second) {
        InputStream pause = new InputStream() {
            @Override
            public int read() {
                meanwhile.run();
                return -1;
            }
        };
        return new SequenceInputStream(bytes(first), new SequenceInputStream(pause, bytes(second)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r"})
    void scriptsReadAlikeHoweverTheyWereSaved(String lineBreak) {
        assertThat(run(SCRIPT)).isZero();
        String clean = out.toString(UTF_8);
        assertThat(clean).contains("JOBID=2");
        String saved = SCRIPT.strip().replace("\n", lineBreak).replace(" ", "\t");
        for (byte[] script : List.of(("\uFEFF" + saved).getBytes(UTF_8), saved.getBytes(UTF_16))) {
            assertThat(run(new ByteArrayInputStream(script))).isZero();
            assertThat(out.toString(UTF_8)).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mach allocate node                      | unknown command 'mach'; did you mean 'match'?
            match allocate                          | usage: match HOW REQUEST
            match allocate node node                | usage: match HOW REQUEST
            match alocate node                      | did you mean 'allocate'?
            match allocate nowhere.yaml             | nowhere.yaml: no such file
            match allocate jobspec/cores            | jobspec/cores: no such file
            match allocate node=0                   | bad shape
            match allocate node --duration          | --duration needs a value
            match allocate node --durtion 1h        | did you mean '--duration'?
            match allocate node --requires 'a       | never closed
            match allocate node --requires a or b   | put a query of several words in quotes
            multi-match allocate node nowhere.yaml  | nowhere.yaml: no such file
            cancel 9                                | there is no job 9
            cancel one                              | 'one' is not a job id
            set-status /cluster0 sideways           | usage: set-status
            set-status /nowhere down                | the graph has no vertex /nowhere
            remove 3,99 false                       | the graph has no rank 99
            remove /cluster0                        | the root cannot be removed
            find status=up and (                    | the expression ends
            find statu=up                           | did you mean 'status'?
            advance soon                            | soon
            """)
    void aBadCommandGetsOneLineAndChangesNothing(String command, String cause) {
        run(SCRIPT);
        String expected = out.toString(UTF_8);
        assertThat(run("\n" + command + "\n" + SCRIPT)).isEqualTo(1);
        assertThat(err.toString(UTF_8))
                .startsWith("<stdin>:2: ")
                .contains(cause)
                .hasLineCount(1);
        assertThat(out.toString(UTF_8)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set-status /cluster0/chassis0 down",
                "set-status /cluster0/chassis0/hare0/socket0/core1 down",
                "remove 3",
                "remove /cluster0/chassis0/hare0/socket1"
            })
    void aReservationThatStartsShortGetsAWarning(String mishap) {
        String backlog =
                "m allocate node=16{x} --duration 9\nm allocate_orelse_reserve node=4{x}\nm allocate_orelse_reserve node{x}\n";
        run(backlog + mishap + "\nadvance 9\n");
        assertThat(err.toString(UTF_8))
                .startsWith("job 2 starts without all that it reserved")
                .hasLineCount(1);
    }

    @Test
    void theGraphIsNeverWrittenOver(@TempDir Path folder) throws IOException {
        Path graph = Files.copy(Path.of("graphs/node.xml"), folder.resolve("node.xml"));
        assertThat(run("", "-L", graph.toString(), "--test-out", graph.toString()))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("already reads or writes that file");
        assertThat(graph).hasSameBinaryContentAs(Path.of("graphs/node.xml"));
    }

    @Test
    void onlyUnderFluxionDoesTheShorthandWriterStayNamed() {
        String script = "m allocate node{x}\nm allocate slot/core\n";
        run(script, "-F", "rv1_shorthand", "--fluxion");
        assertThat(out.toString(UTF_8)
                        .lines()
                        .filter(line -> line.endsWith("]}, \"writer\": \"fluxion:jgf_shorthand\"}}")))
                .hasSize(2);
        run(script, "-F", "rv1_shorthand");
        assertThat(out.toString(UTF_8)).containsOnlyOnce("writer");
    }

    @Test
    void aBadQueryShowsACaret() {
        run("match allocate node --requires 'a or'\n");
        assertThat(err.toString(UTF_8)).endsWith("  a or\n      ^\n");
    }

    @Test
    void aRefusalGivesItsReasonAndIsNoFailure() {
        assertThat(run("match allocate node=17\n")).isZero();
        assertThat(out.toString(UTF_8)).contains("No matching resources found").doesNotContain("Unsatisfiable");
        assertThat(err.toString(UTF_8)).isEqualTo("job 1 can never run: needs 17 nodes, at most 16 fit\n");
    }

    @Test
    void underFluxionThereAreNoReasonsAndNoFailures() {
        assertThat(run("match allocate node=17\ncancel 9\n", "--fluxion")).isZero();
        assertThat(err.toString(UTF_8)).isEqualTo("<stdin>:2: there is no job 9\n");
    }

    @Test
    void answersAreFlushedBeforeWaiting() {
        List<String> seen = new ArrayList<>();
        run(pausing("get-status /cluster0\nget-st", () -> seen.add(out.toString(UTF_8)), "atus /cluster0\n"));
        assertThat(seen).containsExactly("/cluster0 is up\n");
    }

    @Test
    void aJobspecThatChangesIsReadAgainWhateverItsTimestamp(@TempDir Path folder) throws IOException {
        String text = "{\"resources\": [{\"type\": \"node\", \"count\": 1}], \"attributes\": {}}";
        Path file = Files.writeString(folder.resolve("a job.json"), text);
        FileTime written = Files.getLastModifiedTime(file);
        String command = "match without_allocating '" + file + "'\n";
        Runnable edit = () -> {
            try {
                Files.setLastModifiedTime(Files.writeString(file, text.replace('1', '2')), written);
            } catch (IOException fault) {
                throw new UncheckedIOException(fault);
            }
        };
        run(pausing(command, edit, command), "-F", "rv1_nosched");
        assertThat(out.toString(UTF_8)).containsSubsequence("[\"hare0\"]", "[\"hare[0-1]\"]");
    }

    @Test
    void jobsAreListedWithTheirStates() {
        run("m allocate node=16{x} --duration 1m\nm allocate_orelse_reserve node\nm allocate_orelse_reserve node\n"
                + "cancel 3\nlist\nadvance 60\ninfo 1\nstat\nquit\ninfo 2\n");
        assertThat(out.toString(UTF_8))
                .containsSubsequence(
                        "INFO: 1, ALLOCATED, 0, node=16{x}, ",
                        "INFO: 2, RESERVED, 60, node, ",
                        "INFO: 3, CANCELED, 60, node, ",
                        "INFO: 1, COMPLETED, ",
                        "INFO: Num. of Jobs Matched: 3")
                .doesNotContain("INFO: 2, ALLOCATED");
    }

    @Test
    void mangledScriptsNeverGiveAnythingButLocatedErrors() {
        List<String> commands = List.of(
                "match allocate_orelse_reserve slot=2{a}/[node{x}/slot{b}/core=2+;ssd=150{-x}] --duration 10m",
                "why [node=3/slot{a}/gpu;slot=9{b}/core=4] --requires='batch or -rank:1-2'",
                "find (status=up and sched-now=allocated) or names=hare[1-3] jobid-tag=1 agfilter=t",
                "set-status /cluster0/chassis1 down",
                "set-property /cluster0/chassis0/hare1 a=b",
                "update allocate rv1exec graphs/four-nodes.R.json 5 0 60",
                "remove 1-2 false",
                "advance 5m",
                "show /cluster0/chassis2",
                "cancel 1 stats");
        Random random = new Random(1);
        String alphabet = "0199999 -+=/;,[]{}()'\"#x\u00e9";
        for (int round = 0; round < Integer.getInteger("allot.fuzz", 600) / 30; round++) {
            StringBuilder script = new StringBuilder();
            for (int line = 0; line < 30; line++) {
                StringBuilder command = new StringBuilder(commands.get(random.nextInt(commands.size())));
                for (int edits = random.nextInt(3); edits > 0; edits--) {
                    int at = random.nextInt(command.length());
                    command.replace(
                            at,
                            at + random.nextInt(2),
                            String.valueOf(alphabet.charAt(random.nextInt(alphabet.length()))));
                }
                script.append(command).append('\n');
            }
            run(script + "get-status /cluster0\n");
            assertThat(out.toString(UTF_8)).as(script + "\n" + err).containsPattern("/cluster0 is (up|down)\n$");
            assertThat(err.toString(UTF_8).lines()).allMatch(line -> line.matches("(<stdin>:\\d+:|job \\d+| ) .*"));
        }
    }
}
