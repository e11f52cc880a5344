package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;

import dev.allot.sim.Replays.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The main pass runs a second after an end, within three of a submission, and in full every minute. */
class SlurmMainPassTest {
    private static final String NO_BACKFILL = "backfill: {enabled: false}";

    @Test
    void submissionsGetAPassAtMostOnceInTheDelay() {
        Setup jobs = nodes(4).rules(NO_BACKFILL).jobs("a 0 99 1", "b 1 99 1", "c 2 99 1", "d 10 99 1");

        jobs.under("slurm").startsAt(0, 3, 3, 10);
        jobs.rules("passes: {delay: 20}").under("slurm").startsAt(0, 20, 20, 20);
    }

    @Test
    void aJobThatFitsWaitsOnlyForThePass() {
        nodes(2).jobs("a 0 99 1", "b 1 99 1").under("slurm").because("", "the next pass");
    }

    @Test
    void anEndIsHeardASecondLater() {
        nodes(1).rules(NO_BACKFILL).jobs("a 0 100 1", "b 5 10 1").under("slurm").startsAt(0, 101);
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 3"})
    void aJobAtATerminalIsTriedAtOnceUnlessDeferred(boolean defer, long start) {
        nodes(2).rules(NO_BACKFILL, "passes: {defer: " + defer + "}")
                .lines("""
                JobID|Submit|Elapsed|NCPUS|SubmitLine
                1|1700000000|01:00|1|sbatch x
                2|1700000001|01:00|1|srun x
                """)
                .under("slurm")
                .startsAt(0, start);
    }

    @Test
    void withoutAMainPassOnlyAJobAtATerminalIsTriedAtOnce() {
        nodes(2).rules("passes: {enabled: false}").lines("""
                JobID|Submit|Elapsed|NCPUS|SubmitLine
                1|1700000000|01:00|1|sbatch x
                2|1700000005|01:00|1|srun x
                3|1700000010|01:00|1|sbatch x
                """).under("slurm").startsAt(0, 5, 30);
    }

    @ParameterizedTest
    @CsvSource({"'depth: 2', 101", "'depth: 1', 120", "'depth: 1, interval: 75', 150"})
    void aJobBeyondTheDepthWaitsForTheFullPass(String passes, long start) {
        nodes(3).rules(NO_BACKFILL, "passes: {" + passes + "}")
                .jobs("a 0 100 3", "b 5 500 1", "c 5 500 1", "d 5 500 1")
                .under("slurm")
                .startsAt(0, 101, 101, start);
    }

    @Test
    void eachQueueHasItsOwnDepth() {
        nodes(4).rules(NO_BACKFILL, "passes: {depth_per_queue: 1}", "queues: {x: {}, y: {}}")
                .jobs("a 0 500 1 queue=x", "b 0 500 1 queue=x", "c 0 500 1 queue=y")
                .under("slurm")
                .startsAt(0, 60, 0);
    }

    @Test
    void aPassStartsNoMoreJobsThanItMay() {
        nodes(3).rules(NO_BACKFILL, "passes: {starts: 2}")
                .jobs("a 0 500 1", "b 0 500 1", "c 0 500 1")
                .under("slurm")
                .startsAt(0, 0, 60);
    }

    @Test
    void noSmallJobPassesALargeOne() {
        nodes(2).rules(NO_BACKFILL)
                .jobs("a 0 100 1", "b 5 10 2", "c 10 10 1")
                .under("slurm")
                .startsAt(0, 101, 112);
    }

    @Test
    void aBlockedJobTakesItsQueuesNodesFromOverlappingQueues() {
        nodes(3).rules(NO_BACKFILL, "queues: {x: {nodes: 'n[1-2]'}, y: {nodes: 'n[2-3]'}}")
                .jobs("a 0 100 1 queue=x", "b 5 10 2 queue=x", "c 10 500 1 queue=y", "d 15 10 1 queue=y")
                .under("slurm")
                .startsAt(0, 101, 10, 112)
                .runsOn("n1", "n[1-2]", "n3", "n2");
    }

    @Test
    void aJobOfSeveralQueuesHasATurnInEach() {
        nodes(2).rules(NO_BACKFILL, "queues: {x: {nodes: n1}, y: {nodes: n2}}")
                .jobs("a 0 100 1 queue=x", "b 5 10 1 queue=x", "c 10 10 1 queue=[x,y]")
                .under("slurm")
                .startsAt(0, 101, 10)
                .runsOn("n1", "n1", "n2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dependency=afterok:a", "begin=500", "user=u"})
    void aJobThatARuleHoldsClosesNothing(String held) {
        nodes(2).rules(NO_BACKFILL, "qos: {normal: {limits: {user: {jobs: 1}}}}")
                .jobs("a 0 100 1 user=u", "b 5 10 2 " + held, "c 10 10 1 user=v")
                .under("slurm")
                .startsInOrder("a", "c", "b");
    }

    @Test
    void aJobAtItsAccountsLimitClosesItsQueueIfLimitsBlock() {
        nodes(2).rules(NO_BACKFILL, "passes: {limits_block: true}")
                .rules("accounts: {lab: {users: {u: {limits: {total: {node: 1}}}, v: {}}}}")
                .jobs("a 0 100 1 user=u", "b 5 10 1 user=u", "c 10 10 1 user=v")
                .under("slurm")
                .startsAt(0, 101, 101);
    }

    @Test
    void aJobYoungerThanTheMinimumAgeClosesNothing() {
        nodes(2).rules("backfill: {enabled: false, min_age: 50}")
                .jobs("a 0 100 1", "b 5 10 2", "c 10 10 1", "d 70 10 1")
                .under("slurm")
                .startsAt(0, 101, 10, 112);
    }

    @ParameterizedTest
    @CsvSource({"50, 10", "200, 112"})
    void aJobBelowTheMinimumPriorityClosesNothing(int priority, long start) {
        nodes(2).rules("backfill: {enabled: false, min_priority: 100}")
                .jobs("a 0 100 1", "b 5 10 2 priority=" + priority, "c 10 10 1")
                .under("slurm")
                .startsAt(0, 101, start);
    }

    @Test
    void aHeterogeneousJobClosesItsQueueUntilBackfillStartsIt() {
        nodes(4).jobs("a 0 99 1", "b 5 99 1 group=g", "c 5 99 1 group=g", "d 10 99 1")
                .under("slurm")
                .startsAt(0, 30, 30, 30);
    }

    @Test
    void theOrderIsByTierThenPriorityThenSubmission() {
        nodes(1).rules("queues: {low: {}, high: {tier: 2}}", "default_queue: low")
                .jobs("a 0 100 1", "b 5 10 1", "c 6 10 1", "d 7 10 1 priority=99", "e 8 10 1 queue=high")
                .under("slurm")
                .startsInOrder("a", "e", "d", "b", "c");
    }

    @Test
    void aJobWithAReservationGoesBeforeAHigherTier() {
        nodes(2).rules(NO_BACKFILL, "passes: {starts: 1}", "queues: {low: {}, high: {tier: 2}}")
                .rules("reservations: [{name: r, nodes: n1, from: 0, to: 1d}]")
                .jobs("a 0 500 1 queue=high", "b 0 500 1 queue=low reservation=r")
                .under("slurm")
                .startsAt(60, 0);
    }
}
