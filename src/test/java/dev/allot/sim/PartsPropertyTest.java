package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A heterogeneous job starts exactly if its parts can have nodes of their own, as a search of every choice tells. */
class PartsPropertyTest {
    private static final int NODES = 7;

    private record Part(int nodes, int allowed) {}

    @ParameterizedTest
    @ValueSource(strings = {"easy", "slurm"})
    void aJobThatFitsIsNotStranded(String queue) {
        Site site = Sites.of("nodes: {\"n[0-" + (NODES - 1) + "]\": {cores: 2}}");
        Machine machine = Sites.machine(site);
        int fitting = 0;
        for (int seed = 0; seed < 10 * Integer.getInteger("allot.sites", 60); seed++) {
            Random random = new Random(seed);
            List<Part> parts = Stream.generate(
                            () -> new Part(1 + random.nextInt(3), 1 + random.nextInt((1 << NODES) - 1)))
                    .limit(2 + random.nextInt(4))
                    .toList();
            String trace = parts.stream().map(PartsPropertyTest::line).collect(Collectors.joining("\n"));

            Schedule schedule = Replays.run(machine, Sites.trace(trace, site, machine), queue);

            assertThat(schedule.jobs().get(0).ran()).as(trace).isEqualTo(fits(parts, 0));
            fitting += schedule.jobs().get(0).ran() ? 1 : 0;
        }
        assertThat(fitting).isGreaterThan(50);
    }

    private static String line(Part part) {
        String hosts = BitSet.valueOf(new long[] {part.allowed}).stream()
                .mapToObj(node -> "n" + node)
                .collect(Collectors.joining(","));
        return "{\"submit\": 0, \"run\": 9, \"group\": \"g\", \"shape\": \"slot=" + part.nodes
                + "/node\", \"constraints\": \"host:" + hosts + "\"}";
    }

    private static boolean fits(List<Part> parts, int taken) {
        return parts.isEmpty()
                || IntStream.range(0, 1 << NODES)
                        .filter(set -> Integer.bitCount(set) == parts.get(0).nodes)
                        .filter(set -> (set & taken) == 0 && (set & ~parts.get(0).allowed) == 0)
                        .anyMatch(set -> fits(parts.subList(1, parts.size()), taken | set));
    }
}
