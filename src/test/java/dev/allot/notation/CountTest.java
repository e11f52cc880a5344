package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "4|9|4",
                "4|3|0",
                "4,9,16|15|9",
                "2+|77|77",
                "1-9:3|9|7",
                "[1-16:2:*]|15|8",
                "2+:2:^|255|16",
                "2+:2:*|9223372036854775807|4611686018427387904",
                "2+:999999999999:^|100|2"
            })
    void findsTheLargestAllowedValue(String text, long limit, long expected) {
        assertThat(Count.parse(text).largestAtMost(limit)).isEqualTo(expected);
    }

    @Test
    void theMaximumIsAnAllowedValue() {
        assertThat(Count.parse("1-20:2:*").max()).isEqualTo(16);
        assertThat(Count.parse("3-4:5").isFixed()).isTrue();
        assertThat(Count.parse("3+").max()).isEqualTo(Count.UNBOUNDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0,1", "02", "3-2", "1-4:0", "1-4:1:*", "1-4:2:^", "1-4:2:/", "[1-4", "2++"})
    void refusesWhatTheRfcsForbid(String text) {
        assertThatThrownBy(() -> Count.parse(text)).isInstanceOf(SyntaxException.class);
    }

    @Test
    void rangesAgreeWithSteppingAndSurvivePrinting() {
        Fuzz.repeat(random -> {
            long min = 2 + random.nextInt(5);
            long max = random.nextBoolean() ? Count.UNBOUNDED : min + random.nextInt(300);
            char operator = "+*^".charAt(random.nextInt(3));
            long operand = 2 + random.nextInt(3);
            long limit = random.nextInt(400);
            long expected = 0;
            long value = min;
            while (value <= Math.min(max, limit)) {
                expected = value;
                value = operator == '+'
                        ? value + operand
                        : operator == '*' ? value * operand : (long) Math.pow(value, operand);
            }
            Count count = Count.range(min, max, operator, operand);
            assertThat(count.largestAtMost(limit)).isEqualTo(expected);
            assertThat(Count.parse(count.toString())).isEqualTo(count);
        });
    }

    @Test
    void mangledTextGivesACaret() {
        Fuzz.mangled(List.of("[1-16:2:*]", "4,9,16-20", "2+:2:^"), Count::parse, Fuzz::hasCaret);
    }
}
