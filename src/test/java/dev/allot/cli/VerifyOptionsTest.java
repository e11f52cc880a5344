package dev.allot.cli;

import static dev.allot.cli.CaseFolder.FOUR_NODES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.console.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import picocli.CommandLine;

/** Choosing cases, and what a failure shows. */
class VerifyOptionsTest {
    @TempDir
    private Path root;

    private CaseFolder recorded(String name) throws IOException {
        return CaseFolder.of(root.resolve(name), FOUR_NODES)
                .with("transcript", "match allocate slot/core=4\n")
                .recorded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            simple        | /cluster0/chassis0/hare[0-1]/socket0 have core[0-2], expected core[0-1]
            pretty_simple | /cluster0/chassis0/hare[0-1]/socket0 have core[0-2], expected core[0-1]
            jgf           | /cluster0/chassis0/hare[0-1]/socket0 have core[0-2], expected core[0-1]
            jgf_shorthand | /cluster0/chassis0/hare[0-1]/socket0 have core[0-2], expected core[0-1]
            rlite         | ranks 0-1 have cores 0-2, expected 0-1 (hosts hare[0-1])
            rv1           | ranks 0-1 have cores 0-2, expected 0-1 (hosts hare[0-1])
            rv1_nosched   | ranks 0-1 have cores 0-2, expected 0-1 (hosts hare[0-1])
            rv1_shorthand | ranks 0-1 have cores 0-2, expected 0-1 (hosts hare[0-1])
            canonical     | hare[0-1] have core[0-2], expected core[0-1]
            """)
    void aFailureNamesHostsAndIdsAndShowsADiff(String format, String difference) throws IOException {
        CaseFolder one = CaseFolder.of(root, "-L graphs/rabbit.json -P lonode -F " + format)
                .with("commands", "match allocate node=2/slot/[core=2;gpu]\n")
                .recorded()
                .edit("commands", "core=2", "core=3");

        assertThat(one.failure()).contains("\n  job 1: " + difference + "\n", "    @@ job 1 @@\n", "\n    +");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            simple    | [800:x]       | [400:x]       | /cluster0/chassis0/ssd0 is '800:x', expected '400:x'
            jgf       | "size": 800   | "size": 400   | /cluster0/chassis0/ssd0.size is '800', expected '400'
            jgf       | "target": "2" | "target": "3" | graph.edges[
            canonical | "tasks": 1    | "tasks": 2    | resources[0].tasks is '1', expected '2' (on hare0)
            canonical | "hare0"       | "hare1"       | the job has hare0, expected hare1
            """)
    void soDoesOneInAnAmountOrAHost(String format, String from, String to, String difference) throws IOException {
        CaseFolder one = CaseFolder.of(root, "-L graphs/rabbit.json -P lonode -F " + format)
                .with("commands", "match allocate slot/[node;ssd=10]\n")
                .recorded();

        assertThat(one.edit("expected", from, to).failure()).contains("job 1: " + difference);
    }

    @Test
    void askingForTheHostsOfRanksLeavesTheCasesOutputAlone() throws IOException {
        CaseFolder one = CaseFolder.of(root, FOUR_NODES + " -o " + root.resolve("left"))
                .with("commands", "remove /cluster0/ash4\nmatch allocate slot/core\n")
                .recorded();
        String graph = one.read("left.dot");

        assertThat(one.edit("commands", "slot/core", "slot/core=2").failure()).contains("(host ash1)");
        assertThat(one.read("left.dot")).isEqualTo(graph).doesNotContain("ash4");
    }

