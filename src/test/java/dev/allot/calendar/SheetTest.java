package dev.allot.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SheetTest {
    private static final int WORDS = 2;
    private static final int WIDTH = 3;
    private static final int TIMES = 40;

    private record Hold(List<Long> row, int start, int end) {
        Sheet.Edit edit(int now, int sign) {
            return new Sheet.Edit(row.stream().mapToLong(value -> value).toArray(), WORDS, now, start, end, sign);
        }
    }

    @Test
    void agreesWithARowForEverySecondAndEndsIdle() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            List<Hold> holds = new ArrayList<>();
            Sheet sheet = Sheet.IDLE;
            for (int now = 0, bit = 0; now < TIMES - 2; now += random.nextInt(2)) {
                for (Hold hold : List.copyOf(holds)) {
                    if (hold.end <= now + 1 || random.nextInt(12) == 0) {
                        holds.remove(hold);
                        sheet = sheet.after(hold.edit(Math.min(now, hold.end - 1), -1));
                    }
                }
                int start = now + random.nextInt(TIMES - 2 - now);
                long[] row = new long[random.nextBoolean() ? WORDS : WIDTH];
                row[bit / 64 % WORDS] = row.length == WORDS ? 1L << bit++ : 0;
                row[row.length - 1] += row.length == WORDS ? 0 : 1 + random.nextInt(2);
                holds.add(new Hold(
                        Arrays.stream(row).boxed().toList(), start, start + 2 + random.nextInt(TIMES - 1 - start)));
                sheet = sheet.after(holds.get(holds.size() - 1).edit(now, 1));
                check(sheet, holds, now, random);
            }
            for (Hold hold : holds) {
                sheet = sheet.after(hold.edit(TIMES - 3, -1));
            }
            assertThat(sheet.isIdle()).isTrue();
        }
    }

    private static void check(Sheet sheet, List<Hold> holds, int now, Random random) {
        int start = now + random.nextInt(TIMES - now);
        int end = start + 1 + random.nextInt(TIMES - start);
        long[] expected = new long[WIDTH];
        for (int time = start; time < end; time++) {
            long[] row = heldAt(holds, time);
            Arrays.setAll(expected, at -> at < WORDS ? expected[at] | row[at] : Math.max(expected[at], row[at]));
        }
        long[] peak = new long[WIDTH];
        sheet.peak(start, end, peak);
        assertThat(peak).isEqualTo(expected);
        assertThat(sheet.peak(WORDS, start, end)).isEqualTo(expected[WORDS]);
        long changes = IntStream.rangeClosed(now + 1, TIMES + 1)
                .filter(time -> !Arrays.equals(heldAt(holds, time), heldAt(holds, time - 1)))
                .count();
        assertThat(sheet.steps).as("no step is idle or past").hasSize((int) (changes + 1) * (sheet.width + 1) + 1);
    }

    private static long[] heldAt(List<Hold> holds, int time) {
        long[] row = new long[WIDTH];
        for (Hold hold : holds) {
            for (int at = 0; at < hold.row.size() && hold.start <= time && time < hold.end; at++) {
                row[at] += hold.row.get(at);
            }
        }
        return row;
    }
}
