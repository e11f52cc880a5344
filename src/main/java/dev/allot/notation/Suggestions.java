package dev.allot.notation;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Guesses the word that a misspelt one was meant to be. */
public final class Suggestions {
    private static final int MAX_LISTED = 12;

    private Suggestions() {}

    /** Returns the first of the known words that are fewest edits away, ignoring case, if any is close. */
    public static Optional<String> nearest(String word, Collection<String> known) {
        String typed = word.toLowerCase(Locale.ROOT);
        int allowed = Math.min(3, Math.max(1, (typed.length() + 1) / 3));
        String best = null;
        for (String candidate : known) {
            if (Math.abs(candidate.length() - typed.length()) <= allowed) {
                int edits = edits(typed, candidate.toLowerCase(Locale.ROOT), allowed);
                if (edits <= allowed) {
                    best = candidate;
                    allowed = edits - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Returns "; did you mean 'x'?" for the end of a message, or nothing if no known word is close. */
    public static String hint(String word, Collection<String> known) {
        return nearest(word, known)
                .map(near -> "; did you mean " + InputException.quote(near) + "?")
                .orElse("");
    }

    /** Returns a message such as "unknown key 'cuont'; did you mean 'count'?", or one that lists a few choices. */
    public static String unknown(String what, String word, Collection<String> known) {
        String hint = hint(word, known);
        boolean listsAll = hint.isEmpty() && !known.isEmpty() && known.size() <= MAX_LISTED;
        return "unknown " + what + " " + InputException.quote(word)
                + (listsAll ? "; there are " + String.join(", ", known) : hint);
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours, giving up once past {@code allowed}. */
    private static int edits(String a, String b, int allowed) {
        int same = 0;
        while (same < a.length() && same < b.length() && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        String restA = a.substring(same);
        String restB = b.substring(same);
        if (restA.isEmpty() || restB.isEmpty()) {
            return restA.length() + restB.length();
        }
        if (allowed == 0) {
            return 1;
        }
        int fewest = edits(restA.substring(1), restB.substring(1), allowed - 1);
        fewest = Math.min(fewest, edits(restA.substring(1), restB, allowed - 1));
        fewest = Math.min(fewest, edits(restA, restB.substring(1), allowed - 1));
        if (restA.length() > 1 && restB.startsWith("" + restA.charAt(1) + restA.charAt(0))) {
            fewest = Math.min(fewest, edits(restA.substring(2), restB.substring(2), allowed - 1));
        }
        return fewest + 1;
    }
}
