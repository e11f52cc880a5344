package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;

import dev.allot.sim.Replays.Result;
import dev.allot.sim.Replays.Setup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** After the jobs that make the usage, users u, v and w each have a job waiting, submitted in that order. */
class FairTreeTest {
    private static final String FLAT = "accounts: {lab: {users: {u: {}, v: {}, w: {}}}}";

    private static Result after(Setup usage) {
        return usage.rules("priority: {fair_share: 10000, period: 1m}")
                .rules("outages: [{nodes: n1, from: 2000, to: 2400}]")
                .jobs("u 2100 5 1 user=u", "v 2101 5 1 user=v", "w 2102 5 1 user=w")
                .under("slurm");
    }

    private static Setup used(int byU, int byV, int byW) {
        return nodes(1).jobs("a 0 " + byU + " 1 user=u", "b 0 " + byV + " 1 user=v", "c 0 " + byW + " 1 user=w");
    }

    @Test
    void whoUsedLessGoesFirst() {
        after(used(600, 200, 400).rules(FLAT)).startsInOrder("v", "w", "u");
    }

    /** The levels are as 1/200, 2/300 and 6/600. */
    @Test
    void usageCountsAgainstShares() {
        after(used(200, 300, 600).rules("accounts: {lab: {users: {u: {}, v: {shares: 2}, w: {shares: 6}}}}"))
                .startsInOrder("w", "v", "u");
    }

    @Test
    void aUserWithoutSharesGoesLast() {
        after(used(10, 600, 300).rules("accounts: {lab: {users: {u: {shares: 0}, v: {}, w: {}}}}"))
                .startsInOrder("w", "v", "u");
    }

    @Test
    void allUsersOfTheBetterAccountGoFirst() {
        after(used(600, 100, 400).rules("accounts: {p: {users: {u: {}, v: {}}}, q: {users: {w: {}}}}"))
                .startsInOrder("w", "v", "u");
    }

    @ParameterizedTest
    @CsvSource({"1, w, v", "parent, v, w"})
    void anAccountThatSharesAsItsParentMovesItsChildrenUp(String shares, String first, String second) {
        Setup usage = used(600, 100, 400)
                .rules("accounts:", "  top: {shares: " + shares + "}", "  r: {users: {w: {}}}")
                .rules("  p: {parent: top, users: {u: {}}}", "  q: {parent: top, users: {v: {}}}");

        after(usage).startsInOrder(first, second, "u");
    }

    @Test
    void tiedUsersShareARank() {
        after(nodes(1).rules(FLAT).jobs("a 0 100 1 user=u")).startsInOrder("v", "w", "u");
    }

    @Test
    void usageIsTheCpusHeldTimesTheirSeconds() {
        Setup usage =
                nodes(1).rules(FLAT).jobs("a 0 200 1 user=u", "b 0 600 slot/core user=v", "c 0 200 slot/core=2 user=w");

        after(usage).startsInOrder("w", "v", "u");
    }

    @Test
    void aQosScalesTheUsage() {
        Setup usage = nodes(1).rules(FLAT, "qos: {normal: {}, dear: {usage_factor: 10}}")
                .jobs("a 0 100 1 user=u qos=dear", "b 0 600 1 user=v", "c 0 300 1 user=w");

        after(usage).startsInOrder("w", "v", "u");
    }

    /** For each second, u is billed 1 + 10, v 4 and w 2. */
    @Test
    void aQueuesWeightsMakeTheBill() {
        Setup usage = nodes("n1: {cores: 4, gpus: 1}")
                .rules(FLAT, "queue_defaults: {billing: {cpu: 1, gpu: 10}}")
                .jobs("a 0 300 slot/[core;gpu] user=u", "b 0 300 slot/core=4 user=v", "c 0 300 slot/core=2 user=w");

        after(usage).startsInOrder("w", "v", "u");
    }
}
