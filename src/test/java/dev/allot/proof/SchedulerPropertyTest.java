package dev.allot.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code -Dallot.sequences=N} random sequences, with seeds that count up from {@code -Dallot.seed=N}. */
class SchedulerPropertyTest {
    private static final int SEQUENCES = Integer.getInteger("allot.sequences", 1000);
    private static final long FIRST_SEED = Long.getLong("allot.seed", 1);

    @Test
    void theSchedulerAgreesWithTheBruteForce(@TempDir Path directory) {
        Map<String, Long> counts = new TreeMap<>();
        for (int i = 0; i < SEQUENCES; i++) {
            new Sequence(FIRST_SEED + i, directory.resolve("resources.json"), counts).run();
        }
        System.out.println(SEQUENCES + " sequences: " + counts);
        if (SEQUENCES >= 1000) {
            // Agreement would mean little if the generators drifted to one kind of answer, or to unjudged requests.
            assertThat(counts).containsKeys("questions", "attachments", "removals", "releases", "adoptions");
            assertThat(counts)
                    .containsKeys(
                            "closed routes",
                            "adopted shares",
                            "adopted shares outside nodes",
                            "storage nodes shared under nodex");
            for (String answer : new String[] {"grants", "reservations", "waits", "nevers"}) {
                assertThat(counts.get(answer)).as(answer).isGreaterThan(SEQUENCES / 5L);
            }
            assertThat(counts.getOrDefault("too hard for the brute force", 0L)).isLessThan(SEQUENCES / 20L);
            assertThat(counts.getOrDefault("gave up", 0L)).isLessThan(SEQUENCES / 200L);
        }
    }

    @Test
    void soItDoesWhereRequestsDrawOnOtherSubsystems(@TempDir Path directory) {
        Map<String, Long> counts = new TreeMap<>();
        for (int i = 0; i < SEQUENCES; i++) {
            new Sequence(FIRST_SEED + i, directory.resolve("resources.json"), counts, true).run();
        }
        System.out.println(SEQUENCES + " sequences with feeds: " + counts);
        if (SEQUENCES >= 1000) {
            assertThat(counts.get("short of a feed")).isGreaterThan(SEQUENCES / 5L);
            assertThat(counts.getOrDefault("gave up", 0L)).isLessThan(SEQUENCES / 200L);
        }
    }
}
