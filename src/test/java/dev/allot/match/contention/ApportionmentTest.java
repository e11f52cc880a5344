package dev.allot.match.contention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.index.Topology;
import dev.allot.match.Workbench;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.search.Search;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On machines this small the full search would get there first, so the plan is driven alone. */
class ApportionmentTest {
    private final Workbench bench = new Workbench("lonode");

    /** With one node of each chassis taken, three are left: a slot of three, or one of two and one of one. */
    @ParameterizedTest
    @CsvSource({"2, 2, true", "3, 1, true", "3, 2, false", "1, 4, false"})
    void chassisAreSharedOutAmongSlotsOfTwoSizes(int threes, int twos, boolean fits) {
        for (int chassis = 0; chassis < 4; chassis++) {
            bench.hold(0, 10, "chassis" + chassis + "/hare" + chassis * 4);
        }
        assertPlan(
                "[slot=" + threes + "{a}/[node=3;ssd=100];slot=" + twos + "{b}/[node=2;ssd=100]]", fits, threes + twos);
    }

    /** The chassis that gives no whole nodes has four nodes of two slots each, and the others one node. */
    @ParameterizedTest
    @CsvSource({"14, true", "15, false"})
    void wholeNodesLeaveTheRestToSlotsOfCores(int slots, boolean fits) {
        assertPlan("[chassis=3/slot=3{a}/node;slot=" + slots + "{b}/core=7]", fits, 3 + slots);
    }

    private void assertPlan(String shape, boolean fits, int picks) {
        CompiledRequest request = bench.compile(shape);
        Counts counts = new Counts(request);
        Search search = bench.search(request, counts);
        Availability availability = bench.during(0, 100);
        Apportionment shares = new Apportionment(
                availability,
                bench.stack,
                counts,
                bench.orders.scores(),
                request.variants().get(0).needs,
                Topology.TOP);
        assertThat(shares.hasPlan()).isEqualTo(fits);
        assertThat(shares.rulesOut()).isEqualTo(!fits);
        MixPlacer placer = new MixPlacer(search, search.vertices(), availability, bench.stack, counts);
        assertThat(shares.hasPlan() && shares.fill(search, search, placer)).isEqualTo(fits);
        assertThat(bench.stack.size()).isEqualTo(fits ? picks : 0);
    }
}
