package dev.allot;

import static dev.allot.Machines.allocate;
import static dev.allot.Machines.job;
import static dev.allot.Machines.rabbit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.allot.jobspec.constraint.Constraint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    private final Scheduler scheduler = rabbit("lonode");

    @ParameterizedTest
    @CsvSource({
        "slot=16/node, 16 nodes reserved",
        "node=16/slot/core, 16 reserved",
        "slot/socket/core, 16 nodes reserved",
        "slot/[node;ssd], 4 chassis with node reserved"
    })
    void whatIsIdleButReservedIsNotInUse(String shape, String cause) {
        long holder = scheduler
                .allocate(job("slot=16/node").withDuration(1000))
                .orElseThrow()
                .jobId();
        scheduler.allocateOrReserve(job("slot=16/node").withDuration(500));
        assertThat(scheduler.explain(job(shape).withDuration(1200)).summary()).doesNotContain("reserved");

        scheduler.cancel(holder);

        assertThat(scheduler.explain(job(shape).withDuration(1200)).summary()).endsWith(": " + cause);
    }

    @Test
    void partsThatAreDownAreNamed() {
        for (int ssd = 0; ssd < 4; ssd++) {
            scheduler.setStatus("/cluster0/chassis0/ssd" + ssd, false);
        }
        scheduler.setStatus("/cluster0/chassis1/hare4/socket0/gpu0", false);

        assertThat(scheduler.explain(job("slot=16/[node;ssd=10{-x}]")).summary())
                .contains("1 chassis with ssd down");
        assertThat(scheduler.explain(job("node=16/slot/gpu=2")).summary()).endsWith("1 with gpu down");
        assertThat(scheduler.explain(job("node=16/slot/gpu=3")).summary()).doesNotContain("down");
    }

    @Test
    void disksInAnExcludedNodeAreBlamedOnTheConstraint(@TempDir Path folder) throws IOException {
        Scheduler rabbits = Scheduler.of(Scheduler.readGraph(Files.writeString(folder.resolve("m.yaml"), """
            type: cluster
            with:
              - type: chassis
                count: 2
                with:
                  - {type: storage_node, hosts: "rab[0-1]", with: [{type: core}, {type: ssd, size: 500}]}
                  - {type: node, hosts: "n[0-3]", with: [{type: core}]}
            host_properties: {batch: "n[0-3]"}
            """)));

        assertThat(rabbits.explain(job("slot/[node;ssd=100]").requiring(Constraint.parse("batch")))
                        .summary())
                .endsWith("2 chassis with ssd excluded by the constraint");
    }

    @Test
    void aWaitTalliesTheNodesAndNamesTheJobsInTheWay() {
        allocate(scheduler, "node=9/slot/gpu=2");
        scheduler.allocate(job("node{x}").withDuration(50));
        scheduler.setStatus("/cluster0/chassis3", false);
        Explanation why =
                scheduler.explainInFull(job("node=3/slot/[core=4;gpu]").requiring(Constraint.parse("-rank:0")));
        assertThat(why.outcome()).isInstanceOf(Outcome.Busy.class);
        assertThat(why.summary())
                .isEqualTo(
                        "needs 3 nodes with [core=4;gpu], 2 fit: 8 short of gpu, 4 down, 1 excluded by the constraint, 1 in use");
        assertThat(why.tallies().get(0).causes())
                .extracting(Explanation.Cause::reason, cause -> cause.names().toString())
                .contains(tuple("short of gpu", "hare[1-8]"), tuple("down", "hare[12-15]"), tuple("in use", "hare9"));
        assertThat(why.earliestStart()).hasValue(50);
        assertThat(why.jobsInTheWay()).containsExactly(2L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node=17                       | needs 17 nodes, at most 16 fit
            node/slot/core=17             | needs 1 node with [core=17], 0 fit: 16 short of core (at most 16)
            cluster/chassis=5             | needs 5 chassis, at most 4 fit
            slot/[node;ssd=4000]          | needs 1 slot of [node;ssd=4000], 0 fit: 4 chassis short of ssd (at most 3200)
            [node=9;node=8]               | needs 8 nodes, at most 7 fit beside the other entries: 9 taken by the other entries
            slot/cores                    | needs 1 slot of [cores], 0 fit: the graph has no cores; did you mean 'core'?
            """)
    void neverSaysTheMostThatTheMachineCouldGive(String shape, String summary) {
        allocate(scheduler, "node=4{x}");
        Explanation why = scheduler.explain(job(shape));
        assertThat(why.outcome()).isInstanceOf(Outcome.Unsatisfiable.class);
        assertThat(why.summary()).isEqualTo(summary);
    }

    @ParameterizedTest
    @CsvSource({"first", "high"})
    void theFigureForAnEntryThatIsCrowdedOutIsWhatWouldBeGranted(String policy) {
        Scheduler idle = rabbit(policy);
        assertThat(idle.explain(job("[slot=17{a}/core=6;slot=31{b}/core=5]")).fit())
                .isEqualTo(30);
        assertThat(idle.explain(job("[slot=17{a}/core=6;slot=30{b}/core=5;slot=10{c}/core]"))
                        .summary())
                .startsWith("needs 10 slots of [core], at most 4 fit beside the other entries");
    }

    @Test
    void aShortageThatNoPlaceIsWhollyToBlameForStillHasACause() {
        allocate(scheduler, "slot/ssd");
        assertThat(scheduler.explain(job("slot=16/ssd")).summary()).endsWith("15 fit: the rest is in use or down");
    }

    @Test
    void aJobThatWaitsForADownNodeHasNoStartInSight() {
        scheduler.setStatus("/cluster0/chassis0/hare0", false);
        Explanation why = scheduler.explainInFull(job("node=16"));
        assertThat(why.summary()).isEqualTo("needs 16 nodes, 15 fit: 1 down");
        assertThat(why.earliestStart()).isEmpty();
    }
}
