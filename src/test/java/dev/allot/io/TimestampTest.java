package dev.allot.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    03.02.2025 14:05:06           | 2025-02-03T14:05:06
                    3 Feb 2025 14:05              | 2025-02-03T14:05:00
                    03-FEB-2025                   | 2025-02-03T00:00:00
                    February 3, 2025 2:05:06 PM   | 2025-02-03T14:05:06
                    2025-02-03 12:05 am           | 2025-02-03T00:05:00
                    Mon Feb  3 14:05:06 2025      | 2025-02-03T14:05:06
                    Mon Feb  3 14:05:06 CET 2025  | 2025-02-03T14:05:06+01:00
                    Mon, 3 Feb 2025 14:05:06 -0500| 2025-02-03T14:05:06-05:00
                    2025-07-03T14:05:06PDT        | 2025-07-03T14:05:06-07:00
                    """)
    void readsWhatLeavesNoDoubt(String text, String expected) {
        assertThat(Timestamp.parse(text).orElseThrow()).hasToString(expected);
        assertThat(Timestamp.isDate(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"03/02/2025 14:05", "03.02.25", "2025-02-03 14:05 CST", "2025-02-03 14:05 PM", "3 Fob 2025"})
    void guessesNothing(String text) {
        assertThat(Timestamp.parse(text)).isEmpty();
    }
}
