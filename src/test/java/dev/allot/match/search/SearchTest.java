package dev.allot.match.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.match.Workbench;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import org.junit.jupiter.api.Test;

class SearchTest {
    private final Workbench bench = new Workbench("lonode");

    private Pick[] selectWithoutArbiter(String shape) {
        CompiledRequest request = bench.compile(shape);
        Search.Arbitration none = (granter, vertices, availability) -> {
            throw new AssertionError("entries that cannot compete need no arbiter");
        };
        return new Search(bench.during(0, 100), bench.stack, new Counts(request), bench.budget, bench.orders, none)
                .select(request);
    }

    @Test
    void takesTheFirstChoicesThatAreFree() {
        bench.hold(50, 60, "chassis0/hare1/socket0/core0");

        assertThat(selectWithoutArbiter("node=2/slot/core=16"))
                .extracting(pick -> bench.nameAt(pick.position()))
                .containsExactly("hare0", "hare2");
    }

    @Test
    void aFailureLeavesNothingClaimed() {
        assertThat(selectWithoutArbiter("node=16/slot/[core=16;gpu=3]")).isNull();
        bench.hold(0, 1, "chassis3/hare15");
        assertThat(selectWithoutArbiter("node=16/slot/core")).isNull();

        assertThat(bench.stack.size()).isZero();
        assertThat(selectWithoutArbiter("node=15/slot/core=16")).hasSize(15);
    }
}
