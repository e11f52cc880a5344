package dev.allot.graph.io.common;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Receives what is wrong with a graph file. Loading stops at the first error; checking carries on, to report them all.
 */
public final class Problems {
    private static final int MOST_KEPT = 50;

    private final boolean carryOn;
    private final List<String> messages = new ArrayList<>();
    private final Set<String> skippedKeys = new HashSet<>();
    private long errors;
    private long warnings;

    private Problems(boolean carryOn) {
        this.carryOn = carryOn;
    }

    /** Returns a receiver that throws the first error. */
    public static Problems stopAtFirstError() {
        return new Problems(false);
    }

    /** Returns a receiver that keeps errors as well as warnings. */
    public static Problems collect() {
        return new Problems(true);
    }

    /** Reports what makes the file unusable. If this returns, the caller leaves the faulty part out. */
    public void error(Location where, String cause) {
        if (!carryOn) {
            throw new InputException(where, cause);
        }
        keep(errors++, where, "error: " + cause);
    }

    /** Reports what loads, but is probably a mistake. */
    public void warn(Location where, String cause) {
        keep(warnings++, where, "warning: " + cause);
    }

    /** Skips a value. Anyone may add keys to JGF and R, so only one that looks misspelt or misplaced is warned of, once. */
    public void skip(JsonStream json, String key, List<String> known) {
        if (skippedKeys.add(key)) {
            Suggestions.nearest(key, known)
                    .ifPresent(near -> warn(
                            json.location(),
                            "the key " + InputException.quote(key) + " is not read"
                                    + (near.equals(key) ? " in this place" : "; did you mean '" + near + "'?")));
        }
        json.skip();
    }

    private void keep(long earlier, Location where, String text) {
        if (earlier < MOST_KEPT) {
            messages.add(new InputException(where, text).getMessage());
        }
    }

    /** Returns one line for each of the first errors and the first warnings, and one that counts the rest. */
    public List<String> messages() {
        long unshown = errors + warnings - messages.size();
        return Stream.concat(messages.stream(), Stream.ofNullable(unshown == 0 ? null : "and " + unshown + " more"))
                .toList();
    }

    public long errorCount() {
        return errors;
    }

    public long warningCount() {
        return warnings;
    }
}
