package dev.allot.queue.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.rule.EligibilityRule;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.PriorityRule;
import dev.allot.queue.rule.QueueRules;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class EligibilityTest {
    private final List<Ticket> jobs = Tickets.ofWidths(1, 1, 1);

    /** Each job may begin ten seconds after the one before. */
    private final Eligibility stage = new Eligibility(Tickets.queueState(
            QueueRules.of(
                    (job, now) -> now < 10 * job.arrival()
                            ? Optional.of(new EligibilityRule.Delay("begin time", 10 * job.arrival()))
                            : Optional.empty(),
                    PriorityRule.AS_STATED,
                    PreemptionRule.NO_ONE),
            decision -> {}));

    @Test
    void keepsJobsBackUntilTheRuleLetsThemGo() {
        assertThat(stage.sift(jobs, 0)).containsExactly(jobs.get(0));
        assertThat(stage.reason(jobs.get(1))).contains("begin time");
        assertThat(stage.nextRelease()).isEqualTo(10);

        assertThat(stage.sift(List.of(), 9)).isEmpty();
        assertThat(stage.sift(List.of(), 10)).containsExactly(jobs.get(1));
        assertThat(stage.reason(jobs.get(1))).isEmpty();
        assertThat(stage.nextRelease()).isEqualTo(20);
    }

    @Test
    void aRemovedJobNeverComesOut() {
        stage.sift(jobs, 0);
        stage.remove(jobs.get(1));

        assertThat(stage.sift(List.of(), 99)).containsExactly(jobs.get(2));
        assertThat(stage.nextRelease()).isEqualTo(Long.MAX_VALUE);
    }
}
