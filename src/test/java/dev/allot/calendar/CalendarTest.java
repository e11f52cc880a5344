package dev.allot.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.match.Workbench;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On sixteen like nodes, four to a chassis. */
class CalendarTest {
    private final Workbench bench = new Workbench("lonode");
    private final Calendar calendar = bench.calendar;

    private static List<Integer> edges(Runs runs) {
        return IntStream.iterate(0, node -> node < runs.count(), runs::endOfRun)
                .boxed()
                .toList();
    }

    @Test
    void aJobOnLikeNodesIsOneRunAndLeavesNoneBehind() {
        Booking job = bench.hold(0, 100, "chassis1", "chassis2/hare8");
        assertThat(edges(calendar.runs())).containsExactly(0, 4, 9);
        assertThat(calendar.runs().withRoom()).hasToString("{0, 1, 2, 3, 9, 10, 11, 12, 13, 14, 15}");
        calendar.release(job);
        assertThat(edges(calendar.runs())).containsExactly(0);
    }

    @Test
    void reservationsGoInOneStepAndLeaveWhatRuns() {
        bench.hold(100, 200, "chassis0", "chassis1/ssd0");
        bench.hold(0, 100, "chassis0/hare1");
        calendar.dropReservations();
        assertThat(edges(calendar.runs())).containsExactly(0, 1, 2);
        assertThat(calendar.isClear(bench.at("chassis0"), 99, 200)).isFalse();
        assertThat(calendar.isClear(bench.at("chassis0"), 100, 200)).isTrue();
        assertThat(calendar.peak(bench.at("chassis1/ssd0"), 0, 200)).isZero();
    }

    @Test
    void aReservationThatHasBegunOutlastsTheOthers() {
        bench.hold(10, 100, "chassis0/hare0");
        bench.hold(100, 200, "chassis0/hare0");
        calendar.advanceTo(10, started -> {}, ended -> {});
        calendar.dropReservations();
        assertThat(calendar.runs().sheet(0).nextChange(10, 1)).isEqualTo(100);
        assertThat(calendar.isClear(bench.at("chassis0/hare0"), 100, 200)).isTrue();
    }

    @Test
    void aCoreThatIsDownChangesItsOwnNodeAlone() {
        calendar.setDown(bench.at("chassis0/hare2/socket0/core0"), true);
        assertThat(edges(calendar.runs())).containsExactly(0, 2, 3);
        assertThat(calendar.runs().kind(2).freeCores(calendar.runs().held(2, 0, 1)))
                .isEqualTo(15);
        calendar.setDown(bench.at("chassis0/hare2/socket0/core0"), false);
        assertThat(edges(calendar.runs())).containsExactly(0);
    }

    @Test
    void aPlanClosesNodesThatAreInUseAndBooksNothing() {
        bench.hold(0, 100, "chassis0/hare0/socket0");
        Plan plan = new Plan(calendar);
        plan.close(BitSet.valueOf(new long[] {0b11}), 50, 150);
        assertThat(plan.open(0, 50, true).cardinality()).isEqualTo(16);
        assertThat(plan.open(0, 51, true).nextSetBit(0)).isEqualTo(2);
        assertThat(calendar.isClear(bench.at("chassis0/hare1"), 0, 150)).isTrue();
        plan.clear();
        assertThat(edges(plan.runs())).containsExactly(0, 1);
    }
}
