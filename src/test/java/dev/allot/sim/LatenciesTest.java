package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class LatenciesTest {
    @Test
    void percentilesAreWithinTwoPercent() {
        Latencies latencies = new Latencies();
        for (long micros = 1; micros <= 1000; micros++) {
            latencies.add(1000 * micros);
        }

        assertThat(latencies.percentileMicros(0.5)).isCloseTo(500, withinPercentage(2));
        assertThat(latencies.percentileMicros(0.99)).isCloseTo(990, withinPercentage(2));
        assertThat(new Latencies().percentileMicros(0.5)).isZero();
    }
}
