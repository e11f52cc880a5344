package dev.allot.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.Slot;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Requests that are only just possible, or only just not, on 11,136 nodes of 8 cores. A quarter of the nodes have a
 * GPU, a quarter a NIC, a quarter both. Each chassis has 16 nodes, 12 disks of 700 and 12 of 300.
 */
class LargeMachineTest {
    private static final int NODES = 11_136;
    private static final ResourceGraph GRAPH = graph();

    private static ResourceGraph graph() {
        GraphBuilder builder = new GraphBuilder();
        int root = builder.addVertex(Vertex.of("cluster", 0));
        for (int rank = 0; rank < NODES; ) {
            int chassis = builder.addChild(root, Vertex.of("chassis", rank / 16));
            for (int disk = 0; disk < 24; disk++) {
                builder.addChild(chassis, Vertex.of("ssd", disk).withSize(disk < 12 ? 700 : 300, "GiB"));
            }
            for (int last = rank + 15; rank <= last; rank++) {
                int node = builder.addChild(chassis, Vertex.of("node", rank).withRank(rank));
                builder.addChildren(node, builder.kind("core", "core", "", 1), 0, 8, rank);
                if (rank % 2 == 1) {
                    builder.addChild(node, Vertex.of("gpu", 0));
                }
                if (rank % 4 >= 2) {
                    builder.addChild(node, Vertex.of("nic", 0));
                }
            }
        }
        return builder.build();
    }

    private static Scheduler scheduler(String policy) {
        return Scheduler.of(GRAPH, Settings.DEFAULT.withPolicy(MatchPolicy.named(policy)));
    }

    @ParameterizedTest
    @CsvSource({
        "[node=5568/core;node=%d/gpu], 5568, first",
        "[slot=4176{a}/node/gpu;slot=%d{b}/node/nic], 4176, low",
        "[slot=44544{a}/core;slot=%d{b}/node/gpu], 5568, hinode",
        "[slot=9536{a}/node;slot=%d{b}/chassis], 100, first",
        "[slot=11136{a}/core=3;slot=%d{b}/core=5], 11136, low",
        "[slot=6000{a}/core=5;slot=%d{b}/core=6], 5136, hinode",
        "[slot=5568{a}/[core=4;gpu];slot=%d{b}/core=8], 5568, first",
        "[slot=4176{a}/[core=8;gpu];slot=%d{b}/[core=7;nic]], 4176, low",
        "[node=4176{x}/gpu;slot=3000{a}/[core=6;nic];slot=%d{b}/core=3], 7920, hinode",
        "[slot=8352{a}/[node;ssd=1000];slot=%d{b}/node], 2784, first",
        "slot=%d/[node;ssd=1000], 8352, low",
        "slot=%d/[node;ssd=900], 8352, hinode",
        "slot=%d/[node;ssd=1300], 6264, first",
        "slot=%d/[node;ssd=1000{-x}], 8352, low",
        "slot=%d/ssd=1000, 8352, hinode",
        "slot=%d/ssd=900, 8352, first",
        "slot=%d/core=3, 22272, low"
    })
    void theMostThatFitsIsGrantedAndOneMoreNeverIs(String shape, int most, String policy) {
        Scheduler scheduler = scheduler(policy);
        Jobspec tooMany = Jobspec.ofShape(shape.replace("%d", Integer.toString(most + 1)));
        assertThat(scheduler.satisfiable(tooMany)).isInstanceOf(Outcome.Unsatisfiable.class);
        Jobspec justEnough = Jobspec.ofShape(shape.replace("%d", Integer.toString(most)));
        assertThat(scheduler.allocate(justEnough)).isInstanceOf(Outcome.Granted.class);
        assertThat(scheduler.visits()).as("at most 30 for each vertex").isLessThan(30L * GRAPH.vertexLimit());
    }

    @Test
    void everySlotOverUnequalDisksGetsItsAmountFromItsOwnChassis() {
        Allocation job = scheduler("first")
                .allocate(Jobspec.ofShape("slot=8352/[node;ssd=1000]"))
                .orElseThrow();
        assertThat(job.amount("ssd")).isEqualTo(8_352_000);
        assertThat(job.slots()).hasSize(8352).allSatisfy(slot -> {
            Slot.Part disks = slot.parts().get(1);
            assertThat(disks.amount()).isEqualTo(1000);
            assertThat(disks.place())
                    .isEqualTo("/cluster0/chassis" + slot.parts().get(0).rank() / 16);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"slot=11137/node", "node=5569/gpu", "[slot=50000{a}/core;slot=40000{b}/core]"})
    void whatExceedsTheTotalsIsRefusedWithoutVisitingAnything(String shape) {
        Scheduler scheduler = scheduler("first");
        assertThat(scheduler.allocateOrReserve(Jobspec.ofShape(shape))).isInstanceOf(Outcome.Unsatisfiable.class);
        assertThat(scheduler.visits()).isZero();
    }

    @Test
    void siblingsThatDoNotStarveEachOtherNeedNoBudgetAndFewVisits() {
        Scheduler scheduler = Scheduler.of(GRAPH, Settings.DEFAULT.withSearchBudget(0));
        Jobspec request = Jobspec.ofShape("[slot=2{a}/node;node=2/[slot{b}/[core;gpu];slot=3{c}/core=2]]");
        assertThat(scheduler.allocate(request).orElseThrow().ranks().size()).isEqualTo(4);
        assertThat(scheduler.visits()).isLessThan(200);
    }

    @Test
    void aBudgetThatRunsOutIsNeverReportedAsUnsatisfiable() {
        Settings settings = Settings.DEFAULT.withPolicy(MatchPolicy.named("low"));
        Scheduler scheduler = Scheduler.of(GRAPH, settings.withSearchBudget(10));
        Jobspec request = Jobspec.ofShape("slot=8352/[node;ssd=1000]");
        assertThat(scheduler.satisfiable(request)).isInstanceOf(Outcome.GaveUp.class);
        assertThat(scheduler.allocateOrReserve(request)).isInstanceOf(Outcome.GaveUp.class);
        assertThat(scheduler.explain(request).outcome()).isInstanceOf(Outcome.GaveUp.class);
        assertThat(scheduler.allocate(Jobspec.ofShape("slot=11136/node"))).isInstanceOf(Outcome.Granted.class);
    }
}
