package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.Replays.Setup;
import dev.allot.sim.metrics.Span;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The figures of a replay, worked out from their definitions in docs/results.md and docs/placement.md. */
class FiguresTest {
    private static Metrics of(Setup jobs) {
        return jobs.under("fcfs").metrics();
    }

    @Test
    void sharesAreOfTheTimeFromTheFirstSubmissionToTheLastEnd() {
        Metrics metrics = of(nodes(2).jobs("a 100 50 1", "b 250 50 2"));

        assertThat(metrics.makespan()).isEqualTo(200);
        assertThat(metrics.utilisation()).containsEntry("core", 150 / 400.0).containsEntry("node", 150 / 400.0);
    }

    @Test
    void aNodeThatIsDownCountsInTheTotal() {
        Metrics metrics = of(nodes("n1: {cores: 4}, n2: {cores: 4, up: false}").jobs("a 0 100 1"));

        assertThat(metrics.utilisation()).containsEntry("core", 0.5);
    }

    @Test
    void aWholeNodeAsksForItsCoresButNotItsGpus() {
        Metrics metrics = of(nodes("n1: {cores: 4, gpus: 2}").jobs("a 0 100 1"));

        assertThat(metrics.utilisation()).containsEntry("gpu", 1.0);
        assertThat(metrics.requested()).containsEntry("core", 1.0).containsEntry("gpu", 0.0);
    }

    @Test
    void aBriefJobCountsAsTenSecondsInTheSlowdown() {
        assertThat(of(nodes(1).jobs("a 0 98 1", "b 0 2 1")).boundedSlowdown()).isEqualTo((1 + 100 / 10.0) / 2);
    }

    @Test
    void percentilesAreByNearestRank() {
        Waits waits =
                of(nodes(1).jobs("a 0 60 1", "b 0 1 1", "c 0 599 1", "d 0 1 1")).waits();

        assertThat(waits).isEqualTo(new Waits(781 / 4.0, 60, 660, 660, List.of(1, 1, 1, 1, 0, 0, 0, 0, 0, 0)));
    }

    @Test
    void jobsThatNeverRanAreInNoMean() {
        Metrics metrics = of(nodes(1).jobs("a 0 100 1", "b 0 10 2", "c 0 10 1 cancel=50", "d 0 10 1"));

        assertThat(List.of(metrics.jobs(), metrics.rejected(), metrics.cancelled()))
                .containsExactly(2, 1, 1);
        assertThat(metrics.waits().mean()).isEqualTo(50);
    }

    @Test
    void theGpuJobsWaitIsOfThoseThatAskForThem() {
        Metrics metrics = of(
                nodes("n1: {cores: 4, gpus: 1}").jobs("a 0 100 1", "b 0 50 slot/[core;gpu]", "c 0 50 slot/[core;gpu]"));

        assertThat(metrics.gpuJobWait()).isEqualTo(125);
    }

    @Test
    void aPreemptedRunIsBothHeldAndLost() {
        Metrics metrics = of(nodes(1).rules("queues: {low: {}, high: {tier: 2}}", "preemption: {by: queue}")
                .jobs("a 0 100 1 queue=low", "b 60 40 slot/core=2 queue=high"));

        assertThat(metrics.preemptions()).isOne();
        assertThat(metrics.lostWork()).containsEntry("core", 240.0);
        assertThat(metrics.utilisation()).containsEntry("core", (240 + 80 + 400) / 800.0);
    }

    /** Job b gets a node under each switch, where one switch would do. */
    @Test
    void spansAreMeansBesideTheLeastPossible() {
        Metrics metrics =
                of(nodes(4).rules("switches: {a: {nodes: 'n[1-2]'}, b: {nodes: 'n[3-4]'}, top: {switches: [a, b]}}")
                        .rules("place_by_switch: false")
                        .jobs("a 0 100 1", "b 0 100 2"));

        assertThat(metrics.spans()).containsEntry("switch", new Span(1.5, 1));
        assertThat(metrics.nodesPerJob()).isEqualTo(1.5);
    }

    /** While b waits for both nodes, c would fit on the idle one. */
    @Test
    void whatTheQueuePolicyKeepsIdleIsFragmentation() {
        Metrics metrics = of(nodes(2).jobs("a 0 100 1", "b 0 50 2", "c 40 50 1"));

        assertThat(metrics.fragmentation()).containsEntry("core", 4 * 60.0 / (8 * 200));
    }
}
