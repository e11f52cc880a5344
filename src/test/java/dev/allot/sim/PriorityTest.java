package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;

import dev.allot.sim.Replays.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each factor is measured by the order of starts. Every job here takes most of the machine, so one runs at a time. */
class PriorityTest {
    private static final String ALL_CORES = "node=4/slot/core=4";

    /** Asserts that a job's priority exceeds a later rival's by so much: it starts between two that are given about that. */
    private static void assertLead(Setup site, String job, String rival, int lead) {
        Setup jobs = site.jobs("job 1 10 " + job + " priority=1000")
                .jobs("below 301 10 " + rival + " priority=" + (1000 + lead - 2))
                .jobs("above 301 10 " + rival + " priority=" + (1000 + lead + 2));

        jobs.under("fcfs").startsInOrder("above", "job", "below");
        jobs.under("slurm").startsInOrder("above", "job", "below");
    }

    private static Setup busy(String... rules) {
        return nodes(4).rules(rules).jobs("first 0 605 4");
    }

    /** The job has waited 300 s longer than its rival. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            max_age: 1000;                        4;           300
            max_age: 3000;                        4;           100
            max_age: 100;                         4;           0
            max_age: 1000, period: 1h;            4;           0
            max_age: 1000;                        4 begin=201; 100
            max_age: 1000, age_from_submit: true; 4 begin=201; 300
            """)
    void ageIsTheTimeEligibleOverTheMaximumAtTheLastPeriod(String settings, String job, int lead) {
        assertLead(busy("priority: {age: 1000, " + settings + "}"), job, "4", lead);
    }

    @ParameterizedTest
    @CsvSource({"false, node=3/slot/core=4, 250", "false, node=4/slot/core=3, 125", "true, node=3/slot/core=4, -250"})
    void sizeIsTheMeanOfTheSharesOfNodesAndCpus(boolean favorSmall, String rival, int lead) {
        assertLead(busy("priority: {size: 1000, favor_small: " + favorSmall + "}"), ALL_CORES, rival, lead);
    }

    @Test
    void sizeByTimePutsTheShorterFirst() {
        busy("priority: {size: 1000, size_by_time: true}")
                .jobs("long 1 10/600 4", "short 2 10/120 4")
                .under("slurm")
                .startsInOrder("short", "long");
    }

    @Test
    void aQueueCountsOverTheHighest() {
        Setup site =
                busy("priority: {queue: 1000}", "queues: {x: {priority: 4}, y: {priority: 1}}", "default_queue: x");

        assertLead(site, "4 queue=x", "4 queue=y", 750);
    }

    @ParameterizedTest
    @CsvSource({"'', 60", "qos, 600"})
    void aQosCountsOverTheHighestUnlessRaw(String raw, int lead) {
        Setup site =
                busy("priority: {qos: 100, raw: [" + raw + "]}", "qos: {normal: {priority: 4}, high: {priority: 10}}");

        assertLead(site, "4 qos=high", "4", lead);
    }

    @Test
    void anAssociationCountsOverTheHighest() {
        Setup site = busy(
                "priority: {association: 1000}", "accounts: {lab: {users: {u: {priority: 10}, v: {priority: 6}}}}");

        assertLead(site, "4 user=u", "4 user=v", 400);
    }

    @Test
    void aResourceCountsOverTheQueuesTotal() {
        assertLead(busy("priority: {resources: {cpu: 1000}}"), ALL_CORES, "node=4/slot/core=3", 250);
    }

    @Test
    void niceIsTakenOff() {
        assertLead(busy("priority: {age: 0}"), "4 nice=40", "4", -40);
    }

    @Test
    void theFactorsAddUp() {
        Setup site = busy("priority: {size: 1000, qos: 100}", "qos: {normal: {}, high: {priority: 1}}");

        assertLead(site, ALL_CORES + " qos=high", "node=3/slot/core=4", 350);
    }

    /** Users u, y and z have no usage, and share the rank of 4. That leaves 1 for v. */
    @Test
    void fairShareIsTheRankOverTheNumberOfUsers() {
        Setup site = nodes(4).rules(
                        "priority: {fair_share: 1000}",
                        "accounts: {p: {users: {u: {}, y: {}, z: {}}}, q: {users: {v: {}}}}")
                .jobs("first 0 605 4 user=v");

        assertLead(site, "4 user=u", "4 user=v", 750);
    }

    @Test
    void aPriorityStaysUntilTheNextPeriod() {
        Setup jobs = nodes(1).jobs("first 0 200 1 user=u", "u 1 10 1 user=u", "v 2 10 1 user=v");

        jobs.rules("priority: {fair_share: 1000, period: 5m}").under("slurm").startsInOrder("u", "v");
        jobs.rules("priority: {fair_share: 1000, period: 1m}").under("slurm").startsInOrder("v", "u");
    }

    @Test
    void withoutPrioritiesTheOrderIsThatOfSubmission() {
        busy("priority: {enabled: false, size: 1000}")
                .jobs("small 1 10 3", "large 2 10 4")
                .under("slurm")
                .startsInOrder("small", "large");
    }
}
