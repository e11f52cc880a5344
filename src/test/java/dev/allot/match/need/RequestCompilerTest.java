package dev.allot.match.need;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.allot.Machines;
import dev.allot.match.Workbench;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestCompilerTest {
    private final Workbench bench = new Workbench("lonode");

    @Test
    void onlyEntriesThatCanCompeteShareAKnot() {
        Group group = bench.group("[slot{a}/core=2;slot{b}/ssd;slot{c}/node]");

        assertThat(group.knots)
                .extracting(knot -> knot.needs().length, Group.Knot::contested)
                .containsExactly(tuple(2, true), tuple(1, false));
    }

    @Test
    void demandMultipliesDownTheLevelsByTheLeastCounts() {
        Demand demand = bench.group("node=2-4/slot=3/[core=2;gpu]").demand;

        assertThat(Stream.of("node", "core", "gpu", "ssd").map(type -> demand.of(Machines.RABBIT.typeNamed(type))))
                .containsExactly(2L, 12L, 6L, 0L);
    }

    @ParameterizedTest
    @CsvSource({"slot/[core;gpu], true, true, false", "slot/[node;ssd], false, false, true"})
    void aSlotLivesWithinNodesOnlyIfAllItsMembersDo(String shape, boolean socket, boolean node, boolean chassis) {
        Homes homes = ((SlotNeed) bench.group(shape).needs[0]).forms[0].homes();

        assertThat(Stream.of("chassis0/hare0/socket0", "chassis0/hare0", "chassis0")
                        .map(path -> homes.isHome(bench.at(path), false)))
                .containsExactly(socket, node, chassis);
    }
}
