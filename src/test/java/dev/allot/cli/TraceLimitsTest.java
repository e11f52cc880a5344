package dev.allot.cli;

import static dev.allot.sim.trace.Traces.swf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Oversized traces get a clear refusal from a process with a small heap. */
class TraceLimitsTest {
    @TempDir
    private Path folder;

    @Test
    void tooManyJobs() throws IOException, InterruptedException {
        assertThat(simulate("; MaxProcs: 1\n" + swf(1, 0, 1, 1, 1).repeat(800_000)))
                .matches("allot: .*:\\d+: the trace is too large for a heap of \\d+ MiB.*\n");
    }

    @Test
    void tooManyProcessors() throws IOException, InterruptedException {
        assertThat(simulate("; MaxProcs: 50000000\n" + swf(1, 0, 1, 1, 1)))
                .matches("allot: a machine of 50000000 processors is too large for a heap.*\n");
    }

    private String simulate(String trace) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("trace"), trace);
        return SmallHeap.refusal(folder, List.of("simulate", file.toString()));
    }
}
