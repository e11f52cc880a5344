package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdSetTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0,1|0-1", "[1-3,4,9]|1-4,9", "''|''", "[]|''", "7-7|7"})
    void printsCompressed(String text, String printed) {
        assertThat(IdSet.parse(text)).hasToString(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"01", "3,1", "1,1", "3-1", "1,", "-1", "[1", "1]", "1 ,2", "a", "1234567890123456789"})
    void refusesWhatRfc22Forbids(String text) {
        assertThatThrownBy(() -> IdSet.parse(text)).isInstanceOf(SyntaxException.class);
    }

    @Test
    void isNeverExpanded() {
        IdSet wide = IdSet.parse("1-999999999999999999");
        assertThat(wide.size()).isEqualTo(999_999_999_999_999_999L);
        assertThat(wide.contains(1L << 59)).isTrue();
        assertThat(wide.contains(0)).isFalse();
    }

    @Test
    void agreesWithATreeSetAndSurvivesPrinting() {
        Fuzz.repeat(random -> {
            TreeSet<Long> expected = new TreeSet<>();
            IdSet.Builder builder = new IdSet.Builder();
            for (int i = random.nextInt(8); i > 0; i--) {
                long first = random.nextInt(40);
                long last = first + random.nextInt(6);
                builder.addRange(first, last);
                for (long id = first; id <= last; id++) {
                    expected.add(id);
                }
            }
            IdSet set = builder.build();
            long probe = random.nextInt(50);
            assertThat(set.stream().boxed().toList()).isEqualTo(List.copyOf(expected));
            assertThat(set.contains(probe)).isEqualTo(expected.contains(probe));
            assertThat(set.floor(probe))
                    .isEqualTo(Optional.ofNullable(expected.floor(probe)).orElse(-1L));
            assertThat(IdSet.parse(set.toString())).isEqualTo(set);
        });
    }

    @Test
    void mangledTextGivesACaret() {
        Fuzz.mangled(List.of("[1-3,5-6,42]", "0,2,4-100"), IdSet::parse, Fuzz::hasCaret);
    }
}
