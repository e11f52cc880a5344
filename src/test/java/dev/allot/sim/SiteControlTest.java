package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.notation.PolicyException;
import dev.allot.sim.queue.JobQueue;
import dev.allot.sim.queue.NodePlan;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.queue.QueuedJob;
import dev.allot.sim.queue.StartResult;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What a user's policy can do with a site that it manages. */
class SiteControlTest {
    private record Managing(boolean managesSite, Consumer<JobQueue> body) implements QueuePolicy {
        @Override
        public String name() {
            return "mine";
        }

        @Override
        public void pass(JobQueue queue) {
            body.accept(queue);
        }
    }

    private static QueuePolicy forEachJob(BiConsumer<JobQueue, QueuedJob> action) {
        return new Managing(true, queue -> {
            for (QueuedJob job = queue.first(); job != null; job = queue.next(job)) {
                action.accept(queue, job);
            }
        });
    }

    @Test
    void aJobKeepsToTheNodesThatItIsGiven() {
        BitSet second = BitSet.valueOf(new long[] {0b10});
        nodes(2).jobs("a 0 100 1", "b 0 100 1")
                .under(forEachJob((queue, job) -> queue.site().start(job, second)))
                .startsAt(0, 100);
    }

    @Test
    void aLimitHoldsAlthoughThePolicyIgnoresIt() {
        nodes(2).rules("qos: {normal: {limits: {user: {jobs: 1}}}}")
                .jobs("a 0 100 1 user=ada", "b 0 100 1 user=ada")
                .under(forEachJob(
                        (queue, job) -> queue.site().start(job, queue.site().nodesUp())))
                .startsAt(0, 100);
    }

    @Test
    void aStartOnNodesDisturbsNoReservation() {
        nodes(2).jobs("a 0 100 1", "wide 1 100 2", "long 2 500 1", "short 3 50 1")
                .under(forEachJob((queue, job) -> {
                    if (job.id().equals("wide")) {
                        queue.reserve(job);
                    } else {
                        queue.site().newPlan(3600, 1).start(job);
                    }
                }))
                .startsAt(0, 100, 200, 3);
    }

    @Test
    void aPlanReservesWholeNodesAlthoughCoresAreFree() {
        nodes(1).jobs("a 0 100 slot/core", "all 1 100 slot=4/core", "long 2 500 slot/core")
                .under(new Managing(true, queue -> {
                    NodePlan plan = queue.site().newPlan(3600, 1);
                    for (QueuedJob job = queue.first(); job != null; job = queue.next(job)) {
                        if (plan.start(job) == StartResult.NO_ROOM) {
                            plan.reserveLazily(job);
                        }
                    }
                }))
                .startsAt(0, 100, 200);
    }

    @Test
    void onlyAPolicyThatSaysSoMayManageTheSite() {
        assertThatThrownBy(() -> nodes(1).jobs("a 0 1 1").under(new Managing(false, JobQueue::site)))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining("manages the site");
    }

    @Test
    void aJobThatALimitHoldsGetsNoReservation() {
        nodes(2).rules("qos: {normal: {limits: {user: {jobs: 1}}}}")
                .jobs("a 0 100 1 user=ada", "b 1 100 1 user=ada")
                .under(forEachJob((queue, job) -> {
                    if (queue.site().start(job, queue.site().nodesUp()) != StartResult.STARTED) {
                        queue.reserve(job);
                    }
                }))
                .startsAt(0, 100);
    }

    @Test
    void noOneIsPreemptedForAJobThatRuns() {
        nodes(2).rules("qos: {normal: {}, urgent: {preempts: [normal]}}\npreemption: {by: qos}")
                .jobs("low 0 100 1", "high 10 100 1 qos=urgent")
                .under(forEachJob((queue, job) -> {
                    queue.site().start(job, queue.site().nodesUp());
                    assertThat(queue.site().preemptFor(job, queue.site().nodesUp()))
                            .isFalse();
                }))
                .startsAt(0, 10);
    }

    @Test
    void aPlanEndsWithItsPass() {
        List<NodePlan> plans = new ArrayList<>();
        QueuePolicy keepsItsPlan = forEachJob((queue, job) -> {
            if (plans.isEmpty()) {
                plans.add(queue.site().newPlan(3600, 1));
            }
            plans.get(0).start(job);
        });
        assertThatThrownBy(() -> nodes(2).jobs("a 0 100 1", "b 1 100 1").under(keepsItsPlan))
                .isInstanceOf(PolicyException.class)
                .hasMessageContaining("a plan lasts only until its pass ends");
    }
}
