package dev.allot.graph.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages each example at random. Run at length with {@code -Dallot.fuzz=N}. */
class GraphFuzzTest extends GraphFixture {
    private static final int ROUNDS = Integer.getInteger("allot.fuzz", 150);
    private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.");
    private static final List<String> AWKWARD = List.of(
            "",
            "0",
            "-1",
            "1.5",
            "1e400",
            "2147483648",
            "9223372036854775807",
            "99999999999999999999",
            "null",
            "true",
            "[]",
            "{}",
            "\"\"",
            "/",
            "\0",
            "\u00ff",
            "&x;",
            "*x",
            "<!DOCTYPE a [");

    static Stream<Path> samples() {
        return Stream.concat(examples(), Stream.of(Path.of("graphs/racks.yaml")));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void loadsOrRefusesInOneLine(Path sample) throws IOException {
        Files.copy(Path.of("graphs/node.xml"), folder.resolve("node.xml"));
        List<String> tokens = TOKEN.matcher(Files.readString(sample))
                .results()
                .map(MatchResult::group)
                .toList();
        for (int seed = 0; seed < ROUNDS; seed++) {
            Path file = Files.writeString(folder.resolve("damaged"), damage(tokens, new Random(seed)), ISO_8859_1);
            boolean fluxion = seed % 2 == 0;
            try {
                assertTimeoutPreemptively(Duration.ofMinutes(1), () -> exercise(file, fluxion));
            } catch (InputException e) {
                assertThat(e.location().source()).as(e.getMessage()).isNotEmpty();
                assertThat(e.getMessage()).hasLineCount(1);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed + " of " + sample, e);
            }
        }
    }

    private void exercise(Path file, boolean fluxion) throws IOException {
        LoadOptions options = new LoadOptions(null, Set.of(), fluxion);
        GraphCheck.Result checked = GraphCheck.run(List.of(file), options);
        ResourceGraph graph = GraphFiles.load(List.of(file), options);
        assertThat(checked.errors()).isZero();
        assertThat(GraphSummary.of(graph).get(0)).startsWith(graph.vertexLimit() + " vertices");
        for (int v = 0; v < Math.min(graph.vertexLimit(), 50); v++) {
            for (String path : graph.paths(v).values()) {
                assertThat(graph.find(path)).contains(v);
            }
        }
    }

    private static String damage(List<String> original, Random random) {
        List<String> tokens = new ArrayList<>(original);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            // Changing a word keeps the syntax, so most edits get past the parser.
            while (random.nextInt(8) > 0 && !tokens.get(at).matches("\\w+")) {
                at = random.nextInt(tokens.size());
            }
            int end = Math.min(tokens.size(), at + random.nextInt(40));
            switch (random.nextInt(8)) {
                case 0 -> tokens.subList(at, end).replaceAll(token -> "");
                case 1 -> tokens.addAll(at, List.copyOf(tokens.subList(at, end)));
                case 2, 3, 4 -> tokens.set(at, AWKWARD.get(random.nextInt(AWKWARD.size())));
                default -> tokens.set(at, original.get(random.nextInt(original.size())));
            }
        }
        return String.join("", tokens);
    }
}
