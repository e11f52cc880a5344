package dev.allot.queue.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.EligibilityRule;
import dev.allot.queue.rule.PriorityRule;
import dev.allot.queue.rule.QueueRules;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreemptionTest {
    private final List<String> victims = new ArrayList<>();
    private final QueueState queue = Tickets.queueState(
            QueueRules.of(
                    EligibilityRule.ALWAYS, PriorityRule.AS_STATED, (waiting, running, now) -> List.copyOf(running)),
            decision -> victims.add(decision.job().id()));
    private final Preemption stage = new Preemption(queue);

    /** Two jobs run on 4 and 10 of the 16 nodes, and the third waits. */
    @ParameterizedTest
    @CsvSource({"2, ''", "6, a", "12, b", "13, ab", "17, ''"})
    void endsNoJobThatTheHeadCouldDoWithout(int width, String expected) {
        List<Ticket> jobs = Tickets.ofWidths(4, 10, width);
        jobs.subList(0, 2).forEach(queue.planner::start);
        jobs.subList(0, 2).forEach(queue::run);

        stage.makeRoom(jobs.get(2), null);
        assertThat(String.join("", victims)).isEqualTo(expected);

        stage.makeRoom(jobs.get(2), null);
        assertThat(String.join("", victims)).as("while the victims are leaving").isEqualTo(expected);
    }

    @Test
    void aJobThatNeverUsesItsRoomStopsUntilAnotherEnds() {
        List<Ticket> jobs = Tickets.ofWidths(16, 16);
        Ticket victim = jobs.get(0);
        queue.planner.start(victim);
        queue.run(victim);

        while (victims.size() < 100 && stage.makeRoom(jobs.get(1), null)) {
            stage.released(victim);
        }
        assertThat(victims).hasSize(8);

        stage.released(victim);
        assertThat(stage.makeRoom(jobs.get(1), null)).isTrue();
    }
}
