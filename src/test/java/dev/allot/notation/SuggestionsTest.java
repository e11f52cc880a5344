package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionsTest {
    @ParameterizedTest
    @CsvSource({"cuont,count", "COUNT,count", "exclusve,exclusive", "resource,resources", "banana,"})
    void findsTheNearestWordIfOneIsClose(String typed, String meant) {
        assertThat(Suggestions.nearest(typed, List.of("unit", "count", "exclusive", "resources")))
                .isEqualTo(Optional.ofNullable(meant));
    }
}
