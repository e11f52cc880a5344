package dev.allot.flux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.cli.Main;
import dev.allot.cli.console.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceRecorderTest {
    @TempDir
    Path folder;

    private Path record;
    private ScriptedBroker broker;

    @BeforeEach
    void recordThreeJobsAndAnOutage() throws Exception {
        record = folder.resolve("day.jsonl");
        broker = new ScriptedBroker(folder).start(ScriptedBroker.settings("easy", null, record));
        broker.update("{'down':'3'}");
        broker.run(1, "slot=3/node", 5000);
        broker.alloc(2, "slot=4/node", 0);
        broker.alloc(3, "slot/node", 60);
        broker.skip(1000);
        broker.tell("sched.cancel", "{'id':3}");
        broker.response();
        broker.free(1, "0-2", true);
        broker.skip(1000);
        broker.update("{'up':'3'}");
        broker.started(2);
        broker.skip(500);
        broker.free(2, "0-3", true);
        broker.sync();
    }

    @AfterEach
    void close() throws IOException {
        broker.close();
    }

    private String simulate() throws IOException {
        Path r = Files.writeString(folder.resolve("R.json"), ScriptedBroker.FOUR_NODES.replace('\'', '"'));
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(said, true, UTF_8);
        Main.run(
                Console.piped(InputStream.nullInputStream(), out, out),
                "simulate",
                record.toString(),
                "-L",
                r.toString());
        return said.toString(UTF_8);
    }

    @Test
    void theReplayWaitsAsTheJobsDid() throws IOException {
        assertThat(simulate())
                .contains("3 jobs, 0 skipped", "2 ran, 0 rejected, 1 cancelled")
                .containsPattern("Wait +mean 00:16:[345]")
                .containsPattern("mean absolute error 00:00:0[01]");
    }

    @Test
    void aRecordCutShortReplaysAndGoesOnAfterARestart() throws Exception {
        broker.hangUp();
        String whole = Files.readString(record);
        Files.writeString(record, whole.substring(0, whole.length() - 9));
        assertThat(simulate()).contains("2 jobs, 1 skipped", "the record ends within its line");

        broker.start(ScriptedBroker.settings("easy", null, record)).run(3, "slot/node", 60);
        broker.free(3, "0", true);
        broker.sync();

        assertThat(simulate()).contains("3 jobs, 0 skipped");
        assertThat(Files.readAllLines(record)).last().asString().containsPattern("\"id\":\"3.2\".*\"submit\":25..,");
    }

    @Test
    void aJobThatFluxKeptBackAcrossARestartCountsFromItsRelease() throws Exception {
        broker.hangUp();
        broker.backlog = 1;
        broker.start(ScriptedBroker.settings("easy", null, record));
        for (long id : new long[] {4, 5}) {
            broker.tell(
                    "sched.alloc",
                    "{'id':" + id + ",'t_submit':" + (broker.now() - 1000) + ",'jobspec':"
                            + ScriptedBroker.jobspec("slot/node", "") + "}");
            broker.started(id);
            broker.free(id, "0", true);
        }
        broker.sync();

        assertThat(Files.readString(record))
                .containsPattern("\"id\":\"4\".*\"submit\":15..,")
                .containsPattern("\"id\":\"5\".*\"submit\":25..,");
    }

    @Test
    void aDamagedLineElsewhereOrALaterVersionIsRefused() throws IOException {
        String whole = Files.readString(record);

        Files.writeString(record, whole + "{\"id\": \n");
        assertThat(simulate()).contains("day.jsonl:7", "bad JSON");
        Files.writeString(record, whole.replace("\"record\":1", "\"record\":2"));
        assertThat(simulate()).contains("day.jsonl:1", "the version that this allot reads");
    }

    @Test
    void anotherFileIsLeftAsItIs() throws Exception {
        broker.hangUp();
        Files.writeString(record, "notes");

        assertThat(broker.connect(ScriptedBroker.settings("easy", null, record)).end())
                .contains("is no record");
        assertThat(record).hasContent("notes");
    }
}
