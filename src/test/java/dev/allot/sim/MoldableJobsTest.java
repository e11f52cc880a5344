package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.sim.trace.Traces;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MoldableJobsTest {
    private static final String TABLE = "'shape': 'slot=1-4/node', 'run': {'1': 1000, '2': 500, '4': 300}";

    private static String job(String id, long submit, String rest) {
        return "{'id': '%s', 'submit': %d, %s}\n".formatted(id, submit, rest).replace('\'', '"');
    }

    private static void assertRun(Replays.Result result, String id, long start, long end, int nodes) {
        JobRecord job = result.job(id);
        assertThat(List.of(job.start(), job.end(), (long) job.placement().nodes()))
                .containsExactly(start, end, (long) nodes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "easy-sjbf", "hybrid", "conservative", "conservative-compress"})
    void theSizeThatEndsSoonestIsTaken(String queue) {
        assertRun(nodes(4).lines(job("m", 0, TABLE)).under(queue), "m", 0, 300, 4);
        assertRun(nodes(4).jobs("a 0 250 1").lines(job("m", 0, TABLE)).under(queue), "m", 0, 500, 2);
        assertRun(nodes(4).jobs("a 0 900 3").lines(job("m", 0, TABLE)).under(queue), "m", 0, 1000, 1);

        Replays.Result waits =
                nodes(4).jobs("a 0 50 1").lines(job("m", 0, TABLE)).under(queue);
        assertRun(waits, "m", 50, 350, 4);
        assertThat(waits.job("m").job().estimate()).isEqualTo(300);
    }

    @Test
    void aJobSaysThatItWaitedForALargerSize() {
        nodes(4).jobs("a 0 50 1").lines(job("m", 0, TABLE)).under("easy").because("", "a size that ends sooner");
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative", "conservative-compress"})
    void theChosenSizeIsProtected(String queue) {
        nodes(4).jobs("a 0 50 1")
                .lines(job("m", 1, TABLE))
                .jobs("long 2 60 1", "short 3 40 1")
                .under(queue)
                .startsAt(0, 50, 350, 3);
    }

    @Test
    void aBackfilledJobTakesASizeThatEndsInTime() {
        assertRun(
                nodes(6).jobs("a 0 600 4", "head 1 10 6")
                        .lines(job("m", 2, TABLE))
                        .under("easy"),
                "m",
                2,
                502,
                2);
    }

    @Test
    void aSerialShareFollowsAmdahlsLawFromTheLeastSize() {
        Replays.Result result = nodes(8).lines(
                        job("m", 0, "'shape': 'slot=2-16:2:*/node', 'run': 1000, 'estimate': 2000, 'serial': 0.2"))
                .under("easy");

        assertRun(result, "m", 0, 400, 8);
        assertThat(result.job("m").job().estimate()).isEqualTo(800);
    }

    @Test
    void ofSizesThatEndTogetherTheLeastIsTaken() {
        assertRun(
                nodes(4).lines(job("m", 0, "'shape': 'slot=1-4/node', 'run': 100, 'serial': 1"))
                        .under("easy"),
                "m",
                0,
                100,
                1);
    }

    @Test
    void theSitesLimitsRuleSizesOut() {
        Replays.Setup limited = nodes(4).rules("queues: {main: {max: {time: 600, node: 3}}}");

        assertRun(limited.lines(job("m", 0, TABLE)).under("easy"), "m", 0, 500, 2);
    }

    @Test
    void slurmsMainPassTakesTheBestSizeThatFitsAtOnce() {
        Replays.Result result =
                nodes(4).jobs("a 0 50 1").lines(job("m", 5, TABLE)).under("slurm");

        assertThat(result.job("m").end() - result.job("m").start()).isEqualTo(500);
        assertThat(result.job("m").placement().nodes()).isEqualTo(2);
    }

    @Test
    void slurmsBackfillTakesTheBestSizeThatDelaysNoOne() {
        Replays.Result result = nodes(6).jobs("a 0 2000 3", "head 1 10 6")
                .lines(job("m", 2, TABLE))
                .under("slurm");

        assertThat(result.job("m").placement().nodes()).isEqualTo(2);
        assertThat(result.job("m").end()).isLessThan(600);
        assertThat(result.job("head").start()).isBetween(2000L, 2030L);
    }

    @Test
    void aRangeWithoutTimesIsCounted() {
        assertThat(Traces.of(job("m", 0, "'shape': 'slot=1-4/node', 'run': 5") + job("n", 0, TABLE))
                        .remarks()
                        .adjusted())
                .hasSize(1)
                .allSatisfy((what, jobs) -> assertThat(jobs + " " + what).startsWith("1 run time not scaled"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'shape': 'slot=2/node', 'run': 5, 'serial': 0.1             | just one range in the request
            'shape': 'slot=1-2/core=1-2', 'run': {'1': 5}               | it has 2
            'shape': 'slot=1-4:2:*/node', 'run': {'3': 5}               | '3' is no size that the range
            'shape': 'slot=1-4/node', 'run': {'1': 0}                   | must be above 0
            'shape': 'slot=1-4/node', 'run': {}                         | from 1 to 256 sizes
            'shape': 'slot=1-4/node', 'run': {'1': 5}, 'serial': 0.1    | not both
            'shape': 'slot=1-4/node', 'run': 5, 'serial': 10            | from 0 to 1
            'shape': 'slot=1+/node', 'run': 5, 'serial': 0.1            | over 256 sizes
            'shape': 'slot=1-4/node', 'run': 5, 'serial': 0, 'group': 1 | a part of a group
            """)
    void badSizesNameTheLineAndCause(String rest, String cause) {
        assertThatThrownBy(() -> Traces.of(job("m", 0, rest)))
                .hasMessageStartingWith("t:1")
                .hasMessageContaining(cause);
    }
}
