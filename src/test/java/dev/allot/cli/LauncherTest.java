package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher's own logic, with scripts in place of Maven and Java. {@code .ci/check-archive} uses the real ones. */
@Timeout(60)
class LauncherTest {
    private static final String MAVEN = """
            echo build >> "$CALLS"
            echo noise
            cat > /dev/null
            [ ! -e broken ] || exit 1
            sleep 0.3
            for word; do case $word in -Dquick=*) echo jar > "target/${word#*=}/allot.jar" ;; esac; done
            """;
    private static final String JAVA = """
            case $* in
                *Rehearsal*) ;;
                *-Xshare:dump*) echo dump >> "$CALLS"; echo classes > classes.jsa ;;
                *) printf '%s\\n' "$@"; cat ;;
            esac
            """;

    @TempDir
    private Path root;

    private Path clone;
    private Path launcher;

    @BeforeEach
    void makeClone() throws IOException {
        clone = root.resolve("a clone");
        Files.createDirectories(clone.resolve("src/main"));
        Files.createFile(clone.resolve("pom.xml"));
        launcher = script(clone.resolve("bin/allot"), Files.readString(Path.of("bin/allot")));
        script(root.resolve("tools/mvn"), MAVEN);
        script(root.resolve("tools/java"), JAVA);
        Files.writeString(root.resolve("input"), "the script\n");
    }

    private static Path script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + text);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private Process start(Path command) throws IOException {
        return start(command.toString(), "two words");
    }

    private Process start(String... command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectInput(root.resolve("input").toFile());
        builder.environment().clear();
        builder.environment().put("PATH", root.resolve("tools") + ":" + System.getenv("PATH"));
        builder.environment().put("CALLS", root.resolve("calls").toString());
        return builder.start();
    }

    private static Ran finish(Process process) throws Exception {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Ran(process.waitFor(), out, err);
    }

    private List<String> calls() throws IOException {
        return Files.readAllLines(root.resolve("calls"));
    }

    @Test
    void runsThatStartTogetherShareOneSilentBuildAndKeepTheirInput() throws Exception {
        List<Process> runs = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            runs.add(start(launcher));
        }
        for (Process run : runs) {
            Ran ran = finish(run);
            assertThat(ran.out()).endsWith("Main\ntwo words\nthe script\n").doesNotContain("noise");
            assertThat(ran.err()).isEmpty();
        }
        assertThat(calls()).containsOnlyOnce("build");
    }

    @Test
    void onlyAChangedSourceOrJavaCausesMoreWork() throws Exception {
        finish(start(launcher));
        assertThat(finish(start(launcher)).out()).contains("-XX:SharedArchiveFile=");
        assertThat(calls()).containsExactly("build", "dump");

        Files.setLastModifiedTime(root.resolve("tools/java"), FileTime.from(Instant.EPOCH));
        finish(start(launcher));
        assertThat(calls()).containsExactly("build", "dump", "dump");

        Files.createFile(clone.resolve("src/main/New.java"));
        finish(start(launcher));
        assertThat(calls()).containsExactly("build", "dump", "dump", "build", "dump");
    }

    @Test
    void theLockOfAKilledBuildIsBroken() throws Exception {
        Process gone = new ProcessBuilder("true").start();
        gone.waitFor();
        Path lock = Files.createDirectory(clone.resolve("target")).resolve("build.lock");
        Files.createSymbolicLink(lock, Path.of(Long.toString(gone.pid())));

        assertThat(finish(start(launcher)).status()).isZero();
    }

    @Test
    void aFailedBuildShowsItsLogOnStandardError() throws Exception {
        Files.createFile(clone.resolve("broken"));

        assertThat(finish(start(launcher))).isEqualTo(new Ran(1, "", "noise\nallot: the build failed\n"));
        assertThat(clone.resolve("target")).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "simulate, a.swf, easy, false",
        "simulate, a.swf.gz, easy, true",
        "simulate, a.swf, conservative, true",
        "compare, a.swf, easy, true",
        "forecast, a.txt, slurm, true",
        "query, a.swf.gz, easy, false"
    })
    void onlyALongReplayGetsTheOptimisingCompiler(String verb, String name, String queue, boolean optimised)
            throws Exception {
        Path trace = Files.write(root.resolve(name), new byte[2_000_000]);
        String options = finish(start(launcher.toString(), verb, trace.toString(), "--queue", queue))
                .out();
        assertThat(options.contains("TieredStopAtLevel=1")).isEqualTo(!optimised);
    }

    @Test
    void aLinkNamedResourceQueryImpliesFluxion() throws Exception {
        Files.createSymbolicLink(root.resolve("first"), Path.of("a clone/bin/allot"));
        Path link = Files.createSymbolicLink(root.resolve("resource-query"), root.resolve("first"));

        assertThat(finish(start(link)).out()).contains("Main\nquery\n--fluxion\ntwo words\n");
    }
}
