package dev.allot.notation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "90,90",
        "10m,600",
        "1.5h,5400",
        "2d,172800",
        "1:30:00,5400",
        "30:00,1800",
        "1-00:00:01,86401",
        "0.1,1",
        "1500ms,2",
        "0,0",
        "1e3,1000",
        "2.5E-1h,900",
        "1e-9999,1",
        "+.5m,30",
        "0x10s,16",
        "0x1d,29",
        "0x1.8p1m,180",
        "inf,3153600000",
        "36500d,3153600000"
    })
    void readsEveryForm(String text, long seconds) {
        assertThat(Durations.parse(text)).isEqualTo(seconds);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "h",
                "-1",
                "1,5h",
                "1e",
                "1e10",
                "0x1p999",
                "0x",
                "nan",
                "infs",
                "-inf",
                "1H",
                "2w",
                "1:60",
                "1:2:3:4",
                "1.5:00",
                "3153600001",
                "1.2.3"
            })
    void refusesTheRest(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).isInstanceOf(InputException.class);
    }

    @ParameterizedTest
    @CsvSource({"inf,0", "INF,0", "Infinity,0", "1e3,1000", "36500d,3153600000"})
    void anInfiniteLimitIsNone(String text, long seconds) {
        assertThat(Durations.parseLimit(text)).isEqualTo(seconds);
    }

    @Test
    void survivesPrinting() {
        Fuzz.repeat(random -> {
            long seconds = (long) random.nextInt(5000) * Fuzz.pick(random, List.of(1, 60, 3600));
            assertThat(Durations.parse(Durations.format(seconds))).isEqualTo(seconds);
        });
    }

    @Test
    void mangledTextNamesTheCause() {
        Fuzz.mangled(
                List.of("1.5h", "0x1p3s", "1e3ms", "2-01:30:00"),
                Durations::parse,
                fault -> assertThat(fault).hasMessageContaining("duration"));
    }
}
