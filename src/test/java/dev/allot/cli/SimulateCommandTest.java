package dev.allot.cli;

import static dev.allot.sim.trace.Traces.swf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.io.Document;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulateCommandTest {
    static final String LOG = "; MaxProcs: 4\n"
            + swf(1, 0, 100, 3, 100)
            + swf(2, 1, 100, 4, 100)
            + swf(3, 2, 50, 1, 60)
            + swf(4, 3, 10, 4, 10)
            + swf(5, 4, 0, 1, 10);

    private static final String MACHINE = "traces/machine.yaml";

    @TempDir
    private Path folder;

    private Path trace;

    @BeforeEach
    void writeTrace() throws IOException {
        trace = Files.writeString(folder.resolve("my log.txt"), LOG);
    }

    @Test
    void printsASummaryAndWritesEachJob() {
        Path jobs = folder.resolve("jobs.csv");

        Ran ran = Ran.allot("simulate", trace, "-P", "low", "--jobs", jobs);

        assertThat(ran.err()).isEmpty();
        assertThat(ran.out().replace(trace.toString(), "LOG")).isEqualTo("""
                Trace             LOG: 4 jobs, 1 skipped
                Skipped           1: run time not positive
                Machine           4 node
                Policies          match low, queue easy, a pass per event
                Reservations      hold an amount
                Jobs              4 ran, 0 rejected
                Wait              mean 00:01:14, median 00:00:00, 95th percentile 00:03:17, maximum 00:03:17
                Bounded slowdown  6.17
                Makespan          00:03:30
                Utilisation       node 94.0%
                Requested         node 94.0%
                Spanned per job   3.00 nodes
                Backfilled        25.0%
                Fragmentation     node 0.0%
                """);
        assertThat(jobs).content(UTF_8).isEqualTo("""
                job_id,submit,start,end,wait,estimate,backfilled,nodes,racks,hosts,waited_for,rejected_for,request,name,user,recorded_start
                1,0,0,100,0,100,false,3,0,node[0-2],,,slot=3/node,,7,
                2,1,100,200,99,100,false,4,0,node[0-3],"node: 4 needed, 1 free",,slot=4/node,,7,
                3,2,2,52,0,60,true,1,0,node3,,,slot/node,,7,
                4,3,200,210,197,10,false,4,0,node[0-3],"node: 4 needed, 0 free",,slot=4/node,,7,
                """);
    }

    @Test
    void theShippedExampleGivesTheSameJsonEachTime() {
        Object[] command = {"simulate", "traces/mixed.jsonl", "-L", MACHINE, "--json"};

        String json = Ran.allot(command).out();

        Document summary = Document.parse(json, "summary");
        assertThat(summary.require("jobs").asLong()).isEqualTo(400);
        assertThat(summary.require("reservations").asString()).isEqualTo("pinned");
        assertThat(summary.require("utilisation").entries()).containsOnlyKeys("node", "core", "gpu", "ssd");
        assertThat(Ran.allot(command).out()).isEqualTo(json);
    }

    @Test
    void procsSaysWhatAProcessorIs() {
        assertThat(Ran.allot("simulate", trace, "-L", MACHINE, "-P", "lonode").out())
                .contains("Spanned per job   1.00 nodes, 1.00 racks");
        assertThat(Ran.allot("simulate", trace, "-L", MACHINE, "--procs", "node")
                        .out())
                .contains("Spanned per job   3.00 nodes");
    }

    @Test
    void findsAUsersQueuePolicyByName() {
        // Job 4 is the shorter of the two that wait for the whole machine, so it goes first.
        assertThat(Ran.allot("simulate", trace, "--queue", "shortest-first").out())
                .contains("queue shortest-first", "maximum 00:01:49");
        assertThat(Ran.allot("simulate", trace, "--queue", "sjf").err())
                .contains("unknown queue policy 'sjf'", "easy", "shortest-first");
    }

    @Test
    void theManualShowsThatPolicy() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/allot/sim/queue/ShortestFirst.java"));

        assertThat(Path.of("docs/simulate.md")).content(UTF_8).contains(source.substring(source.indexOf("public")));
    }

    @Test
    void namesFromATraceStayText() throws IOException {
        String name = "=HYPERLINK(1)</script><img src=x>";
        Path odd = Files.writeString(folder.resolve("<b>.jsonl"), """
                {"id": "@1", "name": "%s", "user": "a;+1", "submit": 0, "run": 5, "shape": "slot=2/node"}
                """.formatted(name));
        Path jobs = folder.resolve("jobs.csv");
        Path page = folder.resolve("page.html");

        Ran.allot("simulate", odd, "-L", MACHINE, "-P", "low", "--jobs", jobs, "--report", page);

        assertThat(Files.readAllLines(jobs).get(1)).startsWith("'@1,").endsWith(",'" + name + ",\"a;+1\",");
        String html = Files.readString(page);
        assertThat(html).contains("&lt;b&gt;.jsonl").doesNotContain("<img", "<b>", " src=", " href=");
        Document timeline = timeline(html);
        assertThat(timeline.require("name").require("values").items())
                .map(Document::asString)
                .containsExactly(name);
        // cpu01 and gpu01, which have the lowest ids.
        assertThat(timeline.require("rows").items()).map(Document::asLong).containsExactly(0L, 1L, 20L, 1L, -1L);
    }

    @Test
    void aFailedRunLeavesEveryFileAsItWas() throws IOException {
        Path jobs = Files.writeString(folder.resolve("jobs.csv"), "old");
        Path bad = Files.writeString(folder.resolve("bad.swf"), LOG + "6 7 8\n");

        assertThat(Ran.allot("simulate", bad, "--jobs", jobs).err()).contains("bad.swf:7: an SWF record has 18 fields");
        assertThat(Ran.allot("simulate", trace, "--jobs", jobs, "--report", folder.resolve("no/page.html"))
                        .status())
                .isEqualTo(ExitStatus.FAILED);
        assertThat(Ran.allot("simulate", trace, "--jobs", trace).err()).contains("already reads or writes");

        assertThat(jobs).hasContent("old");
        assertThat(trace).hasContent(LOG);
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    void aTraceThatStatesNoMachineNeedsAGraph() {
        assertThat(Ran.allot("simulate", "traces/mixed.jsonl").err()).endsWith("give one with -L\n");
    }

    @Test
    void drawsProgressOnATerminalAndWipesIt() {
        assertThat(Ran.onTerminal("simulate", trace).err())
                .contains("] 50%", "#] 100%")
                .endsWith(" \r");
    }

    private static Document timeline(String html) throws IOException {
        Matcher packed = Pattern.compile("class=\"timeline\">([^<]+)<").matcher(html);
        assertThat(packed.find()).isTrue();
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed.group(1))))) {
            return Document.parse(new String(in.readAllBytes(), UTF_8), "timeline");
        }
    }
}
