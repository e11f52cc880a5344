package dev.allot.cli;

import static dev.allot.cli.CaseFolder.FOUR_NODES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTranscriptTest {
    private static final String SCRIPT = """
            # Four cores fit.
            match allocate slot/core=4

            match allocate node=99/slot/core
            cancel 7
            list
            """;

    @TempDir
    private Path root;

    private CaseFolder draft(String script) throws IOException {
        return CaseFolder.of(root.resolve("cases/one"), FOUR_NODES).with("transcript", script);
    }

    @Test
    void updateTurnsAScriptIntoAllThatHappenedInOrder() throws IOException {
        CaseFolder one = draft(SCRIPT);
        assertThat(one.failure()).contains("no answers were recorded; --update writes the file");

        assertThat(one.verify("--update").out()).contains("'cancel 7' is now expected to fail");

        assertThat(one.read("transcript")).isEqualTo("""
                # allot transcript 1
                # Four cores fit.
                allot> match allocate slot/core=4
                | [{"rank": "0", "children": {"core": "0-3"}}]
                | INFO: =============================
                | INFO: JOBID=1
                | INFO: RESOURCES=ALLOCATED
                | INFO: SCHEDULED AT=Now
                | INFO: =============================

                allot> match allocate node=99/slot/core
                | INFO: =============================
                | INFO: No matching resources found
                | INFO: JOBID=2
                | INFO: =============================
                ! job 2 can never run: needs 99 nodes with [core], at most 4 fit
                allot> cancel 7
                ! error: there is no job 7
                allot> list
                | INFO: 1, ALLOCATED, 0, slot/core=4, *
                = exit status 1
                """);
        one.assertPasses(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            node=99/slot/core     | slot/unicorn      | transcript:11: the reason is 'job 2 can never run: needs 1 slot
            cancel 7              | cancel x          | transcript:17: the error is 'error: 'x' is not a job id'
            cancel 7              | get-status /      | transcript:17: the error is
            1, ALLOCATED          | 1, RESERVED       | transcript:19: the answer: line 1 is 'INFO: 1, ALLOCATED
            0-3                   | 0-1               | transcript:3: job 1: rank 0 has cores 0-3, expected 0-1 (host ash1)
            status 1              | status 2          | transcript: the exit status is 1, expected 2
            `# allot transcript 1`| ``                | transcript:1: the line '# allot transcript 1' is missing
            = exit                | = exti            | transcript:21: a line that starts with = must be
            """)
    void everyPartCounts(String from, String to, String message) throws IOException {
        assertThat(draft(SCRIPT).recorded().edit("transcript", from, to).failure())
                .contains(message);
    }

    @Test
    void aReasonThatComesBeforeItsAnswerIsADifference() throws IOException {
        CaseFolder one = draft("match allocate slot/unicorn\n").recorded();
        List<String> lines = one.read("transcript").lines().toList();
        String reason = lines.get(lines.size() - 1) + "\n";

        one.edit("transcript", reason, "").edit("transcript", "slot/unicorn\n", "slot/unicorn\n" + reason);

        assertThat(one.failure()).contains("in another order");
    }

    @Test
    void aCommandAddedAtTheEndIsRecordedAndTheRestKept() throws IOException {
        CaseFolder one = draft("# Why.\nmatch allocate slot/core\n").recorded();
        String before = one.read("transcript");
        one.with("transcript", before + "advance 5\n \n\n");

        assertThat(one.failure()).contains("transcript:10: its answer was not recorded", "+| INFO: NOW=5");
        assertThat(one.recorded().read("transcript")).isEqualTo(before + "allot> advance 5\n| INFO: NOW=5\n");
    }

    @Test
    void anAnswerThatLooksLikeACommandIsNotRun() throws IOException {
        String note = "allot> quit\n! error: x\n= exit status 9\n# allot transcript 2\n\nlist\n";
        CaseFolder one = draft("cat note\nadvance 1\n").with("note", note).recorded();

        assertThat(one.read("transcript")).contains("| allot> quit\n| ! error: x\n| = exit status 9\n", "|\n| list\n");
        one.assertPasses(1);
    }

    @Test
    void neitherTimesNorTheFolderAreStored() throws IOException {
        Files.writeString(root.resolve("shared.yaml"), "version: 7\n");
        CaseFolder one = draft("match allocate slot/core\ninfo 1\nstat\nmatch allocate own.yaml\nattach shared.yaml\n")
                .with("args", FOUR_NODES + " -e")
                .with("own.yaml", "version: 7\n")
                .recorded();

        assertThat(one.read("transcript"))
                .contains("Load Time: *", "Max. Match Time: *", "error: own.yaml:1", "error: shared.yaml")
                .doesNotContain(root.toString())
                .doesNotContainPattern("[0-9]\\.[0-9]{6}");
        Path moved = Files.move(one.path(), root.resolve("cases/moved"));
        new CaseFolder(Path.of("").toAbsolutePath().relativize(moved)).assertPasses(1);
    }

    @Test
    void aCaseMayAnswerInJsonAndSavesIntoItsFolder() throws IOException {
        CaseFolder one = draft("match allocate slot/core\ninfo 1\nstat\nsave state\n")
                .with("args", FOUR_NODES + " -e --json")
                .recorded();

        assertThat(one.read("transcript"))
                .contains("\"visits\":0", "\"mean_seconds\":0}")
                .doesNotContainPattern("\\.[0-9]{6}");
        assertThat(one.file("state")).exists();
        one.assertPasses(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r", " \t\n", "\n\n", "\n  "})
    void itMayBeSavedInOtherWays(String lineEnd) throws IOException {
        CaseFolder one = draft(SCRIPT).recorded();
        String saved = "\uFEFF" + one.read("transcript").replace("\n", lineEnd).replace("allot", "ALLOT");

        one.with("transcript", saved).assertPasses(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -L nope.json                | list                        | nope.json: no such file
            -L graphs/rabbit.json -P x  | list                        | ended with status 2
            -L graphs/rabbit.json       | quit;list                   | transcript:2: this command never ran
            -L graphs/rabbit.json       | ;# To do.                   | transcript: holds no command
            -L graphs/rabbit.json       | ;# allot transcript 2;list  | transcript:2: a transcript of version '2'
            simulate traces/mixed.jsonl | list                        | transcript:1: simulate takes no commands
            """)
    void whatTestsNothingIsNeverRecorded(String args, String lines, String message) throws IOException {
        String script = lines.replace(';', '\n');
        CaseFolder one = draft(script).with("args", args);

        assertThat(one.failure("--update")).contains(message);
        assertThat(one.read("transcript")).isEqualTo(script);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            commands        | takes the place of commands and expected
            expected        | takes the place of commands and expected
            refused         | a run that must be refused has no transcript
            refused_with    | did you mean 'refused-with'?
            Variants.txt    | did you mean 'variants'?
            low.transcript  | there is no variant 'low'
            """)
    void aFileThatWouldNotBeReadFailsTheCase(String name, String message) throws IOException {
        assertThat(draft(SCRIPT).recorded().with(name, "x").failure()).contains(message);
    }

    @Test
    void backupsAndInputsMayHaveSimilarNames() throws IOException {
        draft("cat variant1\n")
                .with("variant1", "x")
                .with("transcript~", "x")
                .with("transcript.orig", "x")
                .recorded()
                .assertPasses(1);
    }

    @Test
    void eachVariantHasItsOwnAnswerToTheSameCommands() throws IOException {
        CaseFolder one = draft("match allocate slot/core\n")
                .with("variants", "high: -P high\nwrong: -P lwo\n")
                .with("wrong.refused-with", "unknown match policy")
                .recorded();

        assertThat(one.read("transcript")).contains("\"core\": \"0\"");
        assertThat(one.read("high.transcript")).contains("\"core\": \"7\"");
        one.assertPasses(3);
        assertThat(one.edit("variants", "-P high", "-P lonode").failure())
                .contains("FAILED " + one.path() + ":high\n", "2 passed, 1 failed");
        assertThat(one.edit("transcript", "slot/core", "slot=1/core").failure())
                .contains("its commands are not those of the case", "+allot> match allocate slot=1/core");
    }

    @Test
    void besideVariantsACaseNeedsNoAnswerOfItsOwn() throws IOException {
        CaseFolder one = CaseFolder.of(root, "-F rv1_nosched")
                .with("commands", "match allocate slot/node\n")
                .with("variants", "ash: -L graphs/four-nodes.R.json\nhare: -L graphs/rabbit.json\n")
                .recorded();

        one.assertPasses(2);
        assertThat(one.read("hare.transcript")).contains("hare15");
        assertThat(one.file("expected")).doesNotExist();
    }

    @Test
    void aReplayIsACaseWithItsFilesInItsFolder() throws IOException {
        String jobs = "; MaxProcs: 2\n" + swf(1, 0, 1) + swf(2, 1, 2) + swf(3, 2, 1);
        CaseFolder one = CaseFolder.of(
                        root, "simulate log.swf -L m.json --procs node --queue easy --jobs unwritten.csv")
                .with("log.swf", jobs)
                .with("m.json", Files.readString(Path.of("graphs/two-nodes.jgf.json")))
                .with("transcript", "")
                .with("variants", "json: --json\nfcfs: --queue fcfs\n")
                .recorded();

        one.assertPasses(3);
        assertThat(one.read("transcript")).contains(" log.swf: 3 jobs", "| 3,2,2,52,");
        assertThat(one.read("json.transcript"))
                .contains("\"vertices_visited\" : *")
                .doesNotContain(root.toString());
        assertThat(Path.of("unwritten.csv")).doesNotExist();
        assertThat(one.edit("variants", "--queue fcfs", "").failure())
                .contains("fcfs.transcript: job 3: start is '2', expected '200'");
        assertThat(one.with("variants", "json: --json\nfcfs: --queue exec:true\n")
                        .failure())
                .contains("cannot run a program");
        assertThat(one.edit("args", "log.swf", "-").failure()).contains("no standard input");
    }

    private static String swf(int id, int submit, int processors) {
        int seconds = id == 3 ? 50 : 100;
        return "%d %d -1 %d %d -1 -1 %d %d -1 1 1 1 1 1 1 -1 -1\n"
                .formatted(id, submit, seconds, processors, processors, seconds);
    }
}
