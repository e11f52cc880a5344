package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.Scheduler;
import dev.allot.cli.console.Console;
import dev.allot.cli.repl.Prompt;
import dev.allot.cli.repl.PromptState;
import dev.allot.cli.repl.Style;
import dev.allot.emit.Format;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonPromptTest {
    private static final Path MANUAL = Path.of("docs/json.md");

    @TempDir
    private Path folder;

    private static List<JsonNode> replies(String script, Object... more) {
        Ran ran = Ran.query(
                script,
                Stream.concat(Stream.of("--json", "-L", "graphs/rabbit.json", "-P", "lonode"), Arrays.stream(more))
                        .toArray());
        assertThat(ran.err()).isEmpty();
        return ran.out().lines().map(JsonMapper.shared()::readTree).toList();
    }

    private String everyCommand() throws IOException {
        return """
                match allocate slot=15/node --duration 60
                multi-match allocate_orelse_reserve slot=2/node slot=99/node
                match satisfiability slot/node
                why slot=3/node
                why 2
                info 2
                list
                stat
                show
                find type=core
                set-status hare0 down
                get-status hare0
                set-property hare0 a=b
                get-property hare0
                remove-property hare0 a
                advance next
                cancel 2 stats
                undo
                remove hare3
                policy low
                format
                cat jobspecs/cores.yaml
                help
                save %s
                source %s
                quit
                """.formatted(folder.resolve("saved"), Files.writeString(folder.resolve("more"), "list\n\nstat\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-e", "--fluxion", "-Fpretty_simple", "-Frlite", "-Fjgf", "-Frv1", "-Fcanonical"})
    void everyCommandGetsOneLine(String option) throws IOException {
        String script = everyCommand();

        assertThat(replies("\n# nothing\n" + script, option))
                .allMatch(reply -> reply.get("ok").asBoolean())
                .map(reply -> reply.get("command").asString())
                .isEqualTo(script.lines().map(line -> line.split(" ")[0]).toList());
    }

    @Test
    void theManualHasEveryKey() throws IOException {
        Set<String> keys = new TreeSet<>();
        replies(everyCommand().replace("quit", "oops"), "-e").forEach(reply -> collectKeys(reply, keys));

        assertThat(keys)
                .hasSizeGreaterThan(50)
                .allSatisfy(key -> assertThat(MANUAL).content().contains("`" + key + "`"));
    }

    private static void collectKeys(JsonNode node, Set<String> keys) {
        node.forEachEntry((key, value) -> {
            keys.add(key);
            if (!List.of("R", "holds", "properties").contains(key)) {
                collectKeys(value, keys);
            }
        });
        if (node.isArray()) {
            node.forEach(item -> collectKeys(item, keys));
        }
    }

    @Test
    void verdictsRAndReasonsAreData() {
        List<JsonNode> replies = replies(
                "m allocate slot=16/node --duration 9\nm allocate slot/core\nm allocate_orelse_reserve slot/core\nm allocate slot/unicorn\n");

        assertThat(replies)
                .map(reply -> reply.get("verdict").asString())
                .containsExactly("allocated", "busy", "reserved", "unsatisfiable");
        assertThat(replies.get(2).at("/R/execution/starttime").asInt()).isEqualTo(9);
        assertThat(replies.get(3).get("reason").asString()).contains("the graph has no unicorn");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nonsense",
                "cancel 9",
                "m allocate 'a",
                "m allocate slot --requires 'a or'",
                "info",
                "cat -",
                "source nowhere",
                "undo",
                "\u2028\"\\"
            })
    void aFailedCommandGetsOneLineToo(String command) {
        assertThat(replies(command + "\nstat\n", "--fluxion"))
                .satisfiesExactly(
                        failed -> {
                            assertThat(failed.get("ok").asBoolean()).isFalse();
                            assertThat(failed.get("error").asString()).isNotEmpty();
                        },
                        next -> assertThat(next.get("ok").asBoolean()).isTrue());
    }

    @ParameterizedTest
    @ValueSource(strings = {"attach -", "update allocate rv1exec - 7 0 10", "partial-cancel 1 jgf -"})
    void noCommandReadsAFileFromWhereTheCommandsCome(String command) {
        assertThat(replies(command + "\n").get(0).get("error").asString()).startsWith("'-' is no file here");
    }

    @Test
    void aCommandThatACrashCutsOffIsNotOk() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        PromptState state = new PromptState(
                Scheduler.of(Scheduler.readGraph(Path.of("graphs/rabbit.json"))),
                new Style(Format.RLITE, false, false, true, false));
        Console console = Console.piped(new ByteArrayInputStream("save state\n".getBytes(UTF_8)), out, out);
        Prompt prompt = new Prompt(state, console, out, path -> {
            throw new OutOfMemoryError();
        });

        assertThatThrownBy(() -> prompt.run(false)).isInstanceOf(OutOfMemoryError.class);
        assertThat(printed.toString(UTF_8))
                .startsWith("{\"ok\":false,\"command\":\"save\",\"error\":")
                .hasLineCount(1);
    }

    @Test
    @Timeout(120)
    void theManualsClientRuns() throws Exception {
        String page = Files.readString(MANUAL);
        String client = page.replaceFirst("(?s).*?```python\n(.*?)```.*", "$1");
        Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("allot");
        Files.writeString(
                launcher,
                "#!/bin/sh\nexec '%s/bin/java' -cp '%s' dev.allot.cli.Main \"$@\"\n"
                        .formatted(System.getProperty("java.home"), System.getProperty("java.class.path")));
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(folder.resolve("graphs"), Path.of("graphs").toAbsolutePath());

        Process python = new ProcessBuilder("python3", "-c", client)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(python.getInputStream().readAllBytes(), UTF_8))
                .isEqualTo(page.replaceFirst("(?s).*?```text\n(.*?)```.*", "$1"));
        assertThat(python.waitFor()).isZero();
    }
}
