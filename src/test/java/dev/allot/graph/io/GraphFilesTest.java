package dev.allot.graph.io;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.ResourceGraph;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GraphFilesTest extends GraphFixture {
    @ParameterizedTest
    @MethodSource("examples")
    void readsFilesAsPeopleSaveThem(Path example) throws IOException {
        String text = Files.readString(example);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(text.getBytes(UTF_8));
        }
        String expected = write(GraphFiles.load(example), "jgf");
        for (byte[] saved : List.of(
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_16LE),
                ("\n" + text.replace("  ", "\t")).getBytes(UTF_8),
                zipped.toByteArray())) {
            Path file = Files.write(folder.resolve("my machine.txt"), saved);
            assertThat(write(GraphFiles.load(file), "jgf")).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void loadsTheJgfItWrites(Path example) throws IOException {
        ResourceGraph graph = GraphFiles.load(example).withStatus(1, false);
        ResourceGraph again = load(write(graph, "jgf"));
        assertThat(again.vertexSet()).isEqualTo(graph.vertexSet()).allSatisfy(v -> {
            assertThat(again.vertex(v)).isEqualTo(graph.vertex(v));
            assertThat(again.paths(v)).isEqualTo(graph.paths(v));
        });
        assertThat(write(again, "dot")).isEqualTo(write(graph, "dot"));
    }
}
