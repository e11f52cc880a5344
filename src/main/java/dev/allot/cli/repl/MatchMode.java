package dev.allot.cli.repl;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.List;
import java.util.Locale;

/** What {@code match} is to do with a request. */
enum MatchMode {
    ALLOCATE,
    ALLOCATE_ORELSE_RESERVE,
    ALLOCATE_WITH_SATISFIABILITY,
    SATISFIABILITY,
    WITHOUT_ALLOCATING,
    WITHOUT_ALLOCATING_FUTURE;

    private static final MatchMode[] ALL = values();

    static final String WORDS = String.join(", ", words());

    private final String word = name().toLowerCase(Locale.ROOT);

    static MatchMode named(String typed) {
        for (MatchMode mode : ALL) {
            if (mode.word.equals(typed)) {
                return mode;
            }
        }
        throw new InputException(Suggestions.unknown("way to match", typed, words()));
    }

    static List<String> words() {
        String[] words = new String[ALL.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = ALL[i].word;
        }
        return List.of(words);
    }

    boolean books() {
        return this == ALLOCATE || this == ALLOCATE_ORELSE_RESERVE || this == ALLOCATE_WITH_SATISFIABILITY;
    }
}
