package dev.allot.match.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.calendar.Use;
import dev.allot.match.Workbench;
import dev.allot.match.need.VertexNeed;
import org.junit.jupiter.api.Test;

class AvailabilityTest {
    private final Workbench bench = new Workbench("lonode");
    private final VertexNeed node = bench.group("slot/node").needs[0].asVertices();

    @Test
    void aHeldCoreKeepsItsNodeFromBeingTakenWholeInThatWindowAlone() {
        bench.hold(10, 20, "chassis0/hare0/socket1/core9");
        int hare = bench.at("chassis0/hare0");

        assertThat(bench.during(0, 10).offer(node, hare, Use.WHOLE)).isOne();
        assertThat(bench.during(0, 11).offer(node, hare, Use.WHOLE)).isZero();
        assertThat(bench.during(0, 11).canPass(node, hare)).isTrue();
        assertThat(bench.during(20, 99).offer(node, hare, Use.WHOLE)).isOne();
    }

    @Test
    void aClaimedNodeIsFencedUntilItIsDropped() {
        int hare = bench.at("chassis0/hare0");
        Pick pick = new Pick(node, hare, Use.WHOLE, 1, 1, 0);
        bench.stack.claim(pick);
        bench.stack.push(pick);
        assertThat(bench.during(0, 10).canPass(node, hare)).isFalse();
        assertThat(bench.claims.isPinned(bench.at("chassis0"))).isTrue();

        bench.stack.dropFrom(0);
        assertThat(bench.during(0, 10).canPass(node, hare)).isTrue();
        assertThat(bench.claims.isPinned(bench.at("chassis0"))).isFalse();
    }
}
