package dev.allot.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.FeedsTest;
import dev.allot.sim.Machine;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.Traces;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PoolLimitsTest {
    /** The machine has two PDUs of 1,200 W under a panel of 2 kW. */
    @Test
    void theLimitIsWhatEveryLevelLetsThrough() {
        Trace trace = Traces.of("""
                {"submit": 0, "run": 1, "shape": "slot/node"}
                {"at": 10, "cap": "/panel0/pdu0/power0", "to": 900}
                {"at": 20, "cap": "/panel0/pdu0/power0", "to": 500}
                {"at": 30, "down": "/panel0/pdu1"}
                {"at": 40, "up": "/panel0/pdu1"}
                {"at": 40, "cap": "/panel0/power0", "to": "1kW"}
                """);

        assertThat(PoolLimits.of(new Machine(FeedsTest.twoLevels()), "power", trace.statusChanges()))
                .isEqualTo(Map.of(0L, 2000L, 20L, 1700L, 30L, 500L, 40L, 1000L));
    }
}
