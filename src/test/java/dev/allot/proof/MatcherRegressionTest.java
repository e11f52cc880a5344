package dev.allot.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Allocation;
import dev.allot.Outcome;
import dev.allot.ResourceSet;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.emit.Format;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults that the random sequences once found. */
class MatcherRegressionTest {
    private final Machine machine = new Machine("cluster");

    private static Part addNode(Part parent, int rank, int cores) {
        Part node = Machine.add(parent, "node", rank);
        for (int id = 0; id < cores; id++) {
            Machine.add(node, "core", id);
        }
        return node;
    }

    private Scheduler scheduler(String policy) {
        return Scheduler.of(machine.toGraph(), Settings.DEFAULT.withPolicy(MatchPolicy.named(policy)));
    }

    private Allocation allocate(String shape) {
        return scheduler("first").allocate(Jobspec.ofShape(shape)).orElseThrow();
    }

    @Test
    void aContestedRangeTakesItsOwnValueBeneathEachVertex() {
        addNode(machine.root, 0, 1);
        addNode(machine.root, 1, 6);
        assertThat(allocate("[slot=1-6{a}/core;node=2/core=1+]").amount("core")).isEqualTo(7);
        assertThat(allocate("[slot=1-3{a}/core=2;node=2/core=1+]").amount("core"))
                .isEqualTo(7);
    }

    @Test
    void aRangeIsNotCutShortByAnEnclosingCandidateThatWasPassedOver() {
        Part inner = Machine.add(Machine.add(machine.root, "rack", 0), "rack", 1);
        addNode(inner, 0, 4);
        addNode(inner, 1, 4);
        assertThat(allocate("rack/core=1-6").amount("core")).isEqualTo(6);
    }

    @Test
    void sharesOfAPoolThatIsReachedByTwoRoutesAddUpInR() {
        Part disk = Machine.add(Machine.add(machine.root, "rack", 0), "ssd", 0);
        disk.size = 10;
        Machine.link(Machine.add(machine.root, "rack", 1), disk);
        assertThat(allocate("rack=2/ssd=3").print(Format.SIMPLE)).contains("ssd0[6:");
    }

    @Test
    void aShareLeavesPartOfAPoolToALaterEntry(@TempDir Path directory) {
        replay(73_250, directory);
    }

    @Test
    void aDeadEndForALargeShareIsNoneForASmallerOne(@TempDir Path directory) {
        replay(13_146, directory);
    }

    @Test
    void aRackWithNothingLeftInItIsStillCounted(@TempDir Path directory) {
        replay(8838, directory);
    }

    @Test
    void aSlotOfCoresAndDisksIsCountedInANodeThatHasBoth(@TempDir Path directory) {
        replay(29_508, directory);
        replay(54_482, directory);
    }

    @Test
    void aNodeThatIsHeldByItsSecondRouteIsListedInFull(@TempDir Path directory) {
        replay(50_803, directory);
    }

    /** For faults that take a long search to show. A change to the generators gives these seeds other sequences. */
    private static void replay(long seed, Path directory) {
        new Sequence(seed, directory.resolve("resources.json"), new HashMap<>()).run();
    }

    @Test
    void aNodeExclusivePolicyLetsOneEntryTakeTheDiskOfAnothersNode() {
        Machine.add(addNode(machine.root, 0, 1), "ssd", 0).size = 10;
        Jobspec request = Jobspec.ofShape("[slot/node;ssd=4]");
        assertThat(scheduler("lonodex").allocate(request)).isInstanceOf(Outcome.Granted.class);
    }

    @Test
    void aNodeExclusivePolicyReachesADiskInAHeldRackOnlyOnceTheRackIsFree() {
        Machine.add(addNode(Machine.add(machine.root, "rack", 0), 0, 1), "ssd", 0).size = 10;
        Scheduler scheduler = scheduler("firstnodex");
        Jobspec disk = Jobspec.ofShape("ssd=4");
        long rack =
                scheduler.allocate(Jobspec.ofShape("slot/rack")).orElseThrow().jobId();
        assertThat(scheduler.allocate(disk)).isInstanceOf(Outcome.Busy.class);
        scheduler.cancel(rack);
        assertThat(scheduler.allocate(disk)).isInstanceOf(Outcome.Granted.class);
    }

    @Test
    void freeingTheLastCoreOfANodeReopensAllOfItToANodeExclusivePolicy(@TempDir Path directory) throws IOException {
        Part node = addNode(machine.root, 0, 2);
        Scheduler scheduler = scheduler("lonodex");
        Jobspec cores = Jobspec.ofShape("core=2");
        long job = scheduler.allocate(cores).orElseThrow().jobId();
        Path file = Files.writeString(directory.resolve("core.json"), Machine.toJgf(node.children.subList(0, 1)));
        scheduler.release(job, ResourceSet.jgf(file));
        assertThat(scheduler.allocate(cores)).isInstanceOf(Outcome.Busy.class);
        scheduler.cancel(job);
        assertThat(scheduler.allocate(cores)).isInstanceOf(Outcome.Granted.class);
    }

    @Test
    void underFluxionsSettingsANodeExclusivePolicySharesAStorageNode() {
        GraphBuilder builder = new GraphBuilder();
        int rabbit = builder.addChild(
                builder.addVertex(Vertex.of("cluster", 0)),
                Vertex.of("storage_node", 0).withRank(0));
        builder.addChildren(rabbit, builder.kind("core", "core", "", 1), 0, 2, 0);
        ResourceGraph graph = builder.build();
        Jobspec core = Jobspec.ofShape("slot/core");
        Scheduler sharing = Scheduler.of(graph, Settings.FLUXION.withPolicy(MatchPolicy.named("lonodex")));
        Scheduler holding = Scheduler.of(graph, Settings.DEFAULT.withPolicy(MatchPolicy.named("lonodex")));
        assertThat(sharing.allocate(core).orElseThrow().amount("core")).isEqualTo(1);
        assertThat(sharing.allocate(core)).isInstanceOf(Outcome.Granted.class);
        assertThat(holding.allocate(core).orElseThrow().amount("core")).isEqualTo(2);
        assertThat(holding.allocate(core)).isInstanceOf(Outcome.Busy.class);
    }
}
