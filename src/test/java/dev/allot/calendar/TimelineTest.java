package dev.allot.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final int HORIZON = 30;

    private record Span(int start, int end, long load) {}

    @Test
    void backToBackHoldsAreOneStep() {
        assertThat(Timeline.plus(Timeline.plus(null, 0, 10, 5), 10, 20, 5)).containsExactly(0, 5, 20, 0);
    }

    @Test
    void agreesWithALoadForEverySecondAndEndsEmpty() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Span> spans = new ArrayList<>();
            long[] loads = new long[HORIZON];
            long[] steps = null;
            for (int i = 0; i < 8; i++) {
                Span span = randomSpan(random);
                spans.add(span);
                steps = Timeline.plus(steps, span.start(), span.end(), span.load());
                for (int second = span.start(); second < span.end(); second++) {
                    loads[second] += span.load();
                }
                Span asked = randomSpan(random);
                assertThat(Timeline.peak(steps, asked.start(), asked.end()))
                        .isEqualTo(Arrays.stream(loads, asked.start(), asked.end())
                                .max()
                                .orElseThrow());
            }
            Collections.shuffle(spans, random);
            for (Span span : spans) {
                steps = Timeline.plus(steps, span.start(), span.end(), -span.load());
            }
            assertThat(steps).isNull();
        }
    }

    private static Span randomSpan(Random random) {
        int start = random.nextInt(HORIZON - 1);
        return new Span(start, start + 1 + random.nextInt(HORIZON - start - 1), 1 + random.nextInt(3));
    }
}
