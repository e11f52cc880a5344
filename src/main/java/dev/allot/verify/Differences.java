package dev.allot.verify;

import java.util.List;

/**
 * How what was got departs from what was expected.
 *
 * @param lines one for each difference, in words; none if the two agree
 * @param diff the parts that differ, as {@link LineDiff} gives them
 */
public record Differences(List<String> lines, List<String> diff) {
    static final Differences NONE = of(List.of());

    static Differences of(List<String> lines) {
        return new Differences(lines, List.of());
    }

    static Differences of(String line) {
        return of(List.of(line));
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }
}
