package dev.allot.sim;

import static dev.allot.sim.Replays.NEVER;
import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.Replays.Setup;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which limit holds a job, under the queue policies alike. */
class LimitsTest {
    private static final Setup MACHINE = nodes("'n[1-4]': {cores: 4, memory: 8GiB, gpus: {a100: 2}}");

    /** Users u and v are in lab, beneath dept; w is in other. Each argument is the limits of one level. */
    private static Setup site(String queueQos, String jobQos, String user, String lab, String dept) {
        return MACHINE.rules("""
                queue_defaults: {qos: ofQueue}
                qos: {ofQueue: {limits: {%s}}, normal: {limits: {%s}}}
                accounts:
                  lab: {parent: dept, users: {u: {limits: {%s}}, v: {}}, limits: {%s}}
                  dept: {limits: {%s}}
                  other: {users: {w: {}}}
                """.formatted(queueQos, jobQos, user, lab, dept));
    }

    /** Asserts the ids of the jobs that start at once, and that the rest run later. */
    private static void assertAtOnce(Setup jobs, String ids) {
        for (String queue : List.of("fcfs", "easy", "conservative", "slurm")) {
            assertThat(jobs.under(queue).schedule().jobs())
                    .as(queue)
                    .allMatch(JobRecord::ran)
                    .filteredOn(job -> job.start() == 0)
                    .map(job -> job.job().id())
                    .containsExactly(ids.split(" "));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jobs: 2", "node: 2", "cpu: 7", "memory: 12GiB", "gpu: 2", "'gpu:a100': 2", "billing: 6"})
    void eachResourceCanBeLimited(String limit) {
        String job = " 0 100 node/slot/[core=3;gpu;memory=5120{-x}]";

        assertAtOnce(site("", "total: {" + limit + "}", "", "", "").jobs("a" + job, "b" + job, "c" + job), "a b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            total: {jobs: 1};   '';               '';               '';               a
            account: {jobs: 1}; '';               '';               '';               a d
            user: {jobs: 1};    '';               '';               '';               a c d
            '';                 total: {jobs: 1}; '';               '';               a c d
            '';                 '';               user: {jobs: 1};  '';               a c d
            '';                 '';               total: {jobs: 1}; '';               a d
            '';                 '';               '';               total: {jobs: 1}; a d
            """)
    void aLimitCountsTheJobsBeneathIt(String qos, String user, String lab, String dept, String atOnce) {
        Setup site = site("", qos, user, lab, dept);

        assertAtOnce(site.jobs("a 0 99 1 user=u", "b 0 99 1 user=u", "c 0 99 1 user=v", "d 0 99 1 user=w"), atOnce);
    }

    /** The columns are the jobs allowed by the queue's QOS, the job's, the user, its account and the one above. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            user,  3, 1, 1, 1, 1, a b c
            user,   , 3, 1, 1, 1, a b c
            user,   ,  , 3, 1, 1, a b c
            user,   ,  ,  , 3, 1, a b c
            user,   ,  ,  ,  , 2, a b
            total,  ,  , 3, 2, 3, a b
            total,  ,  , 3, 3, 1, a
            total,  , 3, 1, 1, 1, a b c
            total, 3, 1,  ,  ,  , a b c
            """)
    void theFirstLimitThatIsSetHoldsButTotalsHoldAtEveryAccount(ArgumentsAccessor row) {
        IntFunction<String> limit = i -> row.get(i) == null ? "" : row.get(0) + ": {jobs: " + row.get(i) + "}";
        Setup site = site(limit.apply(1), limit.apply(2), limit.apply(3), limit.apply(4), limit.apply(5));

        assertAtOnce(
                site.jobs("a 0 99 1 user=u", "b 0 99 1 user=u", "c 0 99 1 user=u", "d 0 99 1 user=u"),
                row.getString(6));
    }

    @Test
    void aJobsQosMayGoOverItsQueues() {
        nodes(2).rules("queue_defaults: {qos: ofQueue}", "qos:", "  ofQueue: {limits: {user: {jobs: 1}}}")
                .rules("  normal: {over_queue: true, limits: {user: {jobs: 2}}}")
                .jobs("a 0 99 1 user=u", "b 0 99 1 user=u")
                .under("slurm")
                .startsAt(0, 0);
    }

    @Test
    void limitsThatAreNotEnforcedHoldNoOne() {
        site("", "total: {jobs: 1}", "", "", "")
                .rules("enforce_limits: false")
                .jobs("a 0 99 1", "b 0 99 1")
                .under("slurm")
                .startsAt(0, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"job: {node: 1}", "job: {cpu: 4}", "job: {time: 100}", "total: {node: 1}"})
    void aJobThatAloneExceedsALimitNeverRuns(String limit) {
        site("", limit, "", "", "")
                .jobs("a 0 200 node=2/slot/core=4", "b 0 100 1")
                .under("slurm")
                .startsAt(NEVER, 0);
    }

    @ParameterizedTest
    @CsvSource({"max: {time: 60}, time", "max: {node: 1}, max_nodes", "min: {node: 3}, min_nodes"})
    void aQueuesBoundHoldsUnlessTheQosLiftsIt(String bound, String lifted) {
        nodes(4).rules("queue_defaults: {" + bound + "}", "qos: {normal: {}, free: {lifts: [" + lifted + "]}}")
                .jobs("a 0 100 2", "b 0 100 2 qos=free")
                .under("slurm")
                .startsAt(NEVER, 0);
    }

    @ParameterizedTest
    @CsvSource({"easy, 100", "slurm, 101"})
    void anArraysThrottleHoldsOnlyItsOwnTasks(String queue, long third) {
        String task = " 1 array=A array_limit=2";

        nodes(4).jobs("a 0 100" + task, "b 0 200" + task, "c 0 100" + task, "d 0 500 2")
                .under(queue)
                .startsAt(0, 0, third, 0);
    }

    @Test
    void aDependencyOnAnArrayWaitsForAllItsTasks() {
        nodes(4).jobs("a 0 100 1 array=A", "b 0 200 1 array=A", "c 0 10 1 dependency=afterok:A")
                .under("easy")
                .startsAt(0, 0, 200);
    }

    @Test
    void theWaitingTasksOfAnArrayAreOneJobToTheMainPass() {
        nodes(2).rules("backfill: {enabled: false}", "passes: {depth: 2}", "queues: {x: {nodes: n1}, y: {nodes: n2}}")
                .jobs("a 0 100 1 queue=x array=A", "b 0 100 1 queue=x array=A", "c 0 100 1 queue=x array=A")
                .jobs("d 10 10 1 queue=y")
                .under("slurm")
                .startsAt(0, 101, 202, 10);
    }

    @Test
    void aJobOnWholeNodesCountsAllTheirCpus() {
        MACHINE.rules("qos: {normal: {limits: {job: {cpu: 4}}}}")
                .jobs("a 0 10 2", "b 0 10 1")
                .under("easy")
                .startsAt(-1, 0);
    }
}