    @Test
    void filtersChooseWhatIsListedAndRun() throws IOException {
        recorded("first");
        recorded("second").with("variants", "high: -P high\n");
        CaseFolder all = new CaseFolder(root);

        assertThat(all.verify("--list").out().lines())
                .containsExactly(root + "/first", root + "/second", root + "/second:high");
        assertThat(all.verify("--list", "--filter", ":high$").out()).isEqualTo(root + "/second:high\n");
        assertThat(all.verify("--filter", "/first", "--filter", "second$").out())
                .isEqualTo("verify: 2 passed, 0 failed\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --filter /first --filter frist | 1 | --filter 'frist' selects no case
            --filter *first                | 2 | --filter '*first' is no regular expression
            --list --update                | 2 | --list runs no case
            --timeout 0                    | 2 | is not a duration from 1s to 1d
            --save pom.xml                 | 1 | pom.xml: is a file
            """)
    void aWrongOptionRunsNothing(String options, int status, String message) throws IOException {
        Ran ran = recorded("first").verify((Object[]) options.split(" "));

        assertThat(ran.status()).isEqualTo(status);
        assertThat(ran.err()).contains(message);
        assertThat(ran.out()).isEmpty();
    }

    @Test
    void aFilterDoesNotHideVariantsThatCannotBeRead() throws IOException {
        recorded("first");
        recorded("second").with("variants", "-P high\n");
        CaseFolder all = new CaseFolder(root);

        assertThat(all.failure("--filter", "/first")).contains("variants:1: expected a name", "1 passed, 1 failed");
        assertThat(all.verify("--list").err()).contains("variants:1: expected a name");
    }

    @Test
    void failFastUpdatesNothingAfterTheFailureAndReportsTheRestAsSkipped() throws Exception {
        recorded("a").with("args", "-L nope.json");
        CaseFolder later = recorded("b").edit("transcript", "0-3", "0-1");
        Path report = root.resolve("report.xml");

        assertThat(new CaseFolder(root).failure("--fail-fast", "--update", "--junit", report))
                .endsWith("verify: 0 passed, 1 failed, 0 updated, 1 not run\n");

        assertThat(later.read("transcript")).contains("0-1");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getDocumentElement();
        assertThat(Stream.of("tests", "failures", "skipped").map(suite::getAttribute))
                .containsExactly("2", "1", "1");
        assertThat(suite.getElementsByTagName("skipped").getLength()).isOne();
    }

    @Test
    void saveKeepsWhatOnlyTheFailedCasesGot() throws IOException {
        recorded("right");
        CaseFolder wrong = recorded("wrong");
        String right = wrong.read("transcript");
        wrong.edit("transcript", "0-3", "0-1");

        String printed = new CaseFolder(root).failure("--save", root.resolve("got"));

        try (Stream<Path> files = Files.walk(root.resolve("got"))) {
            List<Path> saved = files.filter(Files::isRegularFile).toList();
            assertThat(saved).hasSize(1);
            assertThat(saved.get(0)).endsWith(Path.of("wrong/transcript.got")).hasContent(right);
            assertThat(printed).contains("what it got is in " + saved.get(0));
        }
        assertThat(new CaseFolder(root).failure()).contains("1 passed, 1 failed");
    }

    @Test
    void aCaseThatWaitsForEverIsStopped() throws Exception {
        CaseFolder one = recorded("stuck").with("args", "-L pipe");
        assertThat(new ProcessBuilder("mkfifo", one.file("pipe").toString())
                        .start()
                        .waitFor())
                .isZero();

        assertThat(one.failure("--timeout", "1s")).contains("stopped at the time limit of 1s");
    }

    @Test
    void aReplayHeedsTheInterruptionThatEndsItsTime() {
        Thread.currentThread().interrupt();
        Ran ran = Ran.allot("simulate", "traces/mixed.jsonl", "-L", "traces/machine.yaml", "--queue", "conservative");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(ran.status()).isEqualTo(ExitStatus.INTERRUPTED);
    }

    @Test
    void aCaseHasATimeLimitByDefault() {
        CommandLine parser = new CommandLine(new VerifyCommand(Console.piped(System.in, System.out, System.err)));

        parser.parseArgs("cases");

        assertThat(parser.getCommandSpec().findOption("--timeout").<Long>getValue())
                .isEqualTo(300);
    }
}
