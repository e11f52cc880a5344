package dev.allot.cli;

import static dev.allot.cli.CaseFolder.FOUR_NODES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyRefusalTest {
    @TempDir
    private Path root;

    private CaseFolder failingCommand() throws IOException {
        return CaseFolder.of(root, FOUR_NODES).with("commands", "match allocate slot/unicorn\ncancel 7\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"no\u00A0job 7", "\uFEFF\r\n  there is \r\n\r\njob 7\t\r\n", "commands:2: there is no job 7"})
    void theErrorHasEachLine(String text) throws IOException {
        failingCommand().with("refused-with", text).assertPasses(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no job;no job 8 | refused-with:2: the error lacks 'no job 8'
            No Job 7        | only the letter case differs
            ; ;             | holds no text to look for
            """)
    void otherTextFailsUntilItIsUpdated(String lines, String message) throws IOException {
        CaseFolder one = failingCommand().with("refused-with", lines.replace(';', '\n'));

        assertThat(one.failure()).contains(message, "there is no job 7");
        assertThat(one.recorded().read("refused-with")).isEqualTo("there is no job 7\n");
    }

    @Test
    void aMistypedPathNeitherPassesNorIsRecorded() throws IOException {
        CaseFolder one =
                CaseFolder.of(root, "-L bad.json").with("bad.json", "{").with("refused-with", "");
        String error = one.recorded().read("refused-with");
        assertThat(error).startsWith("bad.json:1");

        one.with("args", "-L bda.json");

        assertThat(one.failure("--update")).contains("got: allot: bda.json: no such file", "is a path mistyped?");
        assertThat(one.read("refused-with")).isEqualTo(error);
    }

    @Test
    void aRunThatSucceedsFails() throws IOException {
        CaseFolder one = CaseFolder.of(root, FOUR_NODES).with("refused-with", "x");

        assertThat(one.failure("--update")).contains("succeeded, but must be refused");
    }

    @Test
    void aBareRefusedCasePassesButSaysWhyUntilUpdateRecordsIt() throws IOException {
        CaseFolder one = failingCommand().with("refused", "What another program said.");

        Ran ran = one.verify();

        assertThat(ran.out()).isEqualTo("verify: 1 passed, 0 failed\n");
        assertThat(ran.err()).contains("refused with: there is no job 7", "--update records");
        one.recorded().assertPasses(1);
        assertThat(one.edit("commands", "cancel", "cancle").failure()).contains("the error lacks");
    }

    @Test
    void anExpectedFileBesideItIsNotPassedOver() throws IOException {
        CaseFolder one = failingCommand().with("refused-with", "no job").with("expected", "");

        assertThat(one.failure()).contains("refused-with: takes the place of expected");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -L graphs/node.xml --polcy low         | quit                 | unknown option '--polcy'
            -L graphs/node.xml -P lwo              | quit                 | unknown match policy
            -L graphs/node.xml -W cor              | quit                 | the allowlist names
            -P low                                 | quit                 | Missing required option
            -L graphs/nod.xml                      | quit                 | no such file
            -L docs                                | quit                 | the folder has no
            -L graphs/node.xml                     | cancle 7             | unknown command
            -L graphs/node.xml                     | cancel               | usage: cancel
            -L graphs/node.xml                     | match allocate j.yml | no such file
            simulate traces/mixd.jsonl             | ``                   | no such file
            simulate traces/mixed.jsonl --queue ez | ``                   | unknown queue policy
            simulate traces/mixed.jsonl --set A=1  | ``                   | --set A=1
            simulate traces/mixed.jsonl --set a=1  | ``                   | unknown key 'a'
            simulate traces/mixed.jsonl --set a    | ``                   | expected KEY=VALUE
            simulate traces/mixed.jsonl --site docs | ``                  | no site here
            simulate traces/mixed.jsonl            | ``                   | give one with -L
            """)
    void aSlipInABareRefusedCaseNeitherPassesNorIsRecorded(String args, String command, String error)
            throws IOException {
        CaseFolder one = CaseFolder.of(root, args).with("commands", command).with("refused", "");

        assertThat(one.failure("--update")).contains("a fault of the case itself", error);
        assertThat(one.file("refused-with")).doesNotExist();
        one.with("refused-with", error).assertPasses(1);
    }

    @Test
    void aBareRefusedCasePassesOnAFaultInItsGraph() throws IOException {
        CaseFolder one = CaseFolder.of(root, "-L m.yaml")
                .with("m.yaml", "{type: node, cuont: 1}")
                .with("commands", "quit")
                .with("refused", "");

        assertThat(one.verify().out()).isEqualTo("verify: 1 passed, 0 failed\n");
    }

    @Test
    void aBareRefusedCasePassesOnAFaultInWhatItFinds() throws IOException {
        CaseFolder one = CaseFolder.of(root, FOUR_NODES)
                .with("commands", "find colour=red")
                .with("refused", "");

        assertThat(one.verify().out()).isEqualTo("verify: 1 passed, 0 failed\n");
    }

    @Test
    void aCommandThatFailsUnderFluxionIsNotRecordedInSilence() throws IOException {
        CaseFolder one = CaseFolder.of(root, FOUR_NODES).with("commands", "match allocate j.yml");

        assertThat(one.verify("--fluxion", "--update").out()).contains("commands:1 failed: j.yml: no such file");
    }
}
