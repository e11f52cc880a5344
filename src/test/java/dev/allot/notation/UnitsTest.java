package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({
        "1,GiB,GB,2",
        "1,GB,GiB,1",
        "2,TiB,GiB,2048",
        "3,kW,W,3000",
        "7,widgets,widgets,7",
        "9000000,PB,PiB,7993606"
    })
    void convertsRoundingUp(long amount, String from, String to, long expected) {
        assertThat(Units.convert(amount, from, to)).isEqualTo(expected);
    }

    @Test
    void refusesOtherDimensionsAndOverflow() {
        assertThatThrownBy(() -> Units.convert(1, "GB", "W")).hasMessage("unit 'GB' does not convert to 'W'");
        assertThatThrownBy(() -> Units.convert(1 << 20, "PiB", "B")).hasMessageContaining("too large");
    }
}
