package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.Replays.Result;
import dev.allot.sim.Replays.Setup;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whom a job preempts, and when. A victim that is cancelled keeps its start, and its run is cut short. */
class VictimsTest {
    private static final String TIERS = "queues: {low: {}, mid: {tier: 2}, high: {tier: 3}}";
    private static final String CANCEL = "preemption: {by: queue, mode: cancel}";
    private static final Setup ONE_VICTIM = nodes(1).jobs("a 0 1000 1 queue=low", "b 10 40 1 queue=high");

    private static void assertVictims(Setup jobs, String... ids) {
        for (String queue : List.of("easy", "slurm")) {
            assertThat(jobs.under(queue).schedule().jobs())
                    .as(queue)
                    .filteredOn(job -> job.reason().startsWith("preempted"))
                    .map(job -> job.job().id())
                    .containsExactly(ids);
        }
    }

    /** The main pass hears of an end a second late. */
    @ParameterizedTest
    @CsvSource({"easy, 0, 13", "easy, 60, 73", "slurm, 0, 14", "slurm, 60, 74"})
    void thePreemptorWaitsForTheGraceAndTheExit(String queue, int grace, long start) {
        ONE_VICTIM
                .rules("queues: {low: {grace: " + grace + "}, high: {tier: 2}}")
                .rules("preemption: {by: queue, mode: cancel, exit: 3}")
                .under(queue)
                .startsAt(0, start);
    }

    @Test
    void aRequeuedJobRunsInFullAfterItsDelay() {
        Result result = ONE_VICTIM
                .rules(TIERS, "preemption: {by: queue}", "jobs: {requeue_delay: 121}")
                .under("easy")
                .startsAt(131, 10);

        assertThat(result.job("a").end()).isEqualTo(1131);
    }

    @Test
    void aRequeuedJobKeepsItsPriority() {
        nodes(1).rules(TIERS, "preemption: {by: queue}")
                .jobs("a 0 1000 1 queue=low priority=50", "b 5 10 1 queue=low priority=20", "c 10 40 1 queue=high")
                .under("slurm")
                .startsInOrder("c", "a", "b");
    }

    @Test
    void noOneGivesWayToAJobThatALimitWouldHoldOnWholeNodes() {
        assertVictims(nodes(2).rules(TIERS, CANCEL, "qos: {capped: {limits: {total: {cpu: 6}}}}")
                .jobs("a 0 1000 1 queue=low", "b 0 2000 1 queue=high qos=capped", "c 10 40 1 queue=high qos=capped"));
    }

    @ParameterizedTest
    @CsvSource({"fcfs, 20", "easy, 20", "slurm, 21"})
    void suchAJobDoesNotKeepThoseBehindItFromPreempting(String queue, long start) {
        Result result = nodes(2).rules(
                        TIERS, CANCEL, "qos: {capped: {limits: {total: {cpu: 6}}}}", "backfill: {interval: 0}")
                .jobs(
                        "a 0 1000 1 queue=low",
                        "b 0 2000 1 queue=high qos=capped",
                        "c 10 40 1 queue=high qos=capped",
                        "d 20 40 1 queue=high")
                .under(queue);

        assertThat(result.job("d").start()).isEqualTo(start);
    }

    @Test
    void aJobThatMayNotBeRequeuedIsCancelled() {
        nodes(1).rules(TIERS, "preemption: {by: queue}")
                .jobs("a 0 1000 1 queue=low requeue=false", "b 10 40 1 queue=high")
                .under("easy")
                .startsAt(0, 10);
    }

    @Test
    void aJobIsExemptAtFirst() {
        Setup site = nodes(1).rules(TIERS, "preemption: {by: queue, mode: cancel, exempt: 300}");

        assertVictims(site.jobs("a 0 290 1 queue=low", "b 10 40 1 queue=high"));
        assertVictims(site.jobs("a 0 999 1 queue=low", "b 310 40 1 queue=high"), "a");
    }

    @Test
    void aQueueCanOptOut() {
        assertVictims(ONE_VICTIM.rules("queues: {low: {preempt_mode: 'off'}, high: {tier: 2}}", CANCEL));
    }

    @Test
    void anEqualTierIsNoVictim() {
        assertVictims(ONE_VICTIM.rules("queues: {low: {}, high: {priority: 9}}", CANCEL));
    }

    @Test
    void noOneIsPreemptedWhileNodesAreIdle() {
        assertVictims(nodes(2).rules(TIERS, CANCEL).jobs("a 0 999 1 queue=low", "b 10 40 1 queue=high"));
    }

    @Test
    void noOneIsPreemptedInVain() {
        assertVictims(nodes(2).rules(TIERS, CANCEL)
                .jobs("a 0 500 1 queue=low", "b 0 999 1 queue=high", "c 10 40 2 queue=high"));
    }

    @Test
    void theLowestTierGivesWayFirst() {
        assertVictims(
                nodes(2).rules(TIERS, CANCEL)
                        .jobs("a 0 999 1 queue=mid", "b 5 999 1 queue=low", "c 10 40 1 queue=high"),
                "b");
    }

    @ParameterizedTest
    @CsvSource({"false, a", "true, b"})
    void theSmallestGivesWayUnlessTheYoungestIsTo(boolean youngest, String victim) {
        Setup site = nodes(3).rules(TIERS, "preemption: {by: queue, mode: cancel, youngest_first: " + youngest + "}");

        assertVictims(site.jobs("a 0 999 1 queue=low", "b 5 999 2 queue=low", "c 10 40 1 queue=high"), victim);
    }

    @Test
    void aVictimThatIsNotNeededIsSpared() {
        assertVictims(
                nodes(4).rules(TIERS, CANCEL)
                        .jobs("a 0 999 1 queue=low", "b 5 999 3 queue=low", "c 10 40 3 queue=high"),
                "b");
    }

    @Test
    void aQosPreemptsOnlyThoseThatItLists() {
        Setup site = nodes(2).rules(
                        "qos: {normal: {}, cheap: {priority: 5}, urgent: {preempts: [cheap]}}",
                        "preemption: {by: qos, mode: cancel}");

        assertVictims(site.jobs("a 0 999 1", "b 5 999 1 qos=cheap", "c 10 40 1 qos=urgent"), "b");
    }

    @ParameterizedTest
    @CsvSource({"easy, 300", "slurm, 300"})
    void aVictimGoesWhenItsExemptionEnds(String queue, long start) {
        ONE_VICTIM
                .rules(TIERS)
                .rules("preemption: {by: queue, mode: cancel, exempt: 300}")
                .under(queue)
                .startsAt(0, start);
    }

    @Test
    void aPolicyThatPrefersTheVictimDoesNotHaveItPreemptedForEver() {
        nodes(1).rules(TIERS)
                .rules("preemption: {by: queue, mode: requeue}")
                .jobs("a 0 30 1 queue=low", "b 10 40 1 queue=high")
                .under("shortest-first")
                .startsAt(50, 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "easy-sjbf", "conservative", "conservative-compress"})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void victimsThatComeBackAtOnceDoNotTakeTheirRoomForEver(String queue) {
        nodes(3).rules("queues: {low: {}, high: {tier: 2}}", "preemption: {by: queue}")
                .jobs("a 0 100 1 queue=low", "b 0 100 1 queue=low", "c 0 1000 1 queue=low", "d 10 40 3 queue=high")
                .under(queue)
                .startsAt(50, 50, 50, 10);
    }
}
