package dev.allot.queue.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import dev.allot.queue.job.Ticket;
import dev.allot.queue.plan.Placer;
import dev.allot.queue.plan.Planner;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreemptionTest {
    private final Placer placer = Tickets.placer();
    private final List<String> victims = new ArrayList<>();
    private final Preemption stage = new Preemption(
            (waiting, running) -> List.copyOf(running),
            placer,
            decision -> victims.add(decision.job().id()));

    /** Two jobs run on 4 and 10 of the 16 nodes, and the third waits. */
    @ParameterizedTest
    @CsvSource({"2, ''", "6, a", "12, b", "13, ab", "17, ''"})
    void endsNoJobThatTheHeadCouldDoWithout(int width, String expected) {
        List<Ticket> jobs = Tickets.ofWidths(4, 10, width);
        List<Ticket> running = jobs.subList(0, 2);
        running.forEach(Planner.pinned(placer)::start);

        stage.makeRoom(jobs.get(2), running, List.of());
        assertThat(String.join("", victims)).isEqualTo(expected);

        stage.makeRoom(jobs.get(2), running, List.of());
        assertThat(String.join("", victims)).as("while the victims are leaving").isEqualTo(expected);
    }
}
