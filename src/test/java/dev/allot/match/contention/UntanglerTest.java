package dev.allot.match.contention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.index.Topology;
import dev.allot.match.Workbench;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.Counts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UntanglerTest {
    private final Workbench bench = new Workbench("lonode");

    private boolean fill(String shape) {
        CompiledRequest request = bench.compile(shape);
        return bench.search(request, new Counts(request))
                .fill(request.variants().get(0).needs, Topology.TOP);
    }

    @Test
    void anEntryGivesUpItsFirstChoiceToOneThatHasNoOther() {
        for (int hare = 1; hare < 16; hare++) {
            bench.hold(0, 10, "chassis" + hare / 4 + "/hare" + hare + "/socket0/core0");
        }

        assertThat(fill("[slot{a}/core=2;slot{b}/node]")).isTrue();
        assertThat(bench.nameAt(bench.stack.get(0).children()[0].position())).isEqualTo("hare0");
    }

    /** A node of 16 cores holds one slot of 9 and one of 7, or two of 7. */
    @ParameterizedTest
    @CsvSource({"16, 16, true", "12, 20, true", "12, 21, false"})
    void slotsOfTwoSizesArePackedExactly(int nines, int sevens, boolean fits) {
        assertThat(fill("[slot=" + sevens + "{a}/core=7;slot=" + nines + "{b}/core=9]"))
                .isEqualTo(fits);
        assertThat(bench.budget.isSpent()).isFalse();
        assertThat(bench.stack.size()).isEqualTo(fits ? nines + sevens : 0);
    }
}
