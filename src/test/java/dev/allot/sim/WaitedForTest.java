package dev.allot.sim;

import static dev.allot.sim.Replays.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.sim.Replays.Result;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job's cause of waiting is that of its own turn, before the jobs behind it took what was left. */
class WaitedForTest {
    @ParameterizedTest
    @ValueSource(strings = {"easy", "hybrid", "conservative", "conservative-compress"})
    void aLaterJobThatBackfillsIsNotBlamed(String queue) {
        Result result = nodes("n1: {cores: 4, gpus: 1}")
                .jobs("a 0 100 slot/[core;gpu]", "b 5 100 slot/[core=2;gpu]", "c 5 10 slot/core=3")
                .under(queue)
                .startsAt(0, 100, 5);

        assertThat(result.job("b").reason()).endsWith("1 node short of gpu");
    }
}
