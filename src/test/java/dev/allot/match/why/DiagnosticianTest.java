package dev.allot.match.why;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.allot.match.Workbench;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Window;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosticianTest {
    private static Diagnosis bySearch(Workbench bench, CompiledRequest request) {
        Counts counts = new Counts(request);
        return until(100, bench, request, counts, until(1, bench, request, counts, null))
                .diagnose(request.variants().get(0), 1);
    }

    private static Diagnostician until(
            long end, Workbench bench, CompiledRequest request, Counts counts, Diagnostician atOnce) {
        return new Diagnostician(
                bench.search(request, counts, end),
                bench.during(0, end),
                bench.stack,
                counts,
                bench.budget,
                bench.orders.scores(),
                atOnce);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "slot=16/node",
                "node=16/slot/[core=15;gpu=2]",
                "node=16/[gpu=2;slot=2/core=7;memory=100]",
                "slot=32/[gpu;core=7]",
                "slot=256/core"
            })
    void theSheetsGiveTheFiguresOfTheSearch(String shape) {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            Workbench bench = new Workbench(seed % 4 == 0 ? "lonodex" : "lonode");
            bench.hold(0, 10, "chassis3");
            for (int hare = 0; hare < 12; hare++) {
                String part = List.of("", "/socket0", "/socket0/core1", "/socket0/gpu0")
                        .get(random.nextInt(4));
                int start = random.nextInt(3) == 0 ? 0 : random.nextInt(200);
                bench.hold(start, start + 10, "chassis" + hare / 4 + "/hare" + hare + part);
            }
            CompiledRequest request = bench.compile(shape);
            assertThat(request.exactlyCounted().share().blamesByParts()).isTrue();

            assertThat(NodeSurvey.of(
                            request.exactlyCounted(), bench.machine, new Window(0, 100, false, bench.anyNode())))
                    .usingRecursiveComparison()
                    .isEqualTo(bySearch(bench, request));
        }
    }

    @Test
    void everyNodeThatDoesNotServeHasOneCause() {
        Workbench bench = new Workbench("lonode");
        bench.hold(0, 10, "chassis0", "chassis1/hare4/socket0/core0");
        Diagnosis diagnosis = bySearch(bench, bench.compile("node=12/slot/core=16"));

        assertThat(diagnosis.fit()).isEqualTo(11);
        assertThat(diagnosis.surveys().get(0).obstacles())
                .extracting(Diagnosis.Obstacle::cause, obstacle -> obstacle.vertices().length)
                .containsExactly(tuple(Diagnosis.Cause.HELD, 4), tuple(Diagnosis.Cause.SHORT, 1));
    }
}
