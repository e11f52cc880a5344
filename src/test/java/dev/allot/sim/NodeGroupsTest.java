package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"slurm", "easy", "conservative"})
class NodeGroupsTest {
    @Parameter
    String queue;

    @TempDir
    Path folder;

    private SlurmFolder site(String... conf) {
        return new SlurmFolder(folder, conf);
    }

    private SlurmFolder blocks(String sizes) {
        return site("TopologyPlugin=topology/block", "NodeName=n[01-16] CPUs=1")
                .file(
                        "topology.conf",
                        "BlockName=a Nodes=n[01-04]",
                        "BlockName=b Nodes=n[05-08]",
                        "BlockName=c Nodes=n[09-12]",
                        "BlockName=d Nodes=n[13-16]",
                        sizes);
    }

    @Test
    void aJobWaitsForABlockAlthoughEnoughNodesAreFree() {
        Replays.Result result = blocks("")
                .jobs("20 3 3", "60 3 3", "60 3 3", "60 3 3", "10 2 2", "10 1 1")
                .startsAt(queue, 0, 0, 0, 0, 20, 0);

        assertThat(result.job("5").reason()).isEqualTo("no block has enough free nodes");
    }

    @Test
    void aLargerJobKeepsToAPairOfBlocks() {
        blocks("BlockSizes=4,8")
                .jobs("60 4 4 -w n[01-04]", "20 4 4 -w n[13-16]", "10 8 8")
                .startsAt(queue, 0, 0, 20)
                .runsOn("n[01-04]", "n[13-16]", "n[09-16]");
    }

    @Test
    void aSizeThatIsNotListedDoesNotBindButTheCountOfBlocksDoes() {
        blocks("BlockSizes=4")
                .jobs("60 4 4 -w n[01-04]", "60 2 2 -w n[13-14]", "10 8 8", "10 2 2 -w n[05-06]", "30 2 2 -w n[09-10]")
                .startsAt(queue, 0, 0, 0, 10, 10);
    }

    @Test
    void segmentsMayLieInAnyBlocks() {
        blocks("")
                .jobs(
                        "60 2 2 -w n[01-02]",
                        "60 2 2 -w n[05-06]",
                        "60 4 4 -w n[09-12]",
                        "60 3 3 -w n[13-15]",
                        "10 4 4 --segment=2",
                        "10 4 4")
                .startsAt(queue, 0, 0, 0, 0, 0, 60)
                .runsOn("n[01-02]", "n[05-06]", "n[09-12]", "n[13-15]", "n[03-04,07-08]", "n[01-04]");
    }

    @Test
    void eachPartitionHasItsTopology() {
        site(
                        "NodeName=n[1-4] CPUs=1",
                        "PartitionName=main Nodes=ALL Default=YES",
                        "PartitionName=any Nodes=ALL Topology=loose")
                .file("topology.yaml", """
                        - topology: loose
                          flat: true
                        - topology: nvl
                          cluster_default: true
                          block:
                            block_sizes: [2]
                            blocks: [{block: a, nodes: "n[1-2]"}, {block: b, nodes: "n[3-4]"}]
                        """)
                .jobs("30 1 1 -w n1", "30 1 1 -w n3", "10 2 2 -pany", "10 2 2")
                .startsAt(queue, 0, 0, 0, 30);
    }

    @Test
    void aSizeOfBlocksMustBeAPowerOfTwoTimesTheLast() {
        assertThatThrownBy(blocks("BlockSizes=4,12")::site)
                .hasMessageContaining("topology.conf:5")
                .hasMessageContaining("a power of two times 4");
    }

    @Test
    void alternativesInBracketsHoldForAllNodesAlike() {
        site("NodeName=a[1-2] CPUs=1 Feature=a", "NodeName=b[1-2] CPUs=1 Feature=b")
                .jobs("30 1 1 -C a", "20 1 1 -C b", "10 2 2 -C a|b", "10 2 2 -C [a|b]")
                .startsAt(queue, 0, 0, 0, 20);
    }

    @Test
    void countedFeaturesBindOnlySoManyNodes() {
        site("NodeName=a[1-3] CPUs=1 Feature=a", "NodeName=b[1-2] CPUs=1 Feature=b", "NodeName=c1 CPUs=1")
                .jobs("20 1 1 -C b", "10 3 3 -C [a*1&b*2]", "10 5 5 -C a*3")
                .startsAt(queue, 0, 20, 0)
                .runsOn("b1", "a1,b[1-2]", "a[1-3],b2,c1");
    }

    @Test
    void aNodeWithTwoFeaturesIsKeptForTheOneThatNeedsIt() {
        site("NodeName=n[1-2] CPUs=1 Feature=a,b", "NodeName=n[3-4] CPUs=1 Feature=a")
                .jobs("10 4 4 -C [a*2&b*2]", "10 2 2 -C a*2&b*2")
                .startsAt(queue, 0, 10)
                .runsOn("n[1-4]", "n[1-2]");
    }

    @Test
    void aJobThatRanIsFreedOfGroupsThatCannotHoldIt() {
        site("NodeName=a[1-2] CPUs=1 Feature=a", "NodeName=b[1-2] CPUs=1 Feature=b")
                .jobs("10 3 3 -C [a|b]")
                .startsAt(queue, 0);
    }

    @Test
    void anyOtherIsRejected() {
        Replays.nodes(4)
                .rules(
                        "blocks: {t: {sizes: [2], nodes: {a: 'n[1-2]', b: 'n[3-4]'}}}",
                        "queues: {q: {topology: t, nodes: 'n[2-3]'}}")
                .jobs("a 0 10 2")
                .under(queue)
                .because("unsatisfiable: no block has enough nodes");
    }
}
