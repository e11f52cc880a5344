package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"slurm", "easy", "conservative"})
class SharedNodesTest {
    @Parameter
    String queue;

    @TempDir
    Path folder;

    private SlurmFolder site(String... conf) {
        return new SlurmFolder(folder, conf);
    }

    @Test
    void aCoreTakesSoManyJobsButIdleOnesGoFirst() {
        site("NodeName=n[1-2] CPUs=4", "PartitionName=main Nodes=ALL Default=YES OverSubscribe=FORCE:2")
                .jobs("30 1 4", "20 1 4", "30 1 4", "30 1 4", "10 1 4", "10 1 8")
                .startsAt(queue, 0, 0, 0, 0, 20, Replays.NEVER)
                .runsOn("n1", "n2", "n1", "n2", "n2", "");
    }

    @Test
    void aJobThatSharesCoresNeedsRoomInOneRow() {
        site("NodeName=n1 CPUs=4", "PartitionName=main Nodes=ALL Default=YES OverSubscribe=FORCE:2")
                .jobs("30 1 3", "20 1 3", "10 1 2")
                .startsAt(queue, 0, 0, 20);
    }

    @Test
    void rowsThatAreFullLeaveNoRoomInWhateverOrderTheyFilled() {
        site(
                        "NodeName=n1 CPUs=9",
                        "PartitionName=main Nodes=ALL Default=YES OverSubscribe=FORCE:2",
                        "PartitionName=own Nodes=ALL")
                .jobs("30 1 1 -pown", "30 1 3", "30 1 3", "30 1 2", "30 1 2", "20 1 2", "30 1 4", "10 1 1")
                .startsAt(queue, 0, 0, 0, 0, 0, 0, 0, 20);
    }

    @Test
    void aQueueThatDoesNotShareKeepsItsCoresToItself() {
        site(
                        "NodeName=n1 CPUs=4",
                        "PartitionName=main Nodes=ALL Default=YES OverSubscribe=FORCE:2",
                        "PartitionName=own Nodes=ALL")
                .jobs("20 1 4 -pown", "10 1 2", "10 1 4 -pown")
                .startsAt(queue, 0, 20, 30);
    }

    @Test
    void aQueueLeavesSomeCpusOfANodeToOthers() {
        Replays.Result result = site(
                        "NodeName=n[1-2] CPUs=8",
                        "PartitionName=main Nodes=ALL Default=YES MaxCPUsPerNode=6",
                        "PartitionName=gpu Nodes=ALL")
                .jobs("20 1 12 --spread-job", "10 1 1", "10 2 4 -pgpu", "10 1 7")
                .startsAt(queue, 0, 20, queue.equals("fcfs") ? 20 : 0, 20);

        assertThat(result.job("2").reason()).isEqualTo("the CPUs that its queue may have of a node");
    }

    @Test
    void aNodeThatAUserOwnsTakesOnlyTheirJobs() {
        Replays.Result result = site("NodeName=n1 CPUs=8")
                .jobs("20 1 1 --exclusive=user", "10 1 1", "10 1 1 --uid=bo", "10 1 1 --uid=cy --exclusive=user")
                .startsAt(queue, 0, 0, 20, 30);

        assertThat(result.job("3").reason()).isEqualTo("nodes that other users have");
    }

    @Test
    void aQueueMayGiveEachNodeToOneUser() {
        site("NodeName=n[1-2] CPUs=8", "PartitionName=main Nodes=ALL Default=YES ExclusiveUser=YES")
                .jobs("30 1 1", "20 1 1 --uid=bo", "10 1 1", "10 1 1 --uid=cy")
                .startsAt(queue, 0, 0, 0, 20)
                .runsOn("n1", "n2", "n1", "n2");
    }

    @Test
    void aReservationOfPartOfANodeLeavesTheRest() {
        site("NodeName=n1 CPUs=8")
                .file("reservations.txt", "Name|TimeStart|TimeEnd|NodeName|TRES", "r|1700000601|1700003601|n1|cpu=2")
                .jobs("30 1 6", "20 1 2 --reservation=r", "10 1 1 --reservation=r", "20 1 7")
                .startsAt(queue, 0, 10, 30, 60);
    }
}
