package dev.allot.cli;

import dev.allot.report.Label;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every combination of the values of several options, as numbered rows. The option added last varies fastest. */
final class Grid {
    static final int MOST_ROWS = 1000;

    private final List<Axis<?>> axes = new ArrayList<>();
    private int rows = 1;

    /** The values of one option. */
    final class Axis<T> {
        private final String name;
        private final List<T> values;
        private final Function<T, String> spelling;
        private final Predicate<T> isNotable;
        private final int rowsBefore = rows;

        private Axis(String name, List<T> values, Function<T, String> spelling, Predicate<T> isNotable) {
            this.name = name;
            this.values = values;
            this.spelling = spelling;
            this.isNotable = isNotable;
        }

        T at(int row) {
            return values.get(row / (rows / rowsBefore / values.size()) % values.size());
        }

        private void note(int row, Map<String, String> settings) {
            if (!name.isEmpty() && (values.size() > 1 || isNotable.test(at(row)))) {
                settings.merge(
                        name,
                        spelling.apply(at(row)),
                        (one, other) ->
                                one.equals(Label.AS_IS) ? other : other.equals(Label.AS_IS) ? one : one + " " + other);
            }
        }
    }

    /** Adds an option that reports name only if it is varied. They never name one whose name is empty. */
    <T> Axis<T> add(String name, List<T> values, Function<T, String> spelling) {
        return add(name, values, spelling, value -> false);
    }

    /** Adds an option that reports also name when its only value is notable. */
    <T> Axis<T> add(String name, List<T> values, Function<T, String> spelling, Predicate<T> isNotable) {
        if (values.isEmpty()) {
            throw new UsageException("the list for " + (name.isEmpty() ? "a policy" : "'" + name + "'") + " is empty");
        }
        if ((long) rows * values.size() > MOST_ROWS) {
            throw new UsageException("these lists make more than the limit of " + MOST_ROWS + " rows");
        }
        Axis<T> axis = new Axis<>(name, values, spelling, isNotable);
        axes.add(axis);
        rows *= values.size();
        return axis;
    }

    /** Adds an option that has no value unless it was given. */
    <T> Axis<Optional<T>> addIfGiven(String name, @Nullable List<T> values, Function<T, String> spelling) {
        return add(
                name,
                values == null
                        ? List.of(Optional.empty())
                        : values.stream().map(Optional::of).toList(),
                value -> value.map(spelling).orElse(""));
    }

    int rows() {
        return rows;
    }

    Map<String, String> settings(int row) {
        Map<String, String> settings = new LinkedHashMap<>();
        axes.forEach(axis -> axis.note(row, settings));
        return settings;
    }
}
