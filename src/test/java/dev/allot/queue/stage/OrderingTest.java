package dev.allot.queue.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.job.WaitingLine;
import dev.allot.queue.rule.PreemptionRule;
import dev.allot.queue.rule.PriorityRule;
import java.util.List;
import org.junit.jupiter.api.Test;

class OrderingTest {
    private final List<Ticket> jobs = Tickets.ofWidths(2, 8, 4);
    private final WaitingLine line = new WaitingLine(Integer.MAX_VALUE);

    @Test
    void equalPrioritiesKeepTheOrderOfArrival() {
        Ordering stage = new Ordering(PriorityRule.AS_STATED, PreemptionRule.NO_ONE, line);

        assertThat(stage.arrange(List.of(jobs.get(0), jobs.get(2)), 0)).isEqualTo(Ordering.Change.LENGTHENED);
        assertThat(stage.arrange(List.of(), 1)).isEqualTo(Ordering.Change.NONE);
        assertThat(stage.arrange(List.of(jobs.get(1)), 2)).isEqualTo(Ordering.Change.REORDERED);
        assertThat(Tickets.idsIn(line)).isEqualTo("abc");
    }

    @Test
    void prioritiesStandUntilTheirReview() {
        PriorityRule wideFirstThenNarrow = new PriorityRule() {
            @Override
            public long priority(Ticket job, long now) {
                return now == 0 ? job.width() : -job.width();
            }

            @Override
            public long nextReview(long now) {
                return now + 300;
            }
        };
        Ordering stage = new Ordering(wideFirstThenNarrow, PreemptionRule.NO_ONE, line);
        stage.arrange(jobs, 0);
        stage.arrange(List.of(), 299);
        assertThat(Tickets.idsIn(line)).isEqualTo("bca");
        assertThat(stage.nextReview()).isEqualTo(300);

        stage.arrange(List.of(), 300);
        assertThat(Tickets.idsIn(line)).isEqualTo("acb");
    }
}
