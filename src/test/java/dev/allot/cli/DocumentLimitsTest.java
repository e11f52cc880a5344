package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.io.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Oversized documents get a clear refusal from a process with a small heap. */
class DocumentLimitsTest {
    @Test
    void eachLimitIsRefusedWithin256Megabytes(@TempDir Path folder) throws IOException, InterruptedException {
        List<Map.Entry<String, String>> refusals = List.of(
                Map.entry(" ".repeat(Document.MAX_BYTES + 1), "larger than the limit"),
                Map.entry(
                        "{\"attributes\": {\"system\": {\"constraints\": {\"hostlist\": [\"e[" + "1,".repeat(4_000_000)
                                + "1]\"]}}}}",
                        "hostlists are longer"),
                Map.entry("[".repeat(100_000), "nested deeper than the limit"),
                Map.entry("- ".repeat(100_000), "nested deeper than the limit"),
                Map.entry("[" + "{},".repeat(600_000) + "{}]", "more than the limit"),
                Map.entry("a: " + "x".repeat(1 << 20), "longer than the limit"),
                Map.entry(aliases(40, "*, *"), "with aliases expanded"),
                Map.entry(aliases(300, "*"), "nested deeper than the limit"),
                Map.entry("{\"resources\": [" + "{},".repeat(5000) + "{}]}", "more problems are not shown"));
        List<String> command = new ArrayList<>(List.of("validate"));
        for (int i = 0; i < refusals.size(); i++) {
            command.add(Files.writeString(
                            folder.resolve("case" + i), refusals.get(i).getKey())
                    .toString());
        }
        String report = SmallHeap.refusal(folder, command);
        for (int i = 0; i < refusals.size(); i++) {
            assertThat(report)
                    .containsPattern("case" + i + ":.*" + refusals.get(i).getValue());
        }
    }

    /** Returns a chain of anchored lists, where each * of {@code items} is an alias of the list before. */
    private static String aliases(int links, String items) {
        return IntStream.range(0, links)
                .mapToObj(i -> "- &a" + (i + 1) + " [" + items.replace("*", "*a" + i) + "]\n")
                .collect(Collectors.joining("", "- &a0 x\n", ""));
    }
}
