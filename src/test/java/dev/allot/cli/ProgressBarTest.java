package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void tellsTheTimeRemainingFromThePaceSoFarAndWipesItself() {
        ByteArrayOutputStream drawn = new ByteArrayOutputStream();
        PrintStream err = new PrintStream(drawn, true, UTF_8);
        AtomicLong nanos = new AtomicLong();
        try (ProgressBar bar =
                new ProgressBar(Console.of(InputStream.nullInputStream(), err, err, "012"), 4, nanos::get)) {
            for (int step = 0; step < 5; step++) {
                nanos.addAndGet(60_000_000_000L);
                bar.step();
            }
        }

        assertThat(drawn.toString(UTF_8))
                .containsSubsequence("25%, about 3 min left", "75%, about 60 s left", "100%")
                .doesNotContain("125%")
                .endsWith(" \r");
    }
}
