package dev.allot.site.slurm;

import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One {@code Key=value} of Slurm's, with its place. The readers give null for a value that says there is none. */
public record Setting(String name, String value, Location location) {
    private static final Set<String> IDLE_WORDS =
            Set.of("0", "no", "off", "all", "global", "0 min", "0 sec", "00:00:00");

    String key() {
        return name.toLowerCase(Locale.ROOT);
    }

    String word() {
        return value.toLowerCase(Locale.ROOT);
    }

    List<String> words() {
        return SlurmValues.list(word());
    }

    boolean isNothing() {
        return SlurmValues.isNothing(value);
    }

    /** Returns whether the value is of the kind that turns a feature off. */
    boolean isIdle() {
        return isNothing() || IDLE_WORDS.contains(word()) || word().endsWith("/none");
    }

    <T> T as(Function<String, T> reader) {
        try {
            return reader.apply(value);
        } catch (InputException e) {
            throw error(e.reason().startsWith("must ") ? e.reason() : "is wrong: " + e.reason());
        }
    }

    @Nullable
    Long count() {
        // Slurm reads numbers as C spells them.
        return isNothing()
                ? null
                : value.matches("0[0-7]{1,15}|0[xX]\\p{XDigit}{1,11}") ? Long.decode(value) : as(SlurmValues::count);
    }

    /** Reads a count of which 0 means no limit. */
    @Nullable
    Long limit() {
        return isIdle() ? null : count();
    }

    @Nullable
    Long mebibytes() {
        return isIdle() ? null : as(SlurmValues::mebibytes);
    }

    /** Reads a time in which a bare number is minutes, and spells it as a site file does. */
    @Nullable
    String time() {
        return isNothing() ? null : Durations.format(as(SlurmValues::seconds));
    }

    /** Reads a time that Slurm keeps in whole minutes, rounded up. */
    @Nullable
    String minutes() {
        return isNothing() ? null : Durations.format((as(SlurmValues::seconds) + 59) / 60 * 60);
    }

    /** Reads a number of seconds likewise. */
    @Nullable
    String seconds() {
        return isNothing() ? null : Durations.format(Math.min(as(SlurmValues::count), Durations.END_OF_TIME));
    }

    boolean isYes() {
        if (!List.of("yes", "no", "true", "false", "1", "0", "up", "down").contains(word())) {
            throw error("must be YES or NO, not " + InputException.quote(value));
        }
        return List.of("yes", "true", "1", "up").contains(word());
    }

    /** Returns what a word of a few stands for. */
    <T> T oneOf(Map<String, T> meanings) {
        T meaning = meanings.get(word());
        if (meaning == null) {
            throw new InputException(location, Suggestions.unknown(name, value, new TreeSet<>(meanings.keySet())));
        }
        return meaning;
    }

    Setting with(String otherName, String otherValue) {
        return new Setting(otherName, otherValue, location);
    }

    InputException error(String reason) {
        return new InputException(location, name + " " + reason);
    }
}
