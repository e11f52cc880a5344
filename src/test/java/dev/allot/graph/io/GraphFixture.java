package dev.allot.graph.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of the readers share. */
abstract class GraphFixture {
    @TempDir
    Path folder;

    /** The examples that are small and stand alone. */
    static Stream<Path> examples() {
        return Stream.of("rabbit.json", "node.xml", "power.graphml", "two-nodes.jgf.json", "four-nodes.R.json")
                .map(name -> Path.of("graphs", name));
    }

    static String example(String name) throws IOException {
        return Files.readString(Path.of("graphs", name));
    }

    /** Saves text in which single quotes stand for double ones. */
    Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("machine"), text.replace('\'', '"'));
    }

    ResourceGraph load(String text) throws IOException {
        return GraphFiles.load(save(text));
    }

    /** Returns the causes that a check warns of. */
    List<String> warnings(String text) throws IOException {
        return GraphCheck.run(List.of(save(text)), LoadOptions.DEFAULT).messages().stream()
                .map(message -> message.replaceFirst(".*?: warning: ", ""))
                .toList();
    }

    /** Asserts the message, from after the file's name. */
    void assertRefused(String text, String message) {
        assertThatThrownBy(() -> load(text))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(folder.resolve("machine") + message);
    }

    static String write(ResourceGraph graph, String format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        GraphWriter.write(graph, format, out);
        return out.toString(UTF_8);
    }

    static List<String> paths(ResourceGraph graph, String type) {
        return graph.vertexSet().stream()
                .filter(v -> graph.type(v).equals(type))
                .map(v -> graph.path(v, ResourceGraph.CONTAINMENT))
                .toList();
    }

    static int at(ResourceGraph graph, String path) {
        return graph.find(path)[0];
    }
}
