package dev.allot.match.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Machines;
import dev.allot.calendar.Booking;
import dev.allot.graph.index.Topology;
import dev.allot.match.Workbench;
import dev.allot.match.need.VertexNeed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrdersTest {
    @ParameterizedTest
    @CsvSource({"low, hare4", "high, hare7"})
    void candidatesComeInThePolicysOrder(String policy, String first) {
        Workbench bench = new Workbench(policy);
        int[] nodes = bench.orders.scores().of(bench.at("chassis1"), Machines.RABBIT.typeNamed("node"));

        assertThat(nodes).hasSize(4).startsWith(bench.at("chassis1/" + first));
    }

    @Test
    void aClosedCandidateReopensOnlyWhenSomethingInItIsFreed() {
        Workbench bench = new Workbench("low");
        VertexNeed node = bench.group("slot/node").needs[0].asVertices();
        Booking inFirst = bench.hold(0, 10, "chassis0/hare0/socket0/core0");
        Booking inSecond = bench.hold(0, 10, "chassis0/hare1");
        bench.calendar.prepareSearch();
        OpenCandidates open = bench.orders.openCandidates(node, Topology.TOP);
        open.close(0);
        open.close(1);
        assertThat(bench.orders.openCandidates(node, Topology.TOP).nextOpen(0)).isEqualTo(2);

        bench.calendar.release(inSecond);
        assertThat(bench.orders.openCandidates(node, Topology.TOP).nextOpen(0)).isEqualTo(1);
        bench.calendar.release(inFirst);
        assertThat(bench.orders.openCandidates(node, Topology.TOP).nextOpen(0)).isZero();
    }
}
