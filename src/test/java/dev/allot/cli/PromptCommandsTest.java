package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that {@code resource-query} does not have. */
class PromptCommandsTest {
    private static final String BACKLOG =
            "m allocate slot=16/node --duration 1h\nm allocate_orelse_reserve slot=2/node --duration 1m\n"
                    + "m allocate slot/node --requires debug\n";

    @TempDir
    private Path folder;

    private static Ran ran(String script, Object... more) {
        return Ran.query(
                script,
                Stream.concat(Stream.of("-L", "graphs/rabbit.json", "-P", "lonode", "-F", "rlite"), Arrays.stream(more))
                        .toArray());
    }

    @Test
    void aJobIsExplainedWhateverItsState() {
        assertThat(ran(BACKLOG + "why 1\nwhy 2\nwhy 3\ncancel 1\nwhy 1\nwhy 2\nwhy 3\nadvance 2h\nwhy 2\n")
                        .out())
                .containsSubsequence(
                        "job 1 holds socket=32, core=256, gpu=32, memory=2048, node=16 on hare[0-15] from 0 until 3600\n",
                        "job 2 waits: needs 2 slots of [node], 0 fit: 16 nodes in use\n",
                        "jobs in its way: 1\njob 2 has reserved ",
                        " on hare[0-1] from 3600 until 3660\n",
                        "job 3 waits: needs 1 slot of [node], 0 fit: 14 nodes excluded by the constraint, 2 nodes in use\n",
                        "job 1 was cancelled\n",
                        "a reservation is never moved, but its request fits now, on hare[0-1]\n",
                        "job 3 waits: needs 1 slot of [node], 0 fit: 14 nodes excluded by the constraint, 2 nodes reserved\n",
                        "job 2 ended at 3660\n");
        assertThat(ran("why 1\n").err()).isEqualTo("<stdin>:1: there is no job 1\n");
    }

    @Test
    void aRefusedUpdateIsAJobThatCanBeAskedAbout() throws IOException {
        Path held = Files.writeString(folder.resolve("R"), """
                {"version": 1, "execution": {"R_lite": [{"rank": "0", "children": {"core": "0"}}], "nodelist": ["hare0"]}}
                """);
        String update = "update allocate rv1exec " + held;

        Ran ran = ran("m allocate slot/core\ncancel 1\nm allocate slot=16/node\n" + update + " 7 0 10\n" + update
                + " 1 0 10\nwhy 7\ninfo 7\ninfo 1\n");

        assertThat(ran.out())
                .containsSubsequence(
                        "job 7 was refused: other jobs held some of " + held,
                        "INFO: 7, REFUSED, -, " + held,
                        "INFO: 1, CANCELED, 0, slot/core");
    }

    @Test
    void multiMatchNamesTheRequestThatIsWrong() {
        assertThat(ran("M allocate slot/core slot/ssd{unit:W}\n").err())
                .startsWith("<stdin>:1: slot/ssd{unit:W}: unit 'W'");
    }

    @Test
    void aDiskThatIsAskedForByIdIsSaidToBeDown() {
        assertThat(ran("set-status /cluster0/chassis0/ssd0 down\nwhy chassis=4/slot/ssd{id:\"0\"}\n")
                        .out())
                .contains("3 fit: 1 with ssd down\n");
    }

    @Test
    void infoSaysMoreExceptUnderFluxion() {
        assertThat(ran(BACKLOG + "info 2\ninfo 3\n").out())
                .containsSubsequence(
                        "INFO: 2, RESERVED, 3600, ",
                        "  has reserved ",
                        "\"rank\": \"0-1\"",
                        "  its request waits: ",
                        "INFO: 3, REFUSED, -, ",
                        "  its request waits: ");
        Ran plain = ran(BACKLOG + "info 2\ninfo 3\n", "--fluxion");
        assertThat(plain.out()).containsPattern("INFO: 2, RESERVED, 3600, .*\n$");
        assertThat(plain.err()).contains("there is no job 3");
    }

