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
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.policy.MatchPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    void coresOfANodeThatIsReachedByTwoRoutesAreAllUnderItsRank() {
        Part node = addNode(Machine.add(machine.root, "rack", 0), 0, 2);
        Machine.link(Machine.add(machine.root, "rack", 1), node);
        assertThat(allocate("rack=2/core").print(Format.RLITE)).contains("\"core\": \"0-1\"");
    }

    @Test
    void aNodeWithTwoParentsIsDownOnlyWhenBothAre() {
        Part first = Machine.add(machine.root, "rack", 0);
        Part second = Machine.add(machine.root, "rack", 1);
        Machine.link(second, addNode(first, 0, 1));
        Scheduler scheduler = scheduler("low");
        Jobspec node = Jobspec.ofShape("slot/node");
        scheduler.setStatus(first.path, false);

        assertThat(scheduler.allocate(node).orElseThrow().print(Format.SIMPLE))
                .contains("rack1")
                .doesNotContain("rack0");
        assertThat(scheduler.find("status=down", Format.SIMPLE)).doesNotContain("node0");
        assertThat(scheduler.find("jobid-alloc=1", Format.SIMPLE)).contains("node0");
        assertThat(scheduler.nodeLoads().get(0).up()).isTrue();
        assertThat(scheduler.explain(node).summary()).endsWith("1 node in use");
        scheduler.setStatus(second.path, false);
        assertThat(scheduler.find("status=down", Format.SIMPLE)).contains("node0");
        assertThat(scheduler.explain(node).summary()).endsWith("1 node down");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[slot{a}/gpu;slot{b}/ssd]", "node/[slot{a}/ssd;slot{b}/gpu]", "rack/[slot{a}/gpu;slot{b}/ssd]"})
    void onlyTheSparedFormOfAFlexibleSlotGoesBeneathAnotherJobsRack(String shape) {
        Part node = addNode(Machine.add(machine.root, "rack", 0), 0, 1);
        Machine.add(node, "gpu", 0);
        Machine.add(node, "ssd", 0).size = 10;
        Scheduler scheduler = Scheduler.of(machine.toGraph(), Settings.DEFAULT.withFlexibleSlots(true));
        long rack =
                scheduler.allocate(Jobspec.ofShape("slot/rack")).orElseThrow().jobId();
        Jobspec either = Jobspec.ofShape(shape);

        assertThat(scheduler.allocate(either).orElseThrow().amount("ssd")).isEqualTo(10);
        assertThat(scheduler.allocate(either)).isInstanceOf(Outcome.Busy.class);
        scheduler.cancel(rack);
        assertThat(scheduler.allocate(either).orElseThrow().amount("gpu")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"rack{-x}, slot/rack", "[rack{-x};ssd=4], slot/rack", "[node{-x};ssd=4], slot/node", "pdu{-x}, pdu"})
    void anAdoptedJobKeepsWhatItSharesFromBeingGrantedWhole(String shape, String whole) {
        Part rack = Machine.add(machine.root, "rack", 0);
        Machine.add(addNode(rack, 0, 1), "ssd", 0).size = 10;
        Machine.add(rack, "pdu", 0);
        Scheduler restarted = scheduler("first");
        restarted.adopt(1, ResourceSet.jgf(allocate(shape).print(Format.JGF), "R"), 0, 10);

        assertThat(restarted.match(Jobspec.ofShape(whole))).isInstanceOf(Outcome.Busy.class);
        assertThat(restarted.match(Jobspec.ofShape(shape))).isInstanceOf(Outcome.Granted.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slot/ssd", "storage/ssd=4"})
    void aSparedVertexIsSparedByASparedParentToo(String disk) {
        Machine.add(Machine.add(addNode(machine.root, 0, 1), "storage", 0), "ssd", 0).size = 10;
        Scheduler scheduler = scheduler("first");
        assertThat(scheduler
                        .allocate(Jobspec.ofShape("slot/storage"))
                        .orElseThrow()
                        .amount("ssd"))
                .isZero();
        assertThat(scheduler.allocate(Jobspec.ofShape(disk))).isInstanceOf(Outcome.Granted.class);
    }

    @Test
    void aRackWhoseRanksWereFreedIsNotAdoptedAsShared() {
        addNode(Machine.add(machine.root, "rack", 0), 0, 1);
        addNode(Machine.add(machine.root, "rack", 1), 1, 1);
        String r = allocate("slot=2/node").print(Format.JGF).replaceFirst("\\{", "{\"free_ranks\": \"0\", ");
        Scheduler restarted = scheduler("first");
        restarted.adopt(1, ResourceSet.jgf(r, "R"), 0, 10);

        assertThat(restarted.match(Jobspec.ofShape("slot/rack")).orElseThrow().ranks())
                .hasToString("0");
    }

    @Test
    void aConstraintKnowsANodeWithoutARankByTheOneInR() {
        addNode(machine.root, 0, 1).rank = -1;
        addNode(machine.root, 1, 1).rank = -1;
        Jobspec request = Jobspec.ofShape("slot/node").requiring(Constraint.parse("not rank:0"));
        assertThat(scheduler("low").allocate(request).orElseThrow().ranks()).hasToString("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            host:nod1           | 3 nodes excluded by the constraint; the machine has no host 'nod1'
            host:node[0,7]      | ; the machine has no host 'node7'
            rank:9              | ; the machine has no rank '9'
            fsat or rank:0      | ; no node of the machine has the property 'fsat'; did you mean 'fast'?
            rank:0 ^slow -tepid | 1 node in use
            """)
    void aRefusalNamesWhatTheConstraintAsksForInVain(String query, String ending) {
        addNode(machine.root, 0, 1);
        addNode(machine.root, 1, 1).properties.put("fast", "");
        addNode(machine.root, 2, 1);
        Scheduler scheduler = scheduler("low");
        Jobspec node = Jobspec.ofShape("slot/node");
        scheduler.allocate(node);
        assertThat(scheduler.explain(node.requiring(Constraint.parse(query))).summary())
                .endsWith(ending);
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
    void aNodeExclusivePolicySharesAStorageNodeUnlessToldOtherwise() {
        GraphBuilder builder = new GraphBuilder();
        int rabbit = builder.addChild(
                builder.addVertex(Vertex.of("cluster", 0)),
                Vertex.of("storage_node", 0).withRank(0));
        builder.addChildren(rabbit, builder.kind("core", "core", "", 1), 0, 2, 0);
        ResourceGraph graph = builder.build();
        Jobspec core = Jobspec.ofShape("slot/core");
        Scheduler sharing = Scheduler.of(graph, Settings.DEFAULT.withPolicy(MatchPolicy.named("lonodex")));
        Scheduler holding = Scheduler.of(
                graph, Settings.DEFAULT.withWholeStorageNodes(true).withPolicy(MatchPolicy.named("lonodex")));
        assertThat(sharing.allocate(core).orElseThrow().amount("core")).isEqualTo(1);
        assertThat(sharing.allocate(core)).isInstanceOf(Outcome.Granted.class);
        assertThat(holding.allocate(core).orElseThrow().amount("core")).isEqualTo(2);
        assertThat(holding.allocate(core)).isInstanceOf(Outcome.Busy.class);
    }
}
