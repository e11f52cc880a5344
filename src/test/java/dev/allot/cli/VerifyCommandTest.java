package dev.allot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.io.Inputs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class VerifyCommandTest {
    private static final String ARGS = "-L graphs/four-nodes.R.json -P low -F rv1_nosched";

    @TempDir
    private Path root;

    private Path folder;
    private Path expected;

    @BeforeEach
    void recordOneCase() throws IOException {
        folder = Files.createDirectories(root.resolve("cases/a & b"));
        expected = folder.resolve("expected");
        write("args", ARGS);
        write("commands", "match allocate slot=1/core=4\n");
        assertThat(Ran.allot("verify", root, "--update").out()).endsWith("verify: 0 passed, 0 failed, 1 updated\n");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private void expect(String from, String to) throws IOException {
        assertThat(expected).content().contains(from);
        write("expected", Files.readString(expected).replace(from, to));
    }

    private int status(String... options) {
        return (options.length == 0 ? Ran.allot("verify", root) : Ran.allot("verify", root, options[0])).status();
    }

    @Test
    void aFailureNamesTheCaseTheJobAndTheRank() throws IOException {
        write("about", "Four cores.\n");
        expect("0-3", "0-1");

        Ran ran = Ran.allot("verify", folder);

        assertThat(ran.status()).isOne();
        assertThat(ran.err()).isEmpty();
        assertThat(ran.out().lines())
                .startsWith(
                        "FAILED " + folder + " (Four cores.)",
                        "  job 1: rank 0 has cores 0-3, expected 0-1 (host ash1)",
                        "    @@ job 1 @@")
                .endsWith("verify: 0 passed, 1 failed");
    }

    @Test
    void anotherSpellingPassesAndIsKeptUnlessExact() throws IOException {
        expect("0-3", "0,1,2-3");

        assertThat(status("--update")).isZero();
        assertThat(expected).content().contains("0,1,2-3");
        assertThat(status("--exact")).isOne();
    }

    @Test
    void aCompressedAnswerIsReadAndStaysCompressed() throws IOException {
        expect("0-3", "0-1");
        Path compressed = folder.resolve("expected.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(compressed))) {
            Files.copy(expected, out);
        }
        Files.delete(expected);

        assertThat(Ran.allot("verify", root, "--update").out()).contains("has cores 0-3, expected 0-1");
        assertThat(expected).doesNotExist();
        assertThat(Files.readAllBytes(compressed)).startsWith(0x1f, 0x8b);
        assertThat(Inputs.readString(compressed, 1000)).contains("0-3");
    }

    @Test
    void aSecondRightAnswerCountsButABackupDoesNot() throws IOException {
        Files.copy(expected, folder.resolve("expected.orig"));
        expect("0-3", "0-1");
        assertThat(status()).isOne();

        Files.move(folder.resolve("expected.orig"), folder.resolve("expected-ties"));
        assertThat(status()).isZero();
    }

    @Test
    void aFailedCommandFailsTheCaseAndIsNeverRecorded() throws IOException {
        String before = Files.readString(expected);
        write("commands", "list\ncancle 1\n");

        Ran ran = Ran.allot("verify", root, "--update");

        assertThat(ran.status()).isOne();
        assertThat(ran.out()).contains("ended with status 1", "commands:2: unknown command 'cancle'");
        assertThat(expected).hasContent(before);
    }

    @Test
    void aRefusedCaseMustFail() throws IOException {
        write("refused", "");
        assertThat(Ran.allot("verify", root).out()).contains("must be refused");

        write("args", "-L about");
        write("about", "no graph");
        assertThat(status()).isZero();
    }

    @Test
    void fluxionComesFromTheFlagOrTheArguments() throws IOException {
        assertThat(Ran.allot("verify", root, "--fluxion").out()).contains("job 1: nslots is missing, expected '1'");

        write("args", ARGS + " --fluxion");
        assertThat(status("--update")).isZero();
        assertThat(status("--fluxion")).isZero();
    }

    @Test
    void pathsAreSoughtInTheCaseThenHereThenInTheSuite() throws IOException {
        String renamed = Files.readString(Path.of("graphs/four-nodes.R.json")).replace("ash", "oak");
        Files.writeString(Files.createDirectory(root.resolve("graphs")).resolve("four-nodes.R.json"), renamed);
        assertThat(status()).isZero();

        Files.move(root.resolve("graphs"), folder.resolve("graphs"));
        assertThat(Ran.allot("verify", root).out()).contains("nodelist is 'oak1', expected 'ash1'");

        write("args", ARGS.replace("graphs/", "'cases/a & b'/graphs/"));
        assertThat(Ran.allot("verify", root).out()).contains("nodelist is 'oak1', expected 'ash1'");
    }

    @Test
    void theAnswerFileOfACaseIsLeftAlone() throws IOException {
        write("args", ARGS + " -t expected");
        expect("0-3", "0-1");

        assertThat(status()).isOne();
        assertThat(expected).content().contains("0-1");
    }

    @Test
    void anIncompleteCaseOrAnEmptyFolderFails() throws IOException {
        Files.delete(folder.resolve("args"));
        assertThat(Ran.allot("verify", root).out()).contains("args: no such file", "1 failed");

        Ran none = Ran.allot("verify", Files.createDirectory(root.resolve("empty")));
        assertThat(none.status()).isOne();
        assertThat(none.err()).contains("no case found");
    }

    @Test
    void aCaseReachedTwiceRunsOnce() throws IOException {
        Files.createSymbolicLink(root.resolve("loop"), root);

        assertThat(Ran.allot("verify", root, folder).out()).isEqualTo("verify: 1 passed, 0 failed\n");
    }

    @Test
    void theJUnitReportIsXmlThatHoldsTheDifference() throws Exception {
        expect("0-3", "0-1");
        Path report = root.resolve("report.xml");

        Ran.allot("verify", root, "--junit", report);

        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getDocumentElement();
        assertThat(suite.getAttribute("tests")).isEqualTo("1");
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(suite.getTextContent()).contains("rank 0 has cores 0-3, expected 0-1", "@@ job 1 @@");
        assertThat(report).content(UTF_8).contains("a &amp; b");
    }
}
