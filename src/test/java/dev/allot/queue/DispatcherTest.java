package dev.allot.queue;

import static dev.allot.queue.Tickets.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Machines;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.MatchMeter;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.EligibilityRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.PriorityRule;
import dev.allot.queue.rule.QueueRules;
import dev.allot.queue.terms.Ending;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drives the queue as a live system would, with events that a replay never sends. */
class DispatcherTest {
    private static Dispatcher queue(String policy, QueueRules rules, Reservations reservations) {
        QueueSettings settings = new QueueSettings(
                QueuePolicy.named(policy), PassTiming.EVENT, Integer.MAX_VALUE, 1, rules, reservations);
        return new Dispatcher(Machines.rabbitEngine("lonode"), settings, MatchMeter.NONE);
    }

    private static Dispatcher queue(String policy) {
        return queue(policy, QueueRules.PLAIN, Reservations.PINNED);
    }

    private static List<String> decisions(Dispatcher queue) {
        return queue.caughtUp().stream()
                .map(decision -> decision.getClass().getSimpleName() + " "
                        + decision.job().id())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"easy, false", "easy, true", "conservative-compress, false", "conservative-compress, true"})
    void aJobHoldsItsResourcesPastItsEstimateUntilItIsReportedEnded(String policy, boolean byAmount) {
        Dispatcher queue = queue(policy, QueueRules.PLAIN, byAmount ? Reservations.AMOUNT : Reservations.PINNED);
        Ticket overdue = queue.submitted(nodes("a", 16, 100));
        Ticket next = queue.submitted(nodes("b", 16, 100));
        assertThat(decisions(queue)).containsExactly("Start a");
        assertThat(queue.forecast(9)).containsEntry(next, 100L);

        for (long time : new long[] {100, 101, 160, 5000, 1_000_000}) {
            queue.timePassed(time);
            assertThat(decisions(queue)).isEmpty();
            assertThat(queue.nextWakeUp()).isGreaterThan(time);
        }
        queue.ended(overdue, Ending.COMPLETED);
        assertThat(decisions(queue)).containsExactly("Start b");
    }

    @Test
    void aReservationThatTheDriverSleptThroughIsMadeAgain() {
        Dispatcher queue = queue("conservative-compress");
        Ticket first = queue.submitted(nodes("a", 16, 100));
        queue.submitted(nodes("b", 16, 100));
        queue.caughtUp();
        assertThat(queue.nextWakeUp()).isEqualTo(100);

        queue.released(first);
        queue.timePassed(130);
        Decision.Start start = (Decision.Start) queue.caughtUp().get(0);
        assertThat(start.grant().end()).isEqualTo(230);
    }

    @Test
    void cancellingAWaitingJobGivesItsWindowToTheNext() {
        Dispatcher queue = queue("conservative-compress");
        queue.submitted(nodes("a", 8, 100));
        Ticket wide = queue.submitted(nodes("b", 16, 100));
        Ticket last = queue.submitted(nodes("c", 8, 150));
        assertThat(decisions(queue)).containsExactly("Start a");
        assertThat(queue.forecast(9)).containsEntry(last, 200L);
        assertThat(queue.obstacles(List.of(wide)).get(0)).contains("needs 16 slots of [node], 8 fit: 8 nodes in use");

        queue.ended(wide, Ending.COMPLETED);
        assertThat(decisions(queue)).containsExactly("Start c");
        assertThat(queue.obstacles(List.of(wide)).get(0)).isEmpty();
        assertThat(queue.firstWaiting()).isEmpty();
    }

    @Test
    void aNewPriorityMovesAJobToTheHead() {
        Dispatcher queue = queue("fcfs");
        queue.submitted(nodes("a", 8, 100));
        queue.submitted(nodes("b", 16, 100));
        Ticket last = queue.submitted(nodes("c", 8, 100));
        assertThat(decisions(queue)).containsExactly("Start a");

        queue.reprioritised(Map.of(last, 1L));
        assertThat(decisions(queue)).containsExactly("Start c");
    }

    @Test
    void aDelayedJobWakesTheQueue() {
        EligibilityRule notBefore50 =
                (job, now) -> now < 50 ? Optional.of(new EligibilityRule.Delay("begin time", 50)) : Optional.empty();
        Dispatcher queue = queue(
                "easy", QueueRules.of(notBefore50, PriorityRule.AS_STATED, PreemptionRule.NO_ONE), Reservations.PINNED);
        Ticket job = queue.submitted(nodes("a", 1, 100));
        queue.submitted(nodes("b", 17, 100));
        assertThat(decisions(queue)).containsExactly("Reject b");
        assertThat(queue.obstacles(List.of(job)).get(0)).contains("begin time");

        queue.timePassed(queue.nextWakeUp());
        assertThat(decisions(queue)).containsExactly("Start a");
    }

    @Test
    void aPreemptorStartsOnlyOnceItsVictimHasGone() {
        PreemptionRule anyone = (waiting, running, now) -> List.copyOf(running);
        Dispatcher queue = queue(
                "easy", QueueRules.of(EligibilityRule.ALWAYS, PriorityRule.AS_STATED, anyone), Reservations.PINNED);
        Ticket victim = queue.submitted(nodes("a", 16, 100));
        queue.submitted(nodes("b", 4, 100));
        assertThat(decisions(queue)).containsExactly("Start a", "Preempt a");

        queue.timePassed(3);
        queue.ended(victim, Ending.COMPLETED);
        assertThat(decisions(queue)).containsExactly("Start b");
    }
}
