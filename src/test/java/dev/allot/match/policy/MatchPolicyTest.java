package dev.allot.match.policy;

import static dev.allot.Machines.allocate;
import static dev.allot.Machines.rabbit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.graph.ResourceGraph;
import dev.allot.notation.InputException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchPolicyTest {
    /** A user's policy, found through META-INF/services. */
    public static final class OddFirst implements MatchPolicy {
        @Override
        public String name() {
            return "odd-first";
        }

        @Override
        public long score(ResourceGraph graph, int vertex, int node) {
            return graph.id(vertex) % 2 == 1 ? 0 : 1;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            first                        | slot=4/core   | 15    | 12-15
            firstnodex                   | slot=4/core   | 15    | 0-15
            low                          | slot=4/core   | 0-3   | 0
            high                         | slot=4/core   | 0-3   | 15
            lonode                       | slot=4/core   | 0     | 0-3
            hinode                       | slot=4/core   | 15    | 12-15
            lonodex                      | slot=4/core   | 0     | 0-15
            hinodex                      | slot=4/core   | 15    | 0-15
            low                          | slot=3/core=2 | 0-2   | 0-1
            lonode                       | slot=3/core=5 | 0     | 0-14
            policy=low node_centric=true | slot=4/core   | 0     | 0-3
            odd-first                    | node=2/core=2 | 1,3   | 1,3
            """)
    void eachPolicyTakesWhatItPrefers(String policy, String shape, String ranks, String cores) {
        String expected = "[{\"rank\": \"" + ranks + "\", \"children\": {\"core\": \"" + cores + "\"";
        assertThat(allocate(rabbit(policy), shape).toR()).contains(expected);
    }

    @Test
    void firstMovesOnAfterACancel() {
        Scheduler scheduler = rabbit("first");
        List<String> hosts = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Allocation allocation = allocate(scheduler, "slot/core");
            hosts.add(allocation.hosts().toString());
            scheduler.cancel(allocation.jobId());
        }
        assertThat(hosts).containsExactly("hare15", "hare11", "hare7");
    }

    @Test
    void variationFollowsAPropertyThatChanges() {
        Scheduler scheduler = rabbit("variation");
        assertThat(allocate(scheduler, "node{x}").hosts()).hasToString("hare0");
        scheduler.setProperty("/cluster0/chassis2/hare9", "perf_class", "1");
        assertThat(allocate(scheduler, "node{x}").hosts()).hasToString("hare9");
    }

    @Test
    void localityTakesTheHighestRunFromItsStart() {
        Scheduler scheduler = rabbit("locality");
        scheduler.setStatus("/cluster0/chassis2/hare10", false);
        assertThat(allocate(scheduler, "node=2{x}").hosts()).hasToString("hare[11-12]");
    }

    @ParameterizedTest
    @CsvSource({
        "lowest, odd-first",
        "policy=middle, must be low or high",
        "node_centric=true, needs policy=low or policy=high",
        "policy=low colour=true, unknown policy option 'colour'",
        "policy=low policy=high, given twice"
    })
    void aBadNameSaysWhatWouldDo(String name, String message) {
        assertThatThrownBy(() -> MatchPolicy.named(name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
