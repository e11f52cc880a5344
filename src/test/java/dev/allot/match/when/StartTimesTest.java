package dev.allot.match.when;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.match.Workbench;
import dev.allot.notation.Durations;
import org.junit.jupiter.api.Test;

class StartTimesTest {
    private static final long END = Durations.END_OF_TIME;

    private final Workbench bench = new Workbench("lonode");

    private long[] times(String shape, long duration) {
        return new StartTimes(bench.machine, bench.anyNode(), duration, bench.claims, bench.budget)
                .of(bench.compile(shape), new long[] {0, END});
    }

    @Test
    void aJobStartsOnlyWhereItsWholeDurationFitsBetweenHolds() {
        bench.hold(0, 100, "chassis0/hare0");
        bench.hold(150, 200, "chassis3/hare15/socket0/core0");

        assertThat(times("slot=16/node", 50)).containsExactly(100, 101, 200, END);
        assertThat(times("slot=16/node", 51)).containsExactly(200, END);
        assertThat(times("slot=15/node", 51)).containsExactly(0, END);
        assertThat(times("slot=17/node", 1)).isEmpty();
    }
}
