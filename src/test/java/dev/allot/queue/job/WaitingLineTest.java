package dev.allot.queue.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.queue.Tickets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WaitingLineTest {
    @Test
    void agreesWithASortedListThroughAnyEdits() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            int depth = 1 + random.nextInt(120);
            WaitingLine line = new WaitingLine(depth);
            List<Ticket> expected = new ArrayList<>();
            List<Ticket> everyone = new ArrayList<>();
            for (int step = 0; step < 600; step++) {
                if (expected.isEmpty() || random.nextInt(5) < 3) {
                    Ticket job = new Ticket(Tickets.nodes("", 1 + random.nextInt(9), 1 + random.nextInt(9)), step);
                    line.add(job, 0, random.nextInt(20) == 0 ? 1 : 0);
                    expected.add(job);
                    everyone.add(job);
                } else {
                    line.remove(expected.remove(random.nextInt(expected.size())));
                }
                expected.sort(Ticket.QUEUE_ORDER);
                Ticket from = everyone.get(random.nextInt(everyone.size()));
                SizeFilter small = (width, estimate) -> width <= 3 && estimate <= 4;
                assertThat(line.first()).isEqualTo(expected.stream().findFirst().orElse(null));
                assertThat(line.hidesJobs()).isEqualTo(expected.size() > depth);
                assertThat(line.contains(from)).isEqualTo(expected.contains(from));
                assertThat(line.after(from, small))
                        .isEqualTo(expected.stream()
                                .limit(depth)
                                .filter(job -> Ticket.QUEUE_ORDER.compare(job, from) > 0)
                                .filter(job -> small.mayFit(job.width(), job.estimate()))
                                .findFirst()
                                .orElse(null));
            }
        }
    }
}
