package dev.allot.sim.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.allot.Scheduler;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.JobRecord;
import dev.allot.sim.Machine;
import dev.allot.sim.Recording;
import dev.allot.sim.Replay;
import dev.allot.sim.Scenario;
import dev.allot.sim.Simulation;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.TraceContext;
import dev.allot.sim.trace.read.TraceFiles;
import dev.allot.site.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramPolicyTest {
    private static final Machine MACHINE = new Machine(Scheduler.readGraph(Path.of("traces/machine.yaml")));
    private static final Trace TRACE =
            TraceFiles.read(Path.of("traces/mixed.jsonl"), new TraceContext(null, true, MACHINE::inventory, Site.NONE));

    @TempDir
    Path folder;

    private static List<Long> starts(QueuePolicy policy) {
        Scenario scenario = new Scenario(
                MatchPolicy.named("lonode"), policy, policy.timing(), Reservations.AUTO, Integer.MAX_VALUE, 1, 0);
        return Simulation.run(MACHINE, Replay.of(TRACE), scenario, new Recording(false, false, () -> {}))
                .jobs()
                .stream()
                .map(JobRecord::start)
                .toList();
    }

    @Test
    void theExampleGivesTheBuiltInSchedule() throws Exception {
        assumeTrue(
                new ProcessBuilder("sh", "-c", "command -v python3").start().waitFor() == 0, "python3 is on the PATH");

        assertThat(starts(QueuePolicy.named("exec:python3 policies/easy.py")))
                .isEqualTo(starts(QueuePolicy.named("easy")))
                .isNotEqualTo(starts(QueuePolicy.named("fcfs")));
    }

    @Test
    void theProgramHearsOfEndsAndIsToldToFinish() throws IOException {
        Path heard = folder.resolve("heard");
        String script =
                "read news; echo '{\"start\":[0],\"done\":true}'; while read news; do echo \"$news\" >>%1$s; echo '{\"done\":true}'; done; echo over >>%1$s";

        starts(new ProgramPolicy(script.formatted(heard), 20));

        assertThat(Files.readString(heard))
                .contains("\"left\":[0],\"started\":[0]", "\"ended\":[0]")
                .endsWith("over\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            exit 3                                              | ended with status 3
            sleep 600                                           | did not finish a pass in 1 s
            while read x; do echo '{}'; done                    | did not finish a pass in 1 s
            read x; echo debugging; read x                      | bad JSON: Unrecognized token 'debugging'
            read x; echo '[1]'; read x                          | a request must be an object
            read x; echo '{"strat":[0]}'; read x                | did you mean 'start'
            read x; echo '{"start":["a"]}'; read x              | start must list the keys of jobs
            read x; echo '{"start":[0,0]}'; read x              | the key 0, which is no waiting job's
            read x; echo '{"done":1}'; read x                   | done must be true or false
            read x; printf '{"start":['; tr '\\0' ' ' </dev/zero  | wrote a request of over 16 MiB
            """)
    void aProgramThatFailsEndsTheRunWithTheCause(String script, String cause) {
        assertThatThrownBy(() -> starts(new ProgramPolicy(script, cause.contains("in 1 s") ? 1 : 30)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("at time")
                .hasMessageContaining(cause);
    }

    private static final String IDLE = "while read x; do echo '{\"done\":true}'; done";

    @Test
    void aProgramHasTimeToSaveItsWorkAtTheEnd() {
        Path saved = folder.resolve("saved");

        starts(new ProgramPolicy(IDLE + "; sleep 2.5; touch " + saved, 30));

        assertThat(saved).exists();
    }

    @Test
    void oneThatNeverEndsOrWasAPassAheadFailsAtTheEnd() {
        assertThatThrownBy(() -> starts(new ProgramPolicy(IDLE + "; sleep 600", 2)))
                .hasMessageContaining("did not exit within 2 s");
        assertThatThrownBy(() -> starts(new ProgramPolicy("echo '{\"done\":true}'; " + IDLE, 30)))
                .hasMessageContaining("does it say done twice?");
    }

    @Test
    void whatADeadProgramStartedIsEndedToo() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/setsid")), "there is a setsid");
        Path beats = folder.resolve("beats");
        String script = "while :; do echo >>%1$s; sleep 0.05; done & read x; echo >>%1$s; exit 4".formatted(beats);

        assertThatThrownBy(() -> starts(new ProgramPolicy(script, 30))).hasMessageContaining("ended with status 4");

        Thread.sleep(200);
        long count = Files.size(beats);
        Thread.sleep(500);
        assertThat(beats).hasSize(count);
    }

    @Test
    void aRequestMayReserveWhatItCannotStart() throws IOException {
        Path answer = folder.resolve("answer");
        String script =
                "read x; echo '{\"start\":[0],\"reserve\":[0]}'; read x; echo \"$x\" >%s; echo '{\"done\":true}'; ";

        starts(new ProgramPolicy(script.formatted(answer) + IDLE, 30));

        assertThat(Files.readString(answer)).contains("\"started\":[0]", "\"reserved\":[]");
    }

    @Test
    void aTimerDoesNotKeepAReplayGoingForJobsThatNeverStart() {
        QueuePolicy ticking = new QueuePolicy() {
            @Override
            public String name() {
                return "ticking";
            }

            @Override
            public void pass(JobQueue queue) {
                assertThat(queue.now()).isLessThan(1_000_000);
                queue.wakeAt(queue.now() + 60);
            }
        };

        assertThat(starts(ticking)).hasSize(400).isEqualTo(starts(new ProgramPolicy(IDLE, 30)));
    }
}
