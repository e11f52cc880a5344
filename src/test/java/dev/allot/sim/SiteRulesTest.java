package dev.allot.sim;

import static dev.allot.sim.Replays.NEVER;
import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.Replays.Result;
import dev.allot.sim.Replays.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule by itself, under the queue policies alike. */
class SiteRulesTest {
    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "conservative-compress"})
    void aJobAtALimitHoldsNoOneUp(String queue) {
        nodes(2).rules("qos: {normal: {limits: {user: {jobs: 1}}}}")
                .jobs("a 0 100 1 user=u", "b 1 100 1 user=u", "c 2 500 1 user=v")
                .under(queue)
                .startsAt(0, 100, 2)
                .because("", "limit of QOS normal: jobs=1 for each user", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "conservative-compress"})
    void queuesWithoutCommonNodesDoNotWaitForOneAnother(String queue) {
        Result result = nodes(2).rules("queues: {x: {nodes: n1}, y: {nodes: n2}}")
                .jobs("a 0 100 1 queue=x", "b 1 100 1 queue=x", "c 2 10 1 queue=y")
                .jobs("d 3 10 1 queue=[x,y]", "e 4 1 1 queue=z")
                .under(queue)
                .startsAt(0, 100, 2, 12, NEVER);

        assertThat(result.job("e").reason()).startsWith("unknown queue 'z'");
    }

    @Test
    void dependenciesFollowWhatBecameOfTheJob() {
        nodes(2).jobs("a 0 100 1 fails=true", "b 0 1 1 dependency=afterok:a", "c 0 1 1 dependency=afternotok:a")
                .jobs("d 0 1 1 dependency=after:a+1", "e 0 1 1 dependency=afterok:b?afterany:d", "f 0 1 1 begin=30")
                .under("easy")
                .startsAt(0, NEVER, 100, 60, 61, 30)
                .because(
                        "",
                        "dependency afterok:a can never be met",
                        "dependency afternotok:a",
                        "dependency after:a+1",
                        "dependency afterany:d",
                        "begin time");
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "conservative-compress", "slurm"})
    void aReservationKeepsOthersOffAndItsOwnJobsIn(String queue) {
        nodes(2).rules("reservations: [{name: r, nodes: n1, from: 120, to: 240}]")
                .jobs("a 0 200 2", "b 0 30 1 reservation=r", "c 0 50 1")
                .under(queue)
                .startsAt(240, 120, 0)
                .because("reservation r", "reservation r", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "slurm"})
    void theHigherOfTwoReservationsHasTheNodes(String queue) {
        Setup site = nodes(2).rules(
                        "reservations:",
                        "- {name: r, nodes: n1, from: 0, to: 900}",
                        "- {name: m, nodes: n1, from: 0, to: 300, rank: 2}");

        site.jobs("a 0 30 1 reservation=r").under(queue).startsAt(300).because("reservation m");
        site.jobs("a 0 30 1 reservation=m").under(queue).startsAt(0).because("");
    }

    @ParameterizedTest
    @CsvSource({"requeue, 15, 100", "cancel, 0, 10"})
    void preemptionCostsTheVictimItsWork(String mode, long lastStart, long lastRun) {
        Result result = nodes(2).rules(
                        "queues: {low: {}, high: {tier: 2}}", "preemption: {by: queue, mode: " + mode + "}")
                .jobs("a 0 100 2 queue=low", "b 10 5 1 queue=high")
                .under("easy")
                .startsAt(lastStart, 10);

        assertThat(result.job("a").reason()).isEqualTo("preempted by job b");
        assertThat(result.job("a").runTime()).isEqualTo(lastRun);
        assertThat(result.metrics().lostWork()).containsEntry("core", 80.0);
    }

    @Test
    void aCancelledJobBlocksUntilItLeaves() {
        Result result = nodes(2).jobs("a 0 100 1", "b 1 10 2 cancel=50", "c 2 10 1")
                .under("fcfs")
                .startsAt(0, NEVER, 50);

        assertThat(result.metrics().cancelled()).isOne();
        assertThat(result.metrics().rejected()).isZero();
    }

    @Test
    void fairShareForgetsOldUsage() {
        Setup jobs =
                nodes(2).jobs("a 0 600 2 user=u", "b 6000 120 2 user=v", "c 6001 10 2 user=u", "d 6002 10 2 user=v");

        jobs.rules("priority: {fair_share: 100, period: 1m}").under("fcfs").startsAt(0, 6000, 6130, 6120);
        jobs.rules("priority: {fair_share: 100, period: 1m, half_life: 5m}")
                .under("fcfs")
                .startsAt(0, 6000, 6120, 6130);
    }

    @Test
    void anExclusiveQueueGivesWholeNodesToAnyRequestThatNamesThem() {
        nodes(2).rules("queue_defaults: {exclusive: true}")
                .jobs("a 0 9 node=2/socket/slot/core", "b 0 9 node=2/socket/slot/core")
                .under("easy")
                .startsAt(0, 9);
    }

    @ParameterizedTest
    @CsvSource({"fcfs, 100, 110, 120", "easy, 100, 110, 120", "slurm, 101, 112, 123"})
    void preemptionOrdersOnlyAPreemptorAndItsVictim(String queue, long first, long second, long third) {
        nodes(2).rules("qos: {low: {priority: 50}, normal: {priority: 1, preempts: [low]}, high: {priority: 100}}")
                .rules("priority: {qos: 100}", "preemption: {by: qos}")
                .jobs("a 0 100 2 qos=high", "b 1 10 2 qos=low", "c 2 10 2 qos=normal", "d 3 10 2 qos=high")
                .under(queue)
                .startsAt(0, third, second, first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "conservative", "slurm"})
    void noJobSpansSwitchesThatNothingJoins(String queue) {
        String leaves = "switches: {a: {nodes: n1}, b: {nodes: n2}";

        nodes(2).rules(leaves + "}")
                .jobs("a 0 9 2", "b 0 9 1", "c 0 9 1")
                .under(queue)
                .startsAt(NEVER, 0, 0)
                .because("unsatisfiable: no switch joins enough nodes", "", "");
        nodes(2).rules(leaves + ", top: {switches: [a, b]}}")
                .jobs("a 0 9 2")
                .under(queue)
                .startsAt(0);
    }

    @Test
    void thePartsOfAJobPreemptAndArePreemptedTogether() {
        Setup site = nodes(2).rules("queues: {low: {}, high: {tier: 2}}", "preemption: {by: queue, mode: requeue}");

        site.jobs("a 0 99 1 queue=low group=g", "b 0 99 1 queue=low group=g", "c 10 5 1 queue=high")
                .under("easy")
                .startsAt(15, 15, 10);
        site.jobs("a 0 99 2 queue=low", "b 10 5 1 queue=high group=g", "c 10 5 1 queue=high group=g")
                .under("easy")
                .startsAt(15, 10, 10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            outages: [{nodes: n1, from: 0, to: 500}];   constraints=host:n1;   user=v
            qos: {normal: {limits: {user: {jobs: 1}}}}; user=u;                user=v
            '';                                         array=A array_limit=1; user=v
            queues: {x: {nodes: n1}, y: {nodes: n2}};   queue=x;               queue=y
            """)
    void aJobThatThePolicyCouldDoNothingWithUsesNoDepth(String rules, String held, String other) {
        Result result = nodes(2).rules(rules)
                .queueDepth(2)
                .jobs("a 0 99 1 " + held, "b 0 99 1 " + held, "c 0 99 1 " + held, "d 5 9 1 " + other)
                .under("easy");

        assertThat(result.job("d").start()).isEqualTo(5);
    }
}
