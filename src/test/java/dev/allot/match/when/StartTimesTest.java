package dev.allot.match.when;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.calendar.Sheet;
import dev.allot.match.Workbench;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class StartTimesTest {

    private final Workbench bench = new Workbench("lonode");

    /** Returns the first allowed start from each of the given times on. */
    private long[] times(String shape, long duration, long... from) {
        StartTimes times = Gates.of(bench.compile(shape), bench.during(0, duration), duration, bench.budget);
        return Arrays.stream(from)
                .map(start -> times.firstFrom(start, Sheet.NEVER))
                .toArray();
    }

    @Test
    void aHomeCountsWholeInstancesOnly() {
        for (int hare = 0; hare < 16; hare++) {
            String socket = "chassis" + hare / 4 + "/hare" + hare + "/socket0";
            bench.hold(0, 100 + hare, socket);
        }
        bench.hold(0, 500, "chassis0/ssd0", "chassis0/ssd1", "chassis1/ssd0");

        assertThat(times("slot=16/core=8", 10, 0)).containsExactly(0);
        assertThat(times("slot=3/core=9", 10, 0)).containsExactly(102);
        assertThat(times("slot=2/[node=3;ssd]", 10, 0)).containsExactly(106);
    }

    @Test
    void aJobStartsOnlyWhereItsWholeDurationFitsBetweenHolds() {
        bench.hold(0, 100, "chassis0/hare0");
        bench.hold(150, 200, "chassis3/hare15/socket0/core0");

        assertThat(times("slot=16/node", 50, 0, 101)).containsExactly(100, 200);
        assertThat(times("slot=16/node", 51, 0)).containsExactly(200);
        assertThat(times("slot=15/node", 51, 0, 99, 100)).containsExactly(0, 99, 100);
        assertThat(times("slot=17/node", 1, 0)).containsExactly(Sheet.NEVER);
    }
}
