package dev.allot.queue.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import dev.allot.queue.job.Decision;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.QueueRules;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    @Test
    void rejectsWhatCouldNeverRunButNotWhatMustWait() {
        List<Decision> decisions = new ArrayList<>();
        QueueState queue = Tickets.queueState(QueueRules.PLAIN, decisions::add);
        queue.planner.start(Tickets.ofWidths(16).get(0));
        List<Ticket> jobs = Tickets.ofWidths(1, 17, 16);

        assertThat(new Admission(queue).admit(jobs)).containsExactly(jobs.get(0), jobs.get(2));
        assertThat(decisions)
                .containsExactly(
                        new Decision.Reject(jobs.get(1), "unsatisfiable: needs 17 slots of [node], at most 16 fit"));
    }
}