    @Test
    void advanceNextGoesFromEventToEvent() {
        Ran ran = ran(BACKLOG + "advance next\n".repeat(3));

        assertThat(ran.out())
                .endsWith(
                        "INFO: JOBID=2 STARTED AT=3600\nINFO: NOW=3600\nINFO: JOBID=2 ENDED AT=3660\nINFO: NOW=3660\n");
        assertThat(ran.err()).endsWith("<stdin>:6: no job is due to start or end\n");
    }

    @Test
    void policyAndFormatChangeAndJobsStay() {
        assertThat(
                        ran("m allocate slot/node\npolicy policy=high node_centric=true\nformat rv1_nosched\nm allocate slot=15/node\nundo\nundo\nundo\npolicy\nformat\n")
                                .out())
                .containsSubsequence("[\"hare[1-15]\"]", "INFO: POLICY=lonode\nINFO: FORMAT=rlite\n");
    }

    @Test
    void aHostlistStandsForAPath() {
        Ran ran = ran("""
                set-status hare[0-3] down
                get-status hare[3-4]
                set-property hare[4-5] hot=1
                remove-property hare4 hot
                get-property hare[4-5]
                remove hare[6-14]
                show hare[5,15]
                set-status hare[4,99] down
                remove-property hare4 hot
                m allocate slot=3/node
                """);

        assertThat(ran.out())
                .startsWith("hare3 is down\nhare4 is up\nhare4: batch=\nhare5: batch=\nhare5: hot=1\ntime 0: 2 nodes")
                .contains("\"rank\": \"4-5,15\"");
        assertThat(ran.err())
                .isEqualTo("<stdin>:8: the graph has no vertex hare99\n<stdin>:9: hare4 has no property 'hot'\n");
    }

    @Test
    void anotherVertexGoesByItsNameIfThatIsItsOwn() {
        assertThat(ran("set-status chassis[0-2] down\nget-status chassis2\nget-status core0\n"))
                .isEqualTo(new Ran(1, "chassis2 is down\n", "<stdin>:3: 16 vertices are named core0; give a path\n"));
    }

    @Test
    void undoTakesBackTheWriterThatFluxionGoesOnNaming() {
        assertThat(ran("m allocate node{x}\nundo\nm allocate slot/core\n", "--fluxion", "-F", "jgf_shorthand")
                        .out())
                .containsOnlyOnce("writer");
    }

    @Test
    void findListsInRWhatLiesInTheVerticesThatItNames() {
        String script =
                "m allocate slot/core=3\nfind property=debug\nfind property=debug and sched-now=free\nfind type=gpu names=hare[2-3]\n";

        assertThat(ran(script).out())
                .containsSubsequence(
                        "[{\"rank\": \"0-1\", \"children\": {\"core\": \"0-15\", \"gpu\": \"0-1\"}}]",
                        "{\"rank\": \"0\", \"children\": {\"core\": \"3-15\", \"gpu\": \"0-1\"}}",
                        "[{\"rank\": \"2-3\", \"children\": {\"gpu\": \"0-1\"}}]");
        assertThat(ran("find property=debug\n", "--fluxion").out()).startsWith("INFO: ");
        assertThat(ran("find type=cor\n").err()).contains("did you mean 'core'?");
    }

    @Test
    void findShowsTheShareOfAPoolThatIsHeld() {
        String shares = "format simple\nm allocate slot/ssd=150{-x}\nm allocate slot/ssd=200{-x}\n";

        assertThat(ran(shares + "help quit\nfind jobid-alloc=1\nfind sched-now=allocated\nfind names=ssd0\n")
                        .out())
                .containsSubsequence("Leave.", "ssd0[150:s]", "ssd0[350:s]", "ssd0[800:x]");
    }

