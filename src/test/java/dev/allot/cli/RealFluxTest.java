package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schedules an instance of flux-core that the test starts. It is skipped unless {@code flux} is on the PATH. */
class RealFluxTest {
    @Test
    void jobsWaitUntilDisksAreRaisedAndThenShareARabbit(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        ProcessBuilder command = new ProcessBuilder(
                        Browser.program("flux", "allot.flux.required").toString(),
                        "start",
                        "-s3",
                        "bash",
                        Path.of("src/test/resources/flux/rabbits.sh")
                                .toAbsolutePath()
                                .toString(),
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                                .collect(Collectors.joining(File.pathSeparator)),
                        Main.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().keySet().removeAll(List.of("FLUX_URI", "FLUX_CONF_DIR"));

        Process instance = command.start();
        try {
            instance.getOutputStream().close();
            instance.waitFor(3, TimeUnit.MINUTES);
        } finally {
            instance.descendants().forEach(ProcessHandle::destroyForcibly);
            instance.destroyForcibly();
        }

        assertThat(Files.readAllLines(output))
                .containsSubsequence(
                        "allot: following Fluxion's match-policy=\"lonodex\"",
                        "waits: needs 80 of ssd, 0 fit: 2 down",
                        "one disk: ssd1 n0 n2; SCHED",
                        "two disks: ssd0 n1 n2",
                        "restarted: ssd1 n0 n2; ssd0 n1 n2; RUN RUN");
        assertThat(instance.waitFor()).isZero();
    }
}
