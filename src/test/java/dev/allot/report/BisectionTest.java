package dev.allot.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

class BisectionTest {
    private static NavigableMap<Long, Attainment> search(long last, LongFunction<Attainment> curve) {
        Bisection bisection = new Bisection(last);
        NavigableMap<Long, Attainment> tried = new TreeMap<>();
        for (List<Long> steps = bisection.next(); !steps.isEmpty(); steps = bisection.next()) {
            for (long step : steps) {
                assertThat(tried.put(step, curve.apply(step))).isNull();
                bisection.note(step, curve.apply(step));
            }
        }
        return tried;
    }

    @Test
    void bothEdgesOfAMonotoneCurveAreFoundWhereverTheyAre() {
        for (long possible = 1; possible < 1000; possible += 7) {
            long first = possible;
            long sure = Math.min(1000, possible + possible % 40);
            Map<Long, Attainment> tried = search(
                    1000,
                    step -> step >= sure ? Attainment.MET : step >= first ? Attainment.UNSURE : Attainment.MISSED);

            assertThat(tried).containsKeys(first - 1, first, sure - 1, sure).hasSizeLessThan(30);
        }
    }

    @Test
    void aLuckyStepIsNotTakenForTheEdge() {
        // The first spread has 32, and halving beneath it ends at once.
        Map<Long, Attainment> tried =
                search(64, step -> step == 32 || step == 34 || step > 36 ? Attainment.MET : Attainment.MISSED);

        assertThat(tried).containsKeys(31L, 32L, 36L, 37L, 38L, 39L);
    }

    @Test
    void pureNoiseEndsWithAnEdgeBetweenNeighbours() {
        for (long seed = 0; seed < 200; seed++) {
            long base = seed << 32;
            NavigableMap<Long, Attainment> tried =
                    search(100_000, step -> Attainment.values()[new SplittableRandom(base + step).nextInt(4)]);

            long unmet = tried.descendingMap().entrySet().stream()
                    .filter(step -> step.getValue() != Attainment.MET)
                    .findFirst()
                    .orElseThrow()
                    .getKey();
            assertThat(tried).containsKey(Math.min(100_000, unmet + 1)).hasSizeLessThan(80);
        }
    }
}