    @Test
    void aSourcedFileRunsAsIfTypedAndNamesItsFaults() throws IOException {
        Path file = folder.resolve("set up");
        Files.writeString(
                file,
                "\uFEFF# two jobs\r\nm allocate slot/node\r\ncancel 9\r\nsource '" + file
                        + "'\r\nm allocate slot/node\r\nquit\r\ncancel 1");

        Ran ran = ran("source '" + file + "'\nundo\nlist\n");

        assertThat(ran.err().lines())
                .containsExactly(
                        file + ":3: there is no job 9",
                        file + ":4: " + file + ": it is being sourced already",
                        "<stdin>:1: " + file + ": 2 commands failed");
        assertThat(ran.out()).contains("JOBID=2", "INFO: 1, ALLOCATED").doesNotContain("INFO: 2,");
        assertThat(ran.status()).isEqualTo(ExitStatus.FAILED);
    }

    @Test
    void undoGoesBackAHundredChanges() {
        Ran ran = ran("m allocate slot/core\nshow\n".repeat(101) + "undo\n".repeat(101) + "list\n");

        assertThat(ran.err()).isEqualTo("<stdin>:303: there is nothing more to undo\n");
        assertThat(ran.out()).containsOnlyOnce(", ALLOCATED, ");
    }

    private Path saved() {
        Path file = folder.resolve("saved");
        assertThat(ran("save " + file + "\n")).isEqualTo(new Ran(0, "", ""));
        return file;
    }

    @Test
    void everyDamageToASavedStateIsRefused() throws IOException {
        String text = Files.readString(saved());
        Path damaged = folder.resolve("damaged");
        for (int at = 0; at < text.length() - 1; at += at < 100 ? 1 : 97) {
            for (String bad : List.of(
                    text.substring(0, at),
                    text.substring(0, at) + (text.charAt(at) == '7' ? 8 : 7) + text.substring(at + 1))) {
                Ran ran = Ran.query("show\n", "--restore", Files.writeString(damaged, bad));
                assertThat(ran.err()).startsWith("allot: " + damaged).hasLineCount(1);
                assertThat(ran.out()).isEmpty();
            }
        }
        assertThat(Ran.query("", "--restore", Files.writeString(damaged, text.replaceFirst(":1,", ":2,")))
                        .err())
                .contains("of version 2");
        assertThat(Ran.query("", "--restore", Files.writeString(damaged, "\uFEFF" + text.replace("\n", "\r\n")))
                        .err())
                .isEmpty();
    }

    @Test
    void onlyPolicyAndFormatMayChangeOnRestoring() {
        assertThat(Ran.query("m allocate slot/node\n", "--restore", saved(), "-P", "hinode", "-F", "rv1_nosched")
                        .out())
                .contains("[\"hare15\"]");
        Ran refused = Ran.query("", "--restore", saved(), "--spare", "none");
        assertThat(refused.err()).contains("--spare cannot go with --restore");
        assertThat(refused.status()).isEqualTo(ExitStatus.USAGE);
    }

    @Test
    void undoingAMatchNeverChangesTheFormatGivenOnRestoring() {
        Path file = folder.resolve("saved");
        ran("m allocate slot/node\nsave " + file + "\n");

        assertThat(Ran.query("format\nundo\nformat\nundo\n", "--restore", file, "-F", "jgf")
                        .out()
                        .lines())
                .containsExactly(
                        "INFO: FORMAT=jgf",
                        "INFO: UNDONE=\"format jgf\"",
                        "INFO: FORMAT=rlite",
                        "INFO: UNDONE=\"m allocate slot/node\"");
    }

    @Test
    void saveSparesTheGraph() throws IOException {
        Path graph = Files.copy(Path.of("graphs/node.xml"), folder.resolve("node.xml"));

        assertThat(Ran.query("save " + graph + "\n", "-L", graph).err()).contains("already reads or writes that file");
        assertThat(graph).hasSameBinaryContentAs(Path.of("graphs/node.xml"));
    }

    @Test
    void aStateOfTheFirstVersionStillOpens() throws IOException {
        Ran ran =
                Ran.query(Files.readString(Released.file("state/commands")), "--restore", Released.file("state/saved"));

        assertThat(ran.err()).isEmpty();
        assertThat(Released.file("state/expected")).hasContent(ran.out());
    }
}
