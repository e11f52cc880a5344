package dev.allot.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SheetTest {
    private static final int WORDS = 2;
    private static final int TIMES = 40;

    @Test
    void agreesWithBitsKeptForEverySecond() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            long[][] expected = new long[TIMES][WORDS];
            long[] sheet = Sheet.idle(WORDS);
            for (int now = 0; now < TIMES - 2; now += random.nextInt(2)) {
                int start = now + random.nextInt(TIMES - 2 - now);
                int end = start + 1 + random.nextInt(TIMES - 1 - start);
                long[] bits = {random.nextInt(4), random.nextInt(2)};
                long[] into = new long[sheet.length + 2 * (WORDS + 1)];
                sheet = Arrays.copyOf(into, Sheet.flip(sheet, WORDS, now, start, end, bits, into));
                int steps = 1;
                for (int time = now; time < TIMES; time++) {
                    for (int word = 0; word < WORDS && start <= time && time < end; word++) {
                        expected[time][word] ^= bits[word];
                    }
                    long[] held = new long[WORDS];
                    Sheet.union(sheet, WORDS, Sheet.stepAt(sheet, WORDS, time), time + 1, held);
                    assertThat(held).isEqualTo(expected[time]);
                    steps += time > now && !Arrays.equals(expected[time], expected[time - 1]) ? 1 : 0;
                }
                assertThat(sheet).as("no step is idle or past").hasSize(steps * (WORDS + 1) + 1);
            }
        }
    }
}
