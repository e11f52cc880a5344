package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GraphCommandTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    private int graph(String... args) {
        Console console = Console.piped(
                InputStream.nullInputStream(), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        return Main.run(
                console, Stream.concat(Stream.of("graph"), Stream.of(args)).toArray(String[]::new));
    }

    private String damaged(String... replacements) throws IOException {
        String text = Files.readString(Path.of("graphs/two-nodes.jgf.json"));
        for (int i = 0; i < replacements.length; i += 2) {
            text = text.replace(replacements[i].replace('\'', '"'), replacements[i + 1].replace('\'', '"'));
        }
        return Files.writeString(folder.resolve("m.json"), text).toString();
    }

    private String complaints() {
        return err.toString(UTF_8).replace(folder.resolve("m.json").toString(), "m.json");
    }

    @Test
    void printsTheDocumentedSummary() throws IOException {
        assertThat(graph("graphs/racks.yaml")).isZero();
        assertThat(out.toString(UTF_8)).startsWith("124 vertices");
        assertThat(Files.readString(Path.of("docs/graphs.md"))).contains(out.toString(UTF_8));
        assertThat(complaints()).isEmpty();
    }

    @Test
    void reportsEveryError() throws IOException {
        assertThat(graph(damaged("'target': '2'", "'target': 'x'", "'target': '7'", "'target': '6'")))
                .isEqualTo(ExitStatus.FAILED);
        assertThat(complaints().lines())
                .containsExactly(
                        "m.json:15: error: dangling edge: no node has the id 'x'",
                        "m.json:20: error: duplicate edge from oak1 to core0",
                        "m.json: warning: orphan: no edges lead from a root to /cluster0/oak0/core0",
                        "m.json: warning: orphan: no edges lead from a root to /cluster0/oak1/core1");
        assertThat(out.size()).isZero();
    }

    @Test
    void failsOnWarningsOnlyWhenStrict() throws IOException {
        String file = damaged("'rank': 1", "'rank': 0");
        assertThat(graph(file)).isZero();
        assertThat(complaints()).isEqualTo("m.json: warning: duplicate rank 0: /cluster0/oak0 and /cluster0/oak1\n");
        assertThat(graph(file, "--strict")).isEqualTo(ExitStatus.FAILED);
    }

    @Test
    void warnsOfATypeThatOnlyLooksUsual() throws IOException {
        assertThat(graph(damaged("'core'", "'Cores'"))).isZero();
        assertThat(complaints()).isEqualTo("m.json: warning: the type 'Cores' is not 'core'\n");
    }

    @Test
    void exportsDrawings() {
        assertThat(graph("graphs/power.graphml", "--to", "dot")).isZero();
        assertThat(graph("graphs/power.graphml", "--to", "graphml")).isZero();
        assertThat(out.toString(UTF_8))
                .contains("24 [ label=\"power0 5000 W\" ];", "23 -> 1 [ label=\"power\" ];")
                .contains("containment=/grove0/rack0,power=/panel0/rack0</data>");
    }

    @Test
    void keepsTheOldOutputWhenAConversionFails() throws IOException {
        Path output = Files.writeString(folder.resolve("out.yaml"), "old");
        assertThat(graph("graphs/power.graphml", "--to", "descriptor", "-o", output.toString()))
                .isEqualTo(ExitStatus.FAILED);
        assertThat(graph("graphs/power.graphml", "--to", "png", "-o", output.toString()))
                .isEqualTo(ExitStatus.USAGE);
        assertThat(output).hasContent("old");
    }

    @Test
    void refusesAGraphLargerThanTheHeap() throws Exception {
        Path file = Files.writeString(
                folder.resolve("m.json"), "{\"type\": \"node\", \"with\": {\"type\": \"core\", \"count\": 90000000}}");
        Path log = folder.resolve("log");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Xmx256m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "graph",
                        file.toString())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).isEqualTo(ExitStatus.FAILED);
            assertThat(log)
                    .content()
                    .contains("m.json: error: the graph does not fit in")
                    .doesNotContain("\tat ");
        } finally {
            process.destroyForcibly();
        }
    }
}
