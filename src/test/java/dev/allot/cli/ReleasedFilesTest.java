package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Files that users of the release have must keep their meaning. */
class ReleasedFilesTest {
    @TempDir
    private Path folder;

    @Test
    void aDescriptorIsTheSameMachine() throws IOException {
        Ran summary = Ran.allot("graph", Released.MACHINE, "--strict");

        assertThat(summary).isEqualTo(new Ran(ExitStatus.OK, Files.readString(Released.file("machine.txt")), ""));
        assertThat(Released.MACHINE)
                .hasContent(Ran.allot("graph", Released.MACHINE, "--to", "descriptor")
                        .out());
    }

    @Test
    void aTraceGivesTheSameSchedule() throws IOException {
        Released.assertSchedule("easy.csv", folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"case", "canonical"})
    void aCaseStillPasses(String name) {
        Ran passed = new Ran(ExitStatus.OK, "verify: 1 passed, 0 failed\n", "");

        assertThat(Ran.allot("verify", Released.file(name))).isEqualTo(passed);
        assertThat(Ran.allot("verify", Released.file(name), "--exact")).isEqualTo(passed);
    }

    @Test
    void canonicalRIsComparedByMeaning() throws IOException {
        String expected = Files.readString(Released.file("canonical/expected"));
        Files.copy(Released.file("canonical/commands"), folder.resolve("commands"));
        Files.writeString(folder.resolve("args"), "-L " + Released.MACHINE + " -P lonode -F canonical");

        Files.writeString(folder.resolve("expected"), expected.replace("\": ", "\":"));
        assertThat(Ran.allot("verify", folder).out()).isEqualTo("verify: 1 passed, 0 failed\n");

        Files.writeString(folder.resolve("expected"), expected.replace("0-1,4-5", "0-1,6-7"));
        assertThat(Ran.allot("verify", folder).out()).contains("0-1,4-5", "0-1,6-7", "0 passed, 1 failed");
    }

    @Test
    void shardsMergeToTheSameReport() throws IOException {
        Path page = folder.resolve("page.html");

        Ran merged = Ran.allot(
                "compare",
                "--merge",
                Released.file("shard-2.json"),
                Released.file("shard-1.json"),
                "--json",
                "--report",
                page);

        assertThat(merged.err()).isEmpty();
        assertHolds(json(merged.out()), json(Files.readString(Released.file("merged.json"))), "");
        for (String shard : new String[] {"shard-1.json", "shard-2.json"}) {
            assertThat(json(Files.readString(Released.file(shard))).get("runs"))
                    .hasSize(2)
                    .allSatisfy(run -> assertThat(page)
                            .content()
                            .contains(run.get("timeline").asString()));
        }
    }

    @Test
    void aShardThatIsMergedWithTodaysShowsWhatItLacks() throws IOException {
        ObjectNode today = (ObjectNode) json(Files.readString(Released.file("shard-2.json")));
        today.put("version", 2);
        for (JsonNode run : today.get("runs")) {
            ((ObjectNode) run).put("span_cost", 0).withObjectProperty("cost").put("undecided_jobs", 0);
            ObjectNode metrics = (ObjectNode) run.get("metrics");
            metrics.put("stranded_gpus", 0)
                    .put("gpu_job_wait", 0)
                    .put("lengthened", 0)
                    .putObject("spans");
            metrics.putObject("fragmentation").put("core", 0.25);
        }
        Path second = Files.writeString(folder.resolve("second.json"), today.toString());
        Ran merged = Ran.allot("compare", "--merge", Released.file("shard-1.json"), second);
        assertThat(merged.err()).contains("some shards are from release 0.1.0");
        assertThat(merged.out()).contains(" -\n", " 25.0%\n");
    }

    @Test
    void shardsOfVersion4MergeWithNoCorrelation() throws IOException {
        Path first = Released.file("recorded-waits/shard-1.json");

        Ran merged = Ran.allot("compare", "--merge", first, Released.file("recorded-waits/shard-2.json"), "--json");

        assertThat(merged.err()).isEmpty();
        assertHolds(json(merged.out()), json(Files.readString(Released.file("recorded-waits/merged.json"))), "");
        assertThat(json(merged.out()).findValues("correlation")).isNotEmpty().allMatch(JsonNode::isNull);

        Path second = folder.resolve("second.json");
        Path log = Released.file("recorded-waits/log.swf");
        Ran.allot("compare", log, "--queue", "fcfs,easy", "--shard", "2/2", "-o", second);
        Ran mixed = Ran.allot("compare", "--merge", first, second);
        assertThat(mixed.err()).contains("the shards are from different releases");
        assertThat(mixed.out()).contains(" -\n", " 0.84\n");
    }

    @Test
    void aTranscriptIsNotHeldToLaterFiguresOrWarnings() {
        Ran ran = Ran.allot("verify", Released.file("recorded-waits"));

        assertThat(ran.out()).isEqualTo("verify: 4 passed, 0 failed\n");
        assertThat(ran.err()).contains("warning: the nodelist has more hosts");
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text);
    }

    /** A report may gain keys, but neither lose nor change any. */
    private static void assertHolds(JsonNode actual, JsonNode released, String path) {
        if (released.isObject()) {
            released.forEachEntry((key, value) -> assertHolds(actual.path(key), value, path + "/" + key));
        } else if (released.isArray()) {
            assertThat(actual).as(path).hasSameSizeAs(released);
            for (int i = 0; i < released.size(); i++) {
                assertHolds(actual.get(i), released.get(i), path + "/" + i);
            }
        } else {
            assertThat(actual.toString()).as(path).isEqualTo(released.toString());
        }
    }
}
