package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule by itself, on two nodes of four cores, under the queue policies alike. */
class SiteRulesTest {
    private static final String NODES = "nodes: {\"n[1-2]\": {cores: 4}}\n";

    /** Each job is {@code id submit run nodes}, and then any further keys. */
    private static Schedule run(String rules, String queue, String... jobs) {
        return run(rules, queue, Replays.ALL, jobs);
    }

    private static Schedule run(String rules, String queue, int depth, String... jobs) {
        Site site = Sites.of(NODES + rules);
        Machine machine = Sites.machine(site);
        StringBuilder trace = new StringBuilder();
        for (String job : jobs) {
            String[] words = (job + " ").split(" ", 5);
            trace.append("{\"id\": \"%s\", \"submit\": %s, \"run\": %s, \"shape\": \"slot=%s/node\"%s}\n"
                    .formatted(
                            words[0],
                            words[1],
                            words[2],
                            words[3],
                            words[4].isBlank() ? "" : ", " + words[4].replace('\'', '"')));
        }
        return Replays.run(
                machine,
                Sites.trace(trace.toString(), site, machine),
                Replays.scenario("lonode", QueuePolicy.named(queue), Reservations.AUTO, depth));
    }

    private static List<String> fates(Schedule schedule) {
        return schedule.jobs().stream()
                .map(job -> (job.start() + " " + job.reason()).strip())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "conservative-compress"})
    void aJobAtALimitHoldsNoOneUp(String queue) {
        Schedule schedule = run(
                "qos: {normal: {limits: {user: {jobs: 1}}}}",
                queue,
                "a 0 100 1 'user': 'u'",
                "b 1 100 1 'user': 'u'",
                "c 2 500 1 'user': 'v'");

        assertThat(fates(schedule)).containsExactly("0", "100 limit of QOS normal: jobs=1 for each user", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "conservative-compress"})
    void queuesWithoutCommonNodesDoNotWaitForOneAnother(String queue) {
        Schedule schedule = run(
                "queues: {x: {nodes: n1}, y: {nodes: n2}}",
                queue,
                "a 0 100 1 'queue': 'x'",
                "b 1 100 1 'queue': 'x'",
                "c 2 10 1 'queue': 'y'",
                "d 3 10 1 'queue': ['x', 'y']",
                "e 4 1 1 'queue': 'z'");

        assertThat(Replays.starts(schedule)).containsExactly(0L, 100L, 2L, 12L, -1L);
        assertThat(schedule.jobs().get(4).reason()).startsWith("unknown queue 'z'");
    }

    @Test
    void dependenciesFollowWhatBecameOfTheJob() {
        Schedule schedule = run(
                "",
                "easy",
                "a 0 100 1 'fails': true",
                "b 0 1 1 'dependency': 'afterok:a'",
                "c 0 1 1 'dependency': 'afternotok:a'",
                "d 0 1 1 'dependency': 'after:a+1'",
                "e 0 1 1 'dependency': 'afterok:b?afterany:d'",
                "f 0 1 1 'begin': 30");

        assertThat(fates(schedule))
                .containsExactly(
                        "0",
                        "-1 dependency afterok:a can never be met",
                        "100 dependency afternotok:a",
                        "60 dependency after:a+1",
                        "61 dependency afterany:d",
                        "30 begin time");
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative-compress", "slurm"})
    void aReservationKeepsOthersOffAndItsOwnJobsIn(String queue) {
        Schedule schedule = run(
                "reservations: [{name: r, nodes: n1, from: 120, to: 240}]",
                queue,
                "a 0 200 2",
                "b 0 30 1 'reservation': 'r'",
                "c 0 50 1");

        assertThat(fates(schedule)).containsExactly("240 reservation r", "120 reservation r", "0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "slurm"})
    void theHigherOfTwoReservationsHasTheNodes(String queue) {
        String rules = "reservations: [{name: r, nodes: n1, from: 0, to: 900},"
                + " {name: m, nodes: n1, from: 0, to: 300, rank: 2}]";

        assertThat(fates(run(rules, queue, "a 0 30 1 'reservation': 'r'"))).containsExactly("300 reservation m");
        assertThat(fates(run(rules, queue, "a 0 30 1 'reservation': 'm'"))).containsExactly("0");
    }

    @ParameterizedTest
    @CsvSource({"requeue, 15 preempted by job b, 100", "cancel, 0 preempted by job b, 10"})
    void preemptionCostsTheVictimItsWork(String mode, String victim, long lastRun) {
        Schedule schedule = run(
                "queues: {low: {}, high: {tier: 2}}\npreemption: {by: queue, mode: " + mode + "}",
                "easy",
                "a 0 100 2 'queue': 'low'",
                "b 10 5 1 'queue': 'high'");

        assertThat(fates(schedule).get(0)).isEqualTo(victim);
        assertThat(schedule.jobs().get(0).runTime()).isEqualTo(lastRun);
        assertThat(schedule.jobs().get(1).start()).isEqualTo(10);
        assertThat(schedule.metrics().lostWork()).containsEntry("core", 80.0);
    }

    @Test
    void aCancelledJobBlocksUntilItLeaves() {
        Schedule schedule = run("", "fcfs", "a 0 100 1", "b 1 10 2 'cancel': 50", "c 2 10 1");

        assertThat(Replays.starts(schedule)).containsExactly(0L, -1L, 50L);
        assertThat(List.of(schedule.metrics().cancelled(), schedule.metrics().rejected()))
                .containsExactly(1, 0);
    }

    @Test
    void fairShareForgetsOldUsage() {
        String[] jobs = {
            "a 0 600 2 'user': 'u'", "b 6000 120 2 'user': 'v'", "c 6001 10 2 'user': 'u'", "d 6002 10 2 'user': 'v'"
        };

        assertThat(Replays.starts(run("priority: {fair_share: 100, period: 1m}", "fcfs", jobs)))
                .endsWith(6130L, 6120L);
        assertThat(Replays.starts(run("priority: {fair_share: 100, period: 1m, half_life: 5m}", "fcfs", jobs)))
                .endsWith(6120L, 6130L);
    }

    @Test
    void slurmBackfillsOnlyOnItsTimer() {
        String[] jobs = {"a 0 305 1", "b 4 10 2", "c 8 10 1"};

        assertThat(Replays.starts(run("", "slurm", jobs))).containsExactly(0L, 306L, 30L);
        assertThat(Replays.starts(run("backfill: {enabled: false}", "slurm", jobs)))
                .containsExactly(0L, 306L, 317L);
    }

    @Test
    void anExclusiveQueueGivesWholeNodesToAnyRequestThatNamesThem() {
        Site site = Sites.of(NODES + "queue_defaults: {exclusive: true}");
        Machine machine = Sites.machine(site);
        String job = "{\"submit\": 0, \"run\": 9, \"shape\": \"node=2/socket/slot/core\"}\n";

        assertThat(Replays.starts(Replays.run(machine, Sites.trace(job + job, site, machine), "easy")))
                .containsExactly(0L, 9L);
    }

    @Test
    void withoutAMainPassOnlyAJobAtATerminalIsTriedAtOnce() {
        Site site = Sites.of(NODES + "passes: {enabled: false}");
        Machine machine = Sites.machine(site);
        Trace trace = Sites.trace("""
                JobID|Submit|Elapsed|NCPUS|SubmitLine
                1|1700000000|01:00|1|sbatch x
                2|1700000005|01:00|1|srun x
                3|1700000010|01:00|1|sbatch x
                """, site, machine);

        assertThat(Replays.starts(Replays.run(machine, trace, "slurm"))).containsExactly(0L, 5L, 30L);
    }

    @Test
    void slurmProtectsAJobInsideAnAdvanceReservation() {
        Schedule schedule = run(
                "reservations: [{name: r, nodes: \"n[1-2]\", from: 0, to: 1d}]",
                "slurm",
                "a 0 600 1 'reservation': 'r'",
                "b 4 100 2 'reservation': 'r'",
                "c 8 900 1 'reservation': 'r'",
                "d 8 60 1 'reservation': 'r'");

        assertThat(Replays.starts(schedule)).containsExactly(0L, 600L, 701L, 30L);
    }

    @ParameterizedTest
    @CsvSource({"fcfs, 100, 110, 120", "easy, 100, 110, 120", "slurm, 101, 112, 123"})
    void preemptionOrdersOnlyAPreemptorAndItsVictim(String queue, long first, long second, long third) {
        Schedule schedule = run(
                "qos: {low: {priority: 50}, normal: {priority: 1, preempts: [low]}, high: {priority: 100}}\n"
                        + "priority: {qos: 100}\npreemption: {by: qos}",
                queue,
                "a 0 100 2 'qos': 'high'",
                "b 1 10 2 'qos': 'low'",
                "c 2 10 2 'qos': 'normal'",
                "d 3 10 2 'qos': 'high'");

        assertThat(Replays.starts(schedule)).containsExactly(0L, third, second, first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "slurm"})
    void noJobSpansSwitchesThatNothingJoins(String queue) {
        String leaves = "switches: {a: {nodes: n1}, b: {nodes: n2}";

        assertThat(fates(run(leaves + "}", queue, "a 0 9 2", "b 0 9 1", "c 0 9 1")))
                .containsExactly("-1 unsatisfiable: no switch joins enough nodes", "0", "0");
        assertThat(fates(run(leaves + ", top: {switches: [a, b]}}", queue, "a 0 9 2")))
                .containsExactly("0");
    }

    @Test
    void thePartsOfAJobPreemptAndArePreemptedTogether() {
        String rules = "queues: {low: {}, high: {tier: 2}}\npreemption: {by: queue, mode: requeue}";
        String low = " 'queue': 'low', 'group': 'g'";
        String high = " 'queue': 'high', 'group': 'g'";

        assertThat(Replays.starts(run(rules, "easy", "a 0 99 1" + low, "b 0 99 1" + low, "c 10 5 1 'queue': 'high'")))
                .containsExactly(15L, 15L, 10L);
        assertThat(Replays.starts(run(rules, "easy", "a 0 99 2 'queue': 'low'", "b 10 5 1" + high, "c 10 5 1" + high)))
                .containsExactly(15L, 10L, 10L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            outages: [{nodes: n1, from: 0, to: 500}];   'constraints': 'host:n1';        'user': 'v'
            qos: {normal: {limits: {user: {jobs: 1}}}}; 'user': 'u';                     'user': 'v'
            '';                                         'array': 'A', 'array_limit': 1;  'user': 'v'
            queues: {x: {nodes: n1}, y: {nodes: n2}};   'queue': 'x';                    'queue': 'y'
            """, quoteCharacter = '"')
    void aJobThatThePolicyCouldDoNothingWithUsesNoDepth(String rules, String held, String other) {
        Schedule schedule = run(
                rules.replace("'", ""),
                "easy",
                2,
                "a 0 99 1 " + held,
                "b 0 99 1 " + held,
                "c 0 99 1 " + held,
                "d 5 9 1 " + other);

        assertThat(schedule.jobs().get(3).start()).isEqualTo(5);
    }
}
