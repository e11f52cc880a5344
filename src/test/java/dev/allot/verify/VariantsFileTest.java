package dev.allot.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariantsFileTest {
    @Test
    void optionsAreWordsAsInAShell() {
        String text = "# Policies.\r\n\r\n  tuned : -P 'policy=low node_centric=true' -p ALL:gpu  # Why.\r\nusual:\r\n";

        assertThat(VariantsFile.parse(text, "variants"))
                .containsExactly(
                        entry("tuned", List.of("-P", "policy=low node_centric=true", "-p", "ALL:gpu")),
                        entry("usual", List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            low -P low        | variants:1: expected a name, a colon and options
            -p ALL:gpu        | variants:1: expected a name, a colon and options
            ;../up: -P low    | variants:2: '../up' cannot name a variant
            expected-1: -e    | variants:1: 'expected-1' cannot name a variant
            low: -e;Low: -e   | variants:2: there is already a variant 'Low'
            a: -e;b: -P 'low  | variants:2: a quote is never closed
            ;# To do.         | variants: names no variant
            """)
    void aFaultNamesItsLine(String lines, String message) {
        assertThatThrownBy(() -> VariantsFile.parse(lines.replace(';', '\n'), "variants"))
                .hasMessageStartingWith(message);
    }

    @Test
    void theirNumberHasALimit() {
        String text = IntStream.range(0, 1001).mapToObj(i -> i + ":\n").collect(Collectors.joining());

        assertThatThrownBy(() -> VariantsFile.parse(text, "variants"))
                .hasMessage("variants:1001: more variants than the limit of 1000");
    }
}
