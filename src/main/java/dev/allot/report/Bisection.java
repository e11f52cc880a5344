package dev.allot.report;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Chooses the steps of a range that a search tries. A schedule is chaotic, so one step more can be worse, and plain halving
 * would settle on any crossing. This first spreads steps over the whole range. Then it narrows two edges, the last
 * step that does not meet the target and the first that does not miss it, and tries the steps around each. A surprise there moves the
 * edge, and the narrowing goes on.
 */
final class Bisection {
    private static final int FIRST_GAPS = 8;
    private static final int STEPS_BEYOND_AN_EDGE = 2;

    /** From so many steps on, edges are still narrowed but no longer checked. */
    private static final int MOST_CHECKED = 50;

    private final long last;
    private final NavigableMap<Long, Attainment> tried = new TreeMap<>();

    Bisection(long last) {
        this.last = last;
    }

    void note(long step, Attainment result) {
        tried.put(step, result);
    }

    /** Returns the steps to try now, which are none at the end. */
    List<Long> next() {
        List<Long> spread =
                untried(LongStream.rangeClosed(0, FIRST_GAPS).map(gap -> Math.round((double) gap * last / FIRST_GAPS)));
        if (!spread.isEmpty()) {
            return spread;
        }
        long unmet = tried.entrySet().stream()
                .filter(step -> step.getValue() != Attainment.MET)
                .mapToLong(Map.Entry::getKey)
                .max()
                .orElse(-1);
        long possible = tried.entrySet().stream()
                .filter(step -> step.getValue().isPossible())
                .mapToLong(Map.Entry::getKey)
                .min()
                .orElse(last + 1);
        List<Long> halves = untried(LongStream.of(
                (unmet + requireNonNullElse(tried.higherKey(unmet), unmet)) / 2,
                (possible + requireNonNullElse(tried.lowerKey(possible), possible)) / 2));
        if (!halves.isEmpty() || tried.size() >= MOST_CHECKED) {
            return halves;
        }
        return untried(LongStream.rangeClosed(1, STEPS_BEYOND_AN_EDGE)
                .flatMap(beyond -> LongStream.of(
                        unmet < 0 ? -1 : unmet + 1 + beyond, possible > last ? -1 : possible - 1 - beyond)));
    }

    private List<Long> untried(LongStream steps) {
        return steps.filter(step -> step >= 0 && step <= last && !tried.containsKey(step))
                .distinct()
                .sorted()
                .boxed()
                .toList();
    }
}
