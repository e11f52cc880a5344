package dev.allot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JobIdsTest {
    private static final ResourceSet RANK_0 = ResourceSet.rv1(
            "{\"version\":1,\"execution\":{\"R_lite\":[{\"rank\":\"0\",\"children\":{\"core\":\"0\"}}],\"nodelist\":[\"hare0\"]}}",
            "R");

    private final Scheduler scheduler = Machines.rabbit("lonode");

    private long book() {
        return scheduler
                .allocate(Machines.job("slot/core").withDuration(10))
                .orElseThrow()
                .jobId();
    }

    @Test
    void numberingGoesOnFromAnAdoptedIdOverAllThatWereUsed() {
        book();
        book();
        scheduler.allocate(Machines.job("slot/unicorn"));
        scheduler.advanceTo(10);

        assertThat(scheduler.adopt(1, RANK_0, 10, 10)).isInstanceOf(Outcome.Granted.class);
        assertThat(book()).isEqualTo(4);
        assertThat(scheduler.job(2)).contains(new Job(2, Job.State.COMPLETED, 0, 10));

        assertThat(scheduler.adopt(2, RANK_0, 10, 10)).isInstanceOf(Outcome.Busy.class);
        assertThat(book()).isEqualTo(5);

        scheduler.adopt(9, RANK_0, 20, 10);
        assertThat(book()).isEqualTo(10);
        scheduler.adopt(7, RANK_0, 30, 10);
        assertThat(List.of(book(), book())).containsExactly(8L, 11L);
    }

    @Test
    void afterTheLargestIdComesTheFirstThatIsUnused() {
        book();
        scheduler.adopt(Long.MAX_VALUE - 2, RANK_0, 20, 10);

        assertThat(List.of(book(), book(), book())).containsExactly(Long.MAX_VALUE - 1, 2L, 3L);
    }
}
