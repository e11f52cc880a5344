package dev.allot.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.jobspec.Jobspec;
import org.junit.jupiter.api.Test;

/** Faults that the random sequences once found, cut down to what shows them. */
class MatcherRegressionTest {
    private final Machine machine = new Machine("cluster");

    private static Part addNode(Part parent, int rank, int cores) {
        Part node = Machine.add(parent, "node", rank);
        for (int id = 0; id < cores; id++) {
            Machine.add(node, "core", id);
        }
        return node;
    }

    private Allocation allocate(String shape) {
        return Scheduler.of(machine.toGraph()).allocate(Jobspec.ofShape(shape)).orElseThrow();
    }

    @Test
    void aContestedRangeTakesItsOwnValueBeneathEachVertex() {
        addNode(machine.root, 0, 1);
        addNode(machine.root, 1, 6);
        assertThat(allocate("[slot=1-6{a}/core;node=2/core=1+]").amount("core")).isEqualTo(7);
        assertThat(allocate("[slot=1-3{a}/core=2;node=2/core=1+]").amount("core")).isEqualTo(7);
    }

    @Test
    void aRangeIsNotCutShortByAnEnclosingCandidateThatWasPassedOver() {
        Part inner = Machine.add(Machine.add(machine.root, "rack", 0), "rack", 1);
        addNode(inner, 0, 4);
        addNode(inner, 1, 4);
        assertThat(allocate("rack/core=1-6").amount("core")).isEqualTo(6);
    }
}
