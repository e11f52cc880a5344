package dev.allot.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.verify.CaseResult.State;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class VerifierTest {
    @TempDir
    private Path root;

    private Path replay(String name) throws IOException {
        Path folder = Files.createDirectory(root.resolve(name));
        Files.writeString(folder.resolve("args"), "simulate");
        return folder;
    }

    private List<CaseResult> update(Verifier.Program program, long seconds) throws Exception {
        return new Verifier(program, new Verifier.Options(false, true, false, seconds, null))
                .run(CaseRun.select(Case.findIn(List.of(root)), List.of()), result -> {});
    }

    @Test
    @Timeout(120)
    void runsThatCannotBeStoppedFailAndHoldUpNoOther() throws Exception {
        int stuck = Runtime.getRuntime().availableProcessors();
        for (int i = 0; i < stuck; i++) {
            replay("stuck" + i);
        }
        Path last = replay("swift");
        Semaphore gate = new Semaphore(0);
        Semaphore returned = new Semaphore(0);

        List<CaseResult> results = update(
                (folder, words, in, answers, out, err) -> {
                    if (!folder.equals(last)) {
                        gate.acquireUninterruptibly();
                        Thread.interrupted();
                    }
                    new PrintStream(out, true, UTF_8).println("done");
                    returned.release();
                    return 0;
                },
                3);
        gate.release(stuck);

        assertThat(returned.tryAcquire(stuck + 1, 60, TimeUnit.SECONDS)).isTrue();
        assertThat(results.subList(0, stuck)).allSatisfy(result -> {
            assertThat(result.state()).isEqualTo(State.FAILED);
            assertThat(result.differences().lines()).containsExactly("stopped at the time limit of 3s");
            assertThat(Path.of(result.name(), "transcript")).doesNotExist();
        });
        assertThat(last.resolve("transcript")).hasContent("# allot transcript 1\n| done\n");
    }

    @Test
    void aCrashIsNeitherARefusalNorRecorded() throws Exception {
        Path refused = Files.writeString(replay("refused").resolve("refused-with"), "bug");
        Path script = Files.writeString(replay("script").resolve("transcript"), "list\n");
        Files.writeString(script.resolveSibling("args"), "");

        List<CaseResult> results = update(
                (folder, words, in, answers, out, err) -> {
                    new Scanner(in, UTF_8).hasNextLine();
                    new PrintStream(err, true, UTF_8).println("allot: a bug");
                    return 3;
                },
                60);

        assertThat(results).extracting(CaseResult::state).containsExactly(State.FAILED, State.FAILED);
        assertThat(refused).hasContent("bug");
        assertThat(script).hasContent("list\n");
    }

    @Test
    void outputHasALimit() throws IOException {
        OutputStream answers = new Printout(root, 1 << 20).to(Printout.Channel.ANSWERS);
        answers.write(new byte[1 << 20]);

        assertThatThrownBy(() -> answers.write('x')).hasMessage("it prints more than the limit of 1 MiB");
    }
}
