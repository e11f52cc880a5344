package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.trace.Trace;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job's cause of waiting is that of its own turn, before the jobs behind it took what was left. */
class WaitedForTest {
    @ParameterizedTest
    @ValueSource(strings = {"easy", "hybrid", "conservative", "conservative-compress"})
    void aLaterJobThatBackfillsIsNotBlamed(String queue) {
        Machine machine = Sites.machine(Sites.of("nodes: {n1: {cores: 4, gpus: 1}}"));
        Trace trace = Sites.trace("""
                {"submit": 0, "run": 100, "shape": "slot/[core;gpu]"}
                {"submit": 5, "run": 100, "shape": "slot/[core=2;gpu]"}
                {"submit": 5, "run": 10, "shape": "slot/core=3"}
                """, Site.NONE, machine);

        Schedule schedule = Replays.run(machine, trace, queue);

        assertThat(Replays.starts(schedule)).containsExactly(0L, 100L, 5L);
        assertThat(schedule.jobs().get(1).reason()).endsWith("1 node short of gpu");
    }
}
