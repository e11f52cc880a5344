package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FluxCommandTest {
    /** In a process of its own, since the tests may themselves run in a Flux instance. */
    @Test
    void withoutFluxUriItEndsWithOneLine(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "flux")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().remove("FLUX_URI");
        Process process = command.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("finished").isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(process.exitValue()).isEqualTo(ExitStatus.FAILED);
        assertThat(Files.readAllLines(output))
                .containsExactly("allot: FLUX_URI is not set; run this inside a Flux instance, as under 'flux start'");
    }
}
