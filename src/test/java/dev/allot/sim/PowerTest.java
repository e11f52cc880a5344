package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.allot.FeedsTest;
import dev.allot.Scheduler;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.Vertex;
import dev.allot.sim.trace.Traces;
import dev.allot.sim.whatif.Resize;
import dev.allot.sim.whatif.Testbed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays on {@code graphs/power.graphml}: four nodes, and a panel of 5,000 W. */
class PowerTest {
    private static final Machine MACHINE = new Machine(Scheduler.readGraph(Path.of("graphs/power.graphml")));

    private static String job(long submit, long run, long watts) {
        return "{'submit': %d, 'run': %d, 'shape': 'slot/[node;power=%d]'}\n".formatted(submit, run, watts);
    }

    private static String cap(long time, String to) {
        return "{'at': %d, 'cap': 'type=power', 'to': %s}\n".formatted(time, to);
    }

    private static Replays.Result replay(String queue, String... lines) {
        return new Replays.Result(
                Replays.run(MACHINE, Traces.of(String.join("", lines).replace('\'', '"')), queue));
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "easy-sjbf", "conservative", "conservative-compress"})
    void backfillKeepsThePowerOfAJobThatWaitsForIt(String queue) {
        Replays.Result result = replay(
                        queue,
                        job(0, 100, 3000),
                        job(1, 100, 4500),
                        job(2, 150, 1000),
                        job(3, 50, 1000),
                        job(4, 1, 5001))
                .startsAt(0, 100, 200, 3, Replays.NEVER);

        assertThat(result.job("2").reason())
                .isEqualTo("needs 4500 W of power from /panel0/power0, which has 2000 W free");
        assertThat(result.job("5").reason()).endsWith("which has 5000 W in all");
        assertThat(result.metrics().utilisation().get("power")).isCloseTo(950_000 / (5000.0 * 350), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "conservative-compress", "slurm"})
    void aCapDrainsAndIsLifted(String queue) {
        List<Long> starts = Replays.starts(replay(
                        queue,
                        job(0, 100, 3000),
                        cap(10, "'2kW'"),
                        job(20, 500, 1500),
                        job(30, 10, 1000),
                        cap(300, "'100%'"))
                .schedule());

        assertThat(starts.get(1)).isBetween(100L, 130L);
        assertThat(starts.get(2)).isBetween(300L, 330L);
    }

    @Test
    void othersPassAJobThatNeedsMoreThanTheCap() {
        replay("easy", cap(0, "2000"), job(1, 10, 3000), job(2, 500, 2000), cap(100, "4000"))
                .startsAt(502, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"35", "'35%'", "'35500W'"})
    void thePoolsOfOneVertexAreCappedTogether(String to) {
        String lines = "{'at': 0, 'cap': '/panel0/power[0-9]', 'to': " + to + "}\n" + job(1, 10, 20) + job(1, 10, 15)
                + job(1, 10, 1);

        new Replays.Result(
                        Replays.run(new Machine(FeedsTest.threeLevels()), Traces.of(lines.replace('\'', '"')), "easy"))
                .startsAt(1, 1, 11);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slot/[node;power=%d]", "[node=2;power=%d]", "node/[core;power=%d]"})
    void partsThatCanNeverDrawTogetherAreRejectedAtOnce(String shape) {
        String part = "{'submit': 0, 'run': 10, 'group': 'g', 'shape': '" + shape + "'}\n";

        replay("fcfs", part.formatted(2500), part.formatted(2500)).startsAt(0, 0);
        Replays.Result result = replay(
                        "fcfs", part.formatted(2500), part.formatted(2501), job(1, 10, 1), job(100, 10, 1))
                .startsAt(Replays.NEVER, Replays.NEVER, 1, 100);
        assertThat(result.job("1").reason()).contains("which has 5000 W in all");
    }

    @Test
    void aRefusalSaysThatAPoolHasACap() {
        assertThat(replay("easy", cap(0, "2000"), job(1, 10, 3000)).job("1").reason())
                .endsWith("which has 2000 W free under its cap");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[slot/node;power=600]", "slot/[node;power=400]", "slot/cluster"})
    void soItDoesOfAPoolInContainment(String shape) {
        GraphBuilder builder = new GraphBuilder();
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        builder.addChild(cluster, Vertex.of("node", 0).withRank(0));
        builder.addChild(cluster, Vertex.of("power", 0).withSize(1000, "W"));
        String lines = cap(0, "500") + "{'submit': 1, 'run': 1, 'shape': '" + shape + "'}";
        Replays.Result result = new Replays.Result(
                Replays.run(new Machine(builder.build()), Traces.of(lines.replace('\'', '"')), "easy"));

        assertThat(result.job("1").reason()).endsWith("; power0 has a cap");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'cap': 'type=power', 'to': 'half' | is not a cap
            'cap': 'type=power', 'to': -1     | must be a cap
            'cap': 'type=power', 'to': 0.6    | 0.6 W rounds down to 0
            'cap': 'type=power', 'to': '3GB'  | does not convert
            'cap': 'type=power'               | missing key 'to'
            'cap': 'node0', 'to': 1           | node0 is no pool
            'cap': '/panel1/power0', 'to': 1  | no vertex
            """)
    void aBadCapNamesTheLineAndCause(String rest, String cause) {
        assertThatThrownBy(() -> replay("easy", job(0, 1, 1), "{'at': 5, " + rest + "}"))
                .hasMessageStartingWith("t:2")
                .hasMessageContaining(cause);
    }

    private static Replays.Result resized(String subject, String amount, String jobs) {
        Testbed before = new Testbed(new Machine(FeedsTest.twoLevels()), Traces.of(jobs.replace('\'', '"')), List.of());
        Testbed after = new Resize(subject, amount, null).applyTo(before);
        return new Replays.Result(Replays.run(after.machine(), after.trace(), "easy"));
    }

    @Test
    void resizingPowerScalesEveryLevel() {
        String jobs = "{'submit': 0, 'run': 10, 'shape': '[node;power=1500{unit:W}]'}\n".repeat(3);

        resized("power", "+100%", jobs).startsAt(0, 0, 10).runsOn("node0", "node4", "node0");
        assertThatThrownBy(() -> resized("power", "+10%", jobs))
                .hasMessageContaining("/panel0/power0 cannot change by that share");
    }

    @Test
    void newNodesAreFedAsTheirLike() {
        String job = "{'submit': 0, 'run': 10, 'shape': 'slot=16/[node;power=%d{unit:W}]'}\n";

        resized("node", "16", job.formatted(125) + job.formatted(126)).startsAt(0, Replays.NEVER);
    }

    /** The machine has PDUs of 1,200 W for four nodes each, under a panel of 2 kW. */
    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "easy-sjbf", "hybrid", "conservative", "conservative-compress", "slurm"})
    void randomMoldableJobsStayUnderTheCapAndNothingLaterMovesAStart(String queue) {
        Machine machine = new Machine(FeedsTest.twoLevels());
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<String> lines = new ArrayList<>(List.of(
                    "{'at': 200, 'cap': '/panel0/power0', 'to': '1kW'}",
                    "{'at': 400, 'cap': 'type=power', 'to': '100%'}"));
            for (int job = 0; job < 30; job++) {
                String shape = List.of(
                                "slot=1-4/[node;power=%d{unit:W}]",
                                "[slot=2-16:2:*/core;power=%d{unit:W}]", "rack/slot=1-3/[node;power=%d{unit:W}]")
                        .get(random.nextInt(3))
                        .formatted(50 + random.nextInt(600));
                int run = 10 + random.nextInt(100);
                lines.add("{'submit': %d, 'run': %d, 'estimate': %d, 'serial': 0.%d, 'shape': '%s'}"
                        .formatted(20 * job, run, run + random.nextInt(50), random.nextInt(5), shape));
            }
            Function<Integer, List<JobRecord>> first = count -> Replays.run(
                            machine,
                            Traces.of(String.join("\n", lines.subList(0, 2 + count))
                                    .replace('\'', '"')),
                            queue)
                    .jobs();
            List<JobRecord> jobs = first.apply(30);
            int power = machine.meteredTypes().indexOf("power");

            assertThat(jobs)
                    .allMatch(JobRecord::ran)
                    .allSatisfy(job -> assertThat(jobs.stream()
                                    .filter(other -> other.start() <= job.start() && job.start() < other.end())
                                    .mapToLong(other -> other.placement().amount(power))
                                    .sum())
                            .isLessThanOrEqualTo(job.start() >= 200 && job.start() < 400 ? 1000 : 2000));
            Function<List<JobRecord>, List<String>> early = all -> all.stream()
                    .filter(job -> job.start() < 400)
                    .map(job -> job.job().id() + "@" + job.start() + "-" + job.end())
                    .toList();
            assertThat(early.apply(first.apply(20))).isEqualTo(early.apply(jobs));
        }
    }
}
