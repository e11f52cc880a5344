package dev.allot.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ShellWordsTest {
    @Test
    void quotesEscapesAndCommentsWorkAsInAShell() {
        assertThat(ShellWords.split("-P 'a b\\' \\\r\n x=\"\\\"y\\z\"c\\ d '' a#b # note\n$HOME", "args"))
                .containsExactly("-P", "a b\\", "x=\"y\\zc d", "", "a#b", "$HOME");
    }

    @Test
    void anOpenQuoteIsRefusedWithItsLine() {
        assertThatThrownBy(() -> ShellWords.split("-d\n-P 'low\n", "args"))
                .hasMessage("args:2: a quote is never closed");
    }
}
