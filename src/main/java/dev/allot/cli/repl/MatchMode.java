package dev.allot.cli.repl;

import java.util.List;

/** What {@code match} is to do with a request. */
enum MatchMode {
    ALLOCATE,
    ALLOCATE_ORELSE_RESERVE,
    ALLOCATE_WITH_SATISFIABILITY,
    SATISFIABILITY,
    WITHOUT_ALLOCATING,
    WITHOUT_ALLOCATING_FUTURE;

    private static final MatchMode[] ALL = values();

    static final List<String> WORDS = List.copyOf(Choices.words(ALL));

    static MatchMode named(String typed) {
        return ALL[WORDS.indexOf(Choices.oneOf("way to match", typed, WORDS))];
    }

    boolean books() {
        return this == ALLOCATE || this == ALLOCATE_ORELSE_RESERVE || this == ALLOCATE_WITH_SATISFIABILITY;
    }
}
