package dev.allot.queue.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.plan.Planner;
import dev.allot.queue.plan.Reservations;
import dev.allot.queue.rule.QueueRules;
import dev.allot.sim.queue.QueuePolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillingTest {
    @ParameterizedTest
    @CsvSource({
        "fcfs, 16, 100, a",
        "easy, 16, 100, ac",
        "easy, 16, 101, a",
        "easy, 12, 101, ac",
        "conservative-compress, 16, 101, a"
    })
    void aSmallJobPassesTheHeadOnlyIfItDelaysNothing(String policy, int headWidth, long estimate, String expected) {
        for (boolean byAmount : new boolean[] {false, true}) {
            Placer placer = Tickets.placer();
            Planner planner = new Planner(placer, byAmount ? Reservations.AMOUNT : Reservations.PINNED);
            StringBuilder started = new StringBuilder();
            QueueState queue = new QueueState(
                    QueueRules.PLAIN,
                    placer,
                    planner,
                    Integer.MAX_VALUE,
                    decision -> started.append(decision.job().id()));
            Tickets.ofWidths(12, headWidth).forEach(job -> queue.line.add(job, 0, 0));
            queue.line.add(new Ticket(Tickets.nodes("c", 4, estimate), 2), 0, 0);
            queue.line.forEach(planner::expect);
            Backfilling stage = new Backfilling(QueuePolicy.named(policy), 1, queue, new Preemption(queue), null);
            stage.run(false, false);
            stage.startDue();
            assertThat(started).hasToString(expected);
        }
    }
}
