package dev.allot.cli.repl;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The words by which a user picks one of a few values, on the command line or at the prompt. */
public final class Choices {
    private Choices() {}

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static List<String> words(Enum<?>[] constants) {
        List<String> words = new ArrayList<>();
        for (Enum<?> constant : constants) {
            words.add(word(constant));
        }
        return words;
    }

    public static <E extends Enum<E>> E constant(String what, String word, E[] constants) {
        List<String> known = words(constants);
        return constants[known.indexOf(oneOf(what, word, known))];
    }

    /** Returns the word if it is known, and otherwise refuses it with a suggestion. */
    public static String oneOf(String what, String word, List<String> known) {
        if (!known.contains(word)) {
            throw new InputException(Suggestions.unknown(what, word, known));
        }
        return word;
    }
}
