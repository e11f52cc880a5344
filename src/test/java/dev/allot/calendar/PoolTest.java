package dev.allot.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolTest {
    private static final int CAPACITY = 40;
    private static final int SECONDS = 40_000;

    /** Enough holds for many stretches, against an amount for each second. */
    @Test
    void answersAreThoseOfCountingEachSecond() {
        Random random = new Random(1);
        Pool pool = new Pool(CAPACITY);
        int[] held = new int[SECONDS];
        List<int[]> holds = new ArrayList<>();
        for (int now = 0; now < 1500; now += random.nextInt(8) / 7 * 3) {
            pool.advanceTo(now);
            int width = 1 + random.nextInt(random.nextInt(9) == 0 ? CAPACITY : 4);
            int duration = 1 + random.nextInt(90);
            int start = now;
            for (int time = now; time < start + duration; time++) {
                start = held[time] + width > CAPACITY ? time + 1 : start;
            }
            assertThat(pool.fitsNow(width, duration)).isEqualTo(start == now);
            assertThat(pool.earliest(width, duration, random.nextInt(start + 1), Long.MAX_VALUE))
                    .isEqualTo(start);
            assertThat(pool.least(start, start + duration))
                    .isEqualTo(CAPACITY
                            - Arrays.stream(held, start, start + duration).max().orElseThrow());
            if (random.nextInt(50) == 0) {
                Pool copy = new Pool(0);
                copy.advanceTo(now);
                copy.copy(pool);
                pool = copy;
            }
            holds.add(new int[] {start, start + duration, width});
            pool.hold(start, start + duration, width);
            IntStream.range(start, start + duration).forEach(time -> held[time] += width);
            if (random.nextInt(3) == 0) {
                int[] gone = holds.remove(random.nextInt(holds.size()));
                pool.release(gone[0], gone[1], gone[2]);
                IntStream.range(gone[0], gone[1]).forEach(time -> held[time] -= gone[2]);
            }
        }
    }
}
