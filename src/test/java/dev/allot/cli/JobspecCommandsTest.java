package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import dev.allot.io.Document;
import dev.allot.jobspec.Jobspec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobspecCommandsTest {
    private record Result(int status, String out, String err) {}

    @Test
    void jobspecPrintsWhatWasAskedForInEitherFormat() {
        Result json = run(
                "",
                "jobspec",
                "node=2/slot/core",
                "--requires",
                "-host:e1,e2",
                "--requires=fast",
                "--duration",
                "1.5h",
                "--",
                "app",
                "-n");
        Jobspec jobspec = Jobspec.parse(json.out, "out");
        assertThat(jobspec.constraint()).hasToString("not host:e[1-2] and fast");
        assertThat(jobspec.duration()).isEqualTo(5400);
        assertThat(jobspec.tasks().get(0).command()).containsExactly("app", "-n");
        assertThat(run(json.out, "validate", "--v1", "--strict", "-").status).isZero();

        Result yaml = run("", "jobspec", "slot=2+/node", "--yaml");
        assertThat(yaml.out).startsWith("version: 999\n");
        assertThat(run(yaml.out, "validate", "--strict", "-").out).isEqualTo("<stdin>: valid (RFC 14)\n");
    }

    @Test
    void jobspecKeepsAnExtraKeyAndWarnsOfIt() {
        Result result = run("", "jobspec", "slot/core{clock:3}");
        assertThat(result.out).contains("\"clock\": 3");
        assertThat(result.err).contains("warning", "unknown key 'clock'");
    }

    @Test
    void jobspecShowsACaretAndPrintsNothingElse() {
        assertThat(run("", "jobspec", "slot/core", "--requires", "a or")).isEqualTo(new Result(1, "", """
                allot: bad query 'a or' at column 5: expected a property, host:LIST or rank:IDS, found the end
                  a or
                      ^
                """));
        assertThat(run("", "jobspec", "node=2").err).contains("needs a slot");
        assertThat(run("", "jobspec", "slot/core{x:1}").err).contains("must be true or false");
    }

    @Test
    void anInfiniteDurationIsNoLimit() {
        String jobspec = run("", "jobspec", "slot/core", "--duration", "inf").out;
        assertThat(jobspec).contains("\"duration\": 0");
        assertThat(Jobspec.parse(jobspec.replace("\"duration\": 0", "\"duration\": \"infinity\""), "job")
                        .duration())
                .isZero();
    }

    @Test
    void validateExplainsASlotAboveNode() {
        Result result = run("", "validate", "--v1", "jobspecs/rabbit.yaml");
        assertThat(result.status).isEqualTo(ExitStatus.FAILED);
        assertThat(result.out)
                .contains("a slot above node breaks V1, although schedulers can match it and flux-core 0.88 runs it");
        assertThat(run("", "validate", "--v1", "--allow-outer-slots", "jobspecs/rabbit.yaml").status)
                .isZero();
    }

    @Test
    void aTaskCountThatTheShellRefusesIsAWarning() {
        String jobspec = run("", "jobspec", "slot/core", "--yaml")
                .out
                .replace("duration: 0", "shell: {options: {per-resource: {type: gpu}}}");
        assertThat(run(jobspec, "validate", "-").out)
                .contains("shell will refuse this", "node or core", "valid (RFC 14), 1 warning");
    }

    @Test
    void strictMakesWarningsErrors() throws IOException {
        String tooManyTasks = Files.readString(Path.of("jobspecs/cores.yaml")).replace("per_slot: 1", "total: 5");
        assertThat(run(tooManyTasks, "validate", "--v1", "-").status).isZero();
        assertThat(run(tooManyTasks, "validate", "--v1", "--strict", "-").status)
                .isEqualTo(ExitStatus.FAILED);
    }

    @Test
    void validateCarriesOnPastABadFileAndReportsAsJson() {
        Result result = run("a: 1\na: 2", "validate", "--json", "-", "missing.yaml", "jobspecs/cores.yaml");
        List<Document> files = Document.parseJson(result.out, "out", 1).items();
        assertThat(result.status).isEqualTo(ExitStatus.FAILED);
        assertThat(files).map(file -> file.require("valid").asBoolean()).containsExactly(false, false, true);
        assertThat(files.get(0)
                        .require("problems")
                        .items()
                        .get(0)
                        .require("line")
                        .asLong())
                .isEqualTo(2);
    }

    @Test
    void aMachineThatCouldNeverRunTheJobIsAWarning() {
        String small = run("", "jobspec", "slot/core").out;
        String huge = run("", "jobspec", "node=100000/slot/core").out;
        assertThat(run(small, "validate", "-L", "graphs/rabbit.json", "--json", "-").out)
                .contains("\"satisfiable\": true");
        Result refused = run(huge, "validate", "-L", "graphs/rabbit.json", "-");
        assertThat(refused.status).isZero();
        assertThat(refused.out).contains("could never run this job", "unsatisfiable");
        assertThat(run(huge, "validate", "-L", "graphs/rabbit.json", "--strict", "-").status)
                .isEqualTo(ExitStatus.FAILED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -host:hare1,-host:hare2            ; .not[0].hostlist[0]: the machine has no host '-host:hare2'
            host:hare[0-99999999999]           ; the machine has no host 'hare16'
            batch or rank:15-99999999999       ; the machine has no rank '16'
            ^debgu                             ; has the property 'debgu'
            """)
    void aNameThatTheMachineLacksIsAWarning(String query, String warning) {
        String jobspec = run("", "jobspec", "slot/core", "--requires", query).out;
        Result lenient = run(jobspec, "validate", "-L", "graphs/rabbit.json", "-");
        assertThat(lenient.status).isZero();
        assertThat(lenient.out).contains(warning, "[unknown-name]", "the machine can run it");
        assertThat(run(jobspec, "validate", "-L", "graphs/rabbit.json", "--strict", "-").status)
                .isEqualTo(ExitStatus.FAILED);
    }

    @Test
    void namesThatTheMachineHasPassStrictly() {
        String jobspec = run("", "jobspec", "slot/core", "--requires", "-host:hare[1-2] rank:0-15 ^debug").out;
        assertThat(run(jobspec, "validate", "-L", "graphs/rabbit.json", "--strict", "-").status)
                .isZero();
    }

    @Test
    void everyExampleIsValid() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("jobspecs"))) {
            assertThat(files)
                    .isNotEmpty()
                    .allMatch(file -> run("", "validate", "--strict", file.toString()).status == 0);
        }
    }

    private static Result run(String input, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                Console.piped(
                        new ByteArrayInputStream(input.getBytes(UTF_8)),
                        new PrintStream(out, true, UTF_8),
                        new PrintStream(err, true, UTF_8)),
                args);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
