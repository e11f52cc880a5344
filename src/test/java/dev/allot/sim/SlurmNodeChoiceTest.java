package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;

import dev.allot.sim.Replays.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which nodes the {@code slurm} queue gives a job that could have several. */
class SlurmNodeChoiceTest {
    private static final String SWITCHES =
            "switches: {a: {nodes: 'n[1-4]'}, b: {nodes: 'n[5-8]'}, top: {switches: [a, b]}}";

    @Test
    void theLowestWeightGoesFirst() {
        nodes("n1: {weight: 30}, n2: {weight: 10}, n3: {weight: 20}")
                .jobs("a 0 99 1", "b 0 99 1", "c 0 99 1")
                .under("slurm")
                .runsOn("n2", "n3", "n1");
    }

    @Test
    void heavierNodesOnlyMakeUpTheRest() {
        nodes("'n[1-2]': {weight: 30}, n3: {weight: 20}, 'n[4-5]': {weight: 10}")
                .jobs("a 0 99 3")
                .under("slurm")
                .runsOn("n[3-5]");
    }

    @ParameterizedTest
    @CsvSource({"2, n[5-6]", "3, n[1-3]"})
    void aJobTakesTheTightestRunOfNodesThatHoldsIt(int size, String hosts) {
        nodes(6).jobs("a 0 99 1 constraints=host:n4", "b 5 99 " + size)
                .under("slurm")
                .runsOn("n4", hosts);
    }

    @Test
    void aJobStaysUnderOneSwitchIfItCan() {
        Setup jobs = nodes(8).rules(SWITCHES).jobs("a 0 99 2", "b 5 99 3");

        jobs.under("slurm").runsOn("n[1-2]", "n[5-7]");
        jobs.rules("place_by_switch: false").under("slurm").runsOn("n[1-2]", "n[3-5]");
    }

    @Test
    void ofTheSwitchesThatHoldAJobItTakesTheTightest() {
        nodes(8).rules(SWITCHES)
                .jobs("a 0 99 2 constraints=host:n[5-6]", "b 5 99 2")
                .under("slurm")
                .runsOn("n[5-6]", "n[7-8]");
    }

    @Test
    void aJobSpansSwitchesRatherThanWait() {
        nodes(8).rules(SWITCHES)
                .jobs("a 0 99 3", "b 0 99 3", "c 5 99 2")
                .under("slurm")
                .startsAt(0, 0, 5)
                .runsOn("n[1-3]", "n[5-7]", "n[4,8]");
    }

    @Test
    void smallJobsShareANodeUnlessTheQueueWantsTheLeastLoaded() {
        Setup jobs = nodes(2).jobs("a 0 99 slot/core=2", "b 5 99 slot/core", "c 10 99 slot/core");

        jobs.under("slurm").runsOn("n1", "n1", "n1");
        jobs.rules("queue_defaults: {least_loaded: true}").under("slurm").runsOn("n1", "n2", "n2");
    }

    @Test
    void aDrainedNodeFinishesItsJobAndTakesNoOther() {
        nodes(2).rules("outages: [{nodes: n1, from: 50, to: 600}]")
                .jobs("a 0 100 1", "b 200 10 1", "c 300 10 2")
                .under("slurm")
                .startsAt(0, 200, 600)
                .runsOn("n1", "n2", "n[1-2]");
    }

    @Test
    void aNodeTooLargeForASheetChangesNoChoice() {
        for (int cores : new int[] {8, 5000}) {
            nodes("'n[1-2]': {cores: 4}, big: {cores: " + cores + "}")
                    .rules("queues: {small: {nodes: 'n[1-2]', least_loaded: true}}")
                    .jobs("a 0 99 slot/core", "b 5 99 slot/core", "c 10 99 slot=5/core", "d 15 99 slot/core")
                    .under("slurm")
                    .runsOn("n1", "n2", "n[1-2]", "n2");
        }
    }
}
