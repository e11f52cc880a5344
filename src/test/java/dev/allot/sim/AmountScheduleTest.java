package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.PassTiming;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.Traces;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the fast planner to {@link NaiveScheduler} on random traces in which many events share a second. */
class AmountScheduleTest {
    private static final Machine EIGHT_CORES = Replays.uniform(2);

    @ParameterizedTest
    @CsvSource({
        "fcfs, EVENT, 0",
        "easy, EVENT, 1",
        "easy, INSTANT, 1",
        "hybrid, EVENT, 3",
        "conservative, INSTANT, 999",
        "conservative, EVENT, 999",
        "conservative-compress, EVENT, 999"
    })
    void startsEveryJobWhenTheRulesSay(String queue, PassTiming timing, int depth) {
        for (int seed = 0; seed < Integer.getInteger("allot.fuzz", 40); seed++) {
            Trace trace = randomTrace(new Random(seed));
            NaiveScheduler naive = new NaiveScheduler(trace.jobs(), 8);
            List<Long> expected =
                    queue.endsWith("compress") ? naive.compress() : naive.backfill(depth, timing == PassTiming.EVENT);
            Scenario scenario = new Scenario(
                    MatchPolicy.named("first"),
                    QueuePolicy.named(queue),
                    timing,
                    Reservations.AMOUNT,
                    Replays.ALL,
                    depth,
                    0);

            assertThat(Replays.starts(Replays.run(EIGHT_CORES, trace, scenario)))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    private static Trace randomTrace(Random random) {
        StringBuilder log = new StringBuilder();
        int longest = random.nextBoolean() ? 6 : 30;
        int width = 1;
        int estimate = 1;
        for (int id = 0, submit = 0; id < 120; id++, submit += random.nextInt(3)) {
            // Like jobs come in bursts, as in real logs.
            if (random.nextBoolean()) {
                width = 1 + random.nextInt(random.nextBoolean() ? 2 : 8);
                estimate = 1 + random.nextInt(longest);
            }
            int run = random.nextBoolean() ? estimate : 1 + random.nextInt(estimate);
            log.append(Traces.swf(id, submit, run, width, estimate));
        }
        return Traces.of(log.toString());
    }
}
