package dev.allot.match.why;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.allot.match.Workbench;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.state.Counts;
import org.junit.jupiter.api.Test;

class DiagnosticianTest {
    @Test
    void everyNodeThatDoesNotServeHasOneCause() {
        Workbench bench = new Workbench("lonode");
        bench.hold(0, 10, "chassis0", "chassis1/hare4/socket0/core0");
        CompiledRequest request = bench.compile("node=12/slot/core=16");
        Counts counts = new Counts(request);

        Diagnosis diagnosis = new Diagnostician(
                        bench.search(request, counts),
                        bench.during(0, 100),
                        bench.stack,
                        counts,
                        bench.budget,
                        bench.orders.scores())
                .diagnose(request.variants().get(0), 1);

        assertThat(diagnosis.fit()).isEqualTo(11);
        assertThat(diagnosis.surveys().get(0).obstacles())
                .extracting(
                        Diagnosis.Obstacle::cause,
                        obstacle -> obstacle.vertices().size())
                .containsExactly(tuple(Diagnosis.Cause.HELD, 4), tuple(Diagnosis.Cause.SHORT, 1));
    }
}
