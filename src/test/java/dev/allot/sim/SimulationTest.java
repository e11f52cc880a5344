package dev.allot.sim;

import static dev.allot.sim.Replays.ALL;
import static dev.allot.sim.Replays.run;
import static dev.allot.sim.Replays.scenario;
import static dev.allot.sim.Replays.starts;
import static dev.allot.sim.trace.Traces.swf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Processor;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.Traces;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Schedules small enough to work out on paper, on four nodes of two cores in two racks. */
class SimulationTest {
    private static final Machine MACHINE = Replays.uniform(2);

    /** Job 4 fits beside jobs 1 and 2 but would delay job 3; job 5 is short enough to delay nobody. */
    private static final Trace CLASSIC = Traces.of(
            swf(1, 0, 100, 3, 100)
                    + swf(2, 1, 100, 2, 100)
                    + swf(3, 2, 100, 4, 100)
                    + swf(4, 3, 250, 1, 250)
                    + swf(5, 4, 50, 1, 50),
            Processor.NODE);

    @ParameterizedTest
    @CsvSource({
        "fcfs, 0 100 200 300 300",
        "easy, 0 100 253 3 100",
        "hybrid, 0 100 200 300 4",
        "conservative, 0 100 200 300 4",
        "conservative-compress, 0 100 200 300 4"
    })
    void eachQueueProtectsWhomItPromises(String queue, String expected) {
        for (Reservations reservations : List.of(Reservations.AMOUNT, Reservations.PINNED)) {
            Schedule schedule = run(MACHINE, CLASSIC, scenario("lonode", QueuePolicy.named(queue), reservations, ALL));

            assertThat(starts(schedule)).map(String::valueOf).containsExactly(expected.split(" "));
            assertThat(schedule.reservations()).isEqualTo(reservations);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative", "conservative-compress"})
    void aQueueDepthOfOneLeavesNothingToBackfill(String queue) {
        Schedule schedule = run(MACHINE, CLASSIC, scenario("low", QueuePolicy.named(queue), Reservations.AUTO, 1));

        assertThat(starts(schedule)).containsExactly(0L, 100L, 200L, 300L, 300L);
    }

    @Test
    void measuresTheSchedule() {
        Schedule schedule = run(MACHINE, CLASSIC, "conservative");
        Metrics metrics = schedule.metrics();

        assertThat(metrics.waits()).isEqualTo(new Waits(118.8, 99, 297, 297, List.of(2, 0, 3, 0, 0, 0, 0, 0, 0, 0)));
        assertThat(metrics.boundedSlowdown()).isEqualTo((1 + 1.99 + 2.98 + 2.188 + 1) / 5);
        assertThat(metrics.makespan()).isEqualTo(550);
        assertThat(metrics.utilisation()).isEqualTo(Map.of("node", 1200 / 2200.0, "core", 1200 / 2200.0));
        assertThat(metrics.nodesPerJob()).isEqualTo(2.2);
        assertThat(metrics.racksPerJob()).isEqualTo(1.4);
        assertThat(metrics.backfilled()).isEqualTo(0.2);
        assertThat(schedule.jobs())
                .extracting(job -> job.placement().hosts() + " " + job.reason())
                .containsExactly(
                        "node[0-2] ",
                        "node[0-1] node: 2 needed, 1 free",
                        "node[0-3] node: 4 needed, 1 free",
                        "node0 earlier jobs",
                        "node3 ");
    }

    @Test
    void anUnsatisfiableJobIsRejectedAndBlocksNobody() {
        Schedule schedule = run(MACHINE, Traces.of("""
                {"submit": 0, "run": 9, "shape": "slot/gpu"}
                {"submit": 0, "run": 9, "shape": "slot=2/node"}
                """), "fcfs");

        assertThat(starts(schedule)).containsExactly(JobRecord.NEVER, 0L);
        assertThat(schedule.jobs().get(0).reason())
                .startsWith("unsatisfiable: ")
                .contains("gpu");
        assertThat(schedule.metrics().rejected()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative", "conservative-compress"})
    void aDownNodeDrainsAndItsReservationsAreMadeAgain(String queue) {
        Schedule schedule = run(MACHINE, Traces.of("""
                {"submit": 0, "run": 100, "shape": "slot=4/node"}
                {"submit": 1, "run": 10, "shape": "slot=4/node"}
                {"submit": 2, "run": 10, "shape": "slot=2/node"}
                {"at": 50, "down": "/cluster0/rack0"}
                {"at": 500, "up": "/cluster0/rack0"}
                """), queue);

        assertThat(starts(schedule)).containsExactly(0L, 500L, 100L);
        assertThat(schedule.jobs().get(2).placement().hosts()).hasToString("node[2-3]");
        assertThat(schedule.reservations()).isEqualTo(Reservations.PINNED);
    }

    @Test
    void aJobThatNeedsWhatStaysDownIsRejectedAtTheEnd() {
        Schedule schedule = run(MACHINE, Traces.of("""
                {"at": 0, "down": "/cluster0/rack0/node1"}
                {"submit": 0, "run": 10, "shape": "slot=4/node"}
                {"submit": 7, "run": 10, "shape": "slot/node"}
                """), "fcfs");

        assertThat(starts(schedule)).containsExactly(JobRecord.NEVER, 7L);
        assertThat(schedule.jobs().get(0).reason()).startsWith("still waiting when the trace ended");
    }

    @Test
    void verticesThatStartDownAreNotCountedOn() {
        Machine degraded =
                new Machine(MACHINE.graph().withStatus(MACHINE.graph().find("/cluster0/rack1")[0], false));

        Schedule schedule = run(degraded, Traces.of(swf(1, 0, 10, 3, 10) + swf(2, 0, 10, 2, 10)), "easy");

        assertThat(starts(schedule)).containsExactly(0L, 10L);
        assertThat(schedule.reservations()).isEqualTo(Reservations.AMOUNT);
    }

    @Test
    void coresAreNotInterchangeableUnderAPolicyThatGivesWholeNodes() {
        Trace cores = Traces.of(swf(1, 0, 10, 1, 10).repeat(5));
        QueuePolicy easy = QueuePolicy.named("easy");

        assertThat(starts(run(MACHINE, cores, scenario("lonodex", easy, Reservations.AUTO, ALL))))
                .containsExactly(0L, 0L, 0L, 0L, 10L);
        assertThatThrownBy(() -> run(MACHINE, cores, scenario("lonodex", easy, Reservations.AMOUNT, ALL)))
                .hasMessageContaining("policy lonodex gives whole nodes");
    }

    @Test
    void refusesAPathThatTheGraphLacksAndAScheduleBeyondTheCalendar() {
        String job = "{\"submit\": 0, \"run\": 2000000000, \"shape\": \"slot=4/node\"}\n";

        assertThatThrownBy(() -> run(MACHINE, Traces.of(job + "{\"at\": 1, \"down\": \"/n9\"}"), "easy"))
                .hasMessage("t:2:19: the graph has no vertex /n9");
        assertThatThrownBy(() -> run(MACHINE, Traces.of(job + job), "easy"))
                .hasMessage("job '2' would run beyond the limit of 100 simulated years");
    }
}
