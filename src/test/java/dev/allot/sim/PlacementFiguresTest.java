package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Machines;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.metrics.NodeUse;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Traces;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Worked out on paper, mostly on four nodes of two cores in two racks. */
class PlacementFiguresTest {
    private static final Machine MACHINE = Replays.uniform(2);

    private static Schedule run(Machine machine, String policy, double spanCost, String trace) {
        QueuePolicy easy = QueuePolicy.named("easy");
        Scenario scenario = new Scenario(
                MatchPolicy.named(policy), easy, easy.timing(), Reservations.AUTO, Replays.ALL, 1, spanCost);
        return Replays.run(machine, Traces.of(trace), scenario);
    }

    @Test
    void aNodeCountsAsUsedWhileSeveralJobsFillItsCores() {
        Schedule schedule = run(MACHINE, "lonode", 0, """
                {"submit": 0, "run": 100, "shape": "slot/core"}
                {"submit": 20, "run": 30, "shape": "slot/core"}
                """);
        assertThat(schedule.metrics().utilisation()).containsEntry("node", 30 / 400.0);
        assertThat(schedule.fullNodes()).containsExactly(new NodeUse.Stay(20, 50, 1));
    }

    /** Half of each node is free for 100 s. The job of four nodes would not have fitted by count; that of one would. */
    @ParameterizedTest
    @CsvSource({"1, 240", "4, 0"})
    void idleCoresAreFragmentationOnlyWhileAJobWaitsThatTheyWouldHold(int nodes, double idleSeconds) {
        Schedule schedule = run(MACHINE, "lonode", 0, """
                {"submit": 0, "run": 100, "shape": "node=4/slot/core"}
                {"submit": 40, "run": 100, "shape": "slot=%d/node"}
                """.formatted(nodes));
        assertThat(schedule.metrics().fragmentation()).isEqualTo(Map.of("core", idleSeconds / (8 * 200)));
    }

    @Test
    void whatIsDownIsNotIdle() {
        Schedule schedule = run(MACHINE, "lonode", 0, """
                {"at": 0, "down": "/cluster0/rack0/node0"}
                {"at": 0, "down": "/cluster0/rack0"}
                {"at": 50, "up": "/cluster0/rack0/node0"}
                {"at": 100, "up": "/cluster0/rack0"}
                {"submit": 0, "run": 100, "shape": "slot=3/node"}
                """);
        assertThat(schedule.metrics().fragmentation()).isEqualTo(Map.of("core", 0.0));
    }

    /** From 10 until 100, the second job waits for a whole node while each of rack 1's has a core idle. */
    @Test
    void whatGoesDownUnderAJobIsNotTakenFromTheIdleAgain() {
        Schedule schedule = run(MACHINE, "lonode", 0, """
                {"submit": 0, "run": 100, "shape": "[slot=2{a}/node;node=2/slot{b}/core]"}
                {"at": 5, "down": "/cluster0/rack0"}
                {"submit": 10, "run": 100, "shape": "slot/node"}
                """);
        assertThat(schedule.metrics().fragmentation()).isEqualTo(Map.of("core", 2 * 90.0 / (8 * 200)));
    }

    @Test
    void aGpuThatIsDownIsNotStranded() {
        Schedule schedule = run(new Machine(Machines.RABBIT), "lonode", 0, """
                {"submit": 0, "run": 10, "shape": "slot/core=16"}
                {"at": 5, "down": "/cluster0/chassis0/hare0/socket0/gpu0"}
                """);
        assertThat(schedule.metrics().strandedGpus()).isEqualTo(1.5 / 32);
    }

    /** A node has 16 cores, 2 GPUs and all its memory in four pools; there are 32 GPUs. */
    @ParameterizedTest
    @CsvSource({
        "slot/core=16, 2",
        "slot/[core=16;gpu], 1",
        "slot/core=15, 0",
        "slot/node, 0",
        "node/socket=2/slot=2/memory, 2"
    })
    void gpusAreStrandedOnANodeWithoutCoresOrMemory(String shape, int stranded) {
        Schedule schedule = run(
                new Machine(Machines.RABBIT), "lonode", 0, "{\"submit\": 0, \"run\": 9, \"shape\": \"" + shape + "\"}");
        assertThat(schedule.metrics().strandedGpus()).isEqualTo(stranded / 32.0);
    }

    /** Chassis have four nodes of 16 cores, and four disks. */
    @ParameterizedTest
    @CsvSource({
        "slot=5/node, 2",
        "slot=64/core, 1",
        "slot=5/core=9, 2",
        "slot=3/[node=3;ssd], 3",
        "chassis=3/node, 3",
        "slot/node=9, 3",
        "slot=2-12/node, 3"
    })
    void theLeastSpanIsWhatTheJobWouldSpanAlone(String shape, int chassis) {
        Schedule schedule = run(
                new Machine(Machines.RABBIT), "spread", 0, "{\"submit\": 0, \"run\": 9, \"shape\": \"" + shape + "\"}");
        assertThat(schedule.metrics().spans().get("chassis").least()).isEqualTo(chassis);
    }

    /** By lowest node, the second job gets a node of each rack, and outlasts its estimate. */
    @ParameterizedTest
    @CsvSource({"lonode, 0, 100", "lonode, 0.25, 125", "compact, 0.25, 100"})
    void aNeedlessSpanDelaysThoseBehindIfItCostsTime(String policy, double spanCost, long lastStart) {
        Schedule schedule = run(MACHINE, policy, spanCost, """
                {"submit": 0, "run": 100, "shape": "slot/node"}
                {"submit": 0, "run": 100, "shape": "slot=2/node"}
                {"submit": 0, "run": 100, "shape": "slot=4/node"}
                """);
        assertThat(Replays.starts(schedule)).containsExactly(0L, 0L, lastStart);
        assertThat(schedule.metrics().makespan()).isEqualTo(lastStart + 100);
        assertThat(schedule.metrics().lengthened()).isEqualTo(lastStart > 100 ? 1 : 0);
    }
}
