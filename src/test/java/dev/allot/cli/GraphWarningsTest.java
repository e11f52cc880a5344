package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code allot graph} warns of, every command that loads the graph warns of, once. */
class GraphWarningsTest {
    private static final String CAUSE = "the type 'gpus' is not 'gpu'";
    private static final Path LOG = Released.file("recorded-waits/log.swf");

    @TempDir
    private Path folder;

    private Path graph;
    private String warning;

    @BeforeEach
    void writeGraph() throws IOException {
        graph = Files.writeString(
                folder.resolve("m.yaml"), "{type: cluster, with: [{type: node, with: [{type: core}, {type: gpus}]}]}");
        warning = "allot: " + graph + ": warning: " + CAUSE + "\n";
    }

    @Test
    void everyCommandWarns() throws IOException {
        Path jobspec = Files.writeString(
                folder.resolve("j.yaml"), Ran.allot("jobspec", "slot/core").out());
        CaseFolder cases = CaseFolder.of(folder.resolve("case"), "-L " + graph)
                .with("transcript", "match allocate slot/core")
                .with("variants", "low: -P low")
                .recorded();

        assertThat(List.of(
                        Ran.query("match allocate slot/core", "-L", graph),
                        Ran.query("match allocate slot/core", "-L", graph, "--fluxion"),
                        Ran.allot("validate", jobspec, "-L", graph),
                        Ran.allot("simulate", LOG, "-L", graph),
                        Ran.allot("compare", LOG, "-L", graph, "--resize", "as-is,node=2", "--procs", "core,node"),
                        cases.verify()))
                .allSatisfy(ran -> assertThat(ran).isEqualTo(new Ran(ExitStatus.OK, ran.out(), warning)))
                .noneMatch(ran -> ran.out().contains(CAUSE));
    }

    @Test
    void jsonThePageAndShardsKeepIt() {
        Path shard = folder.resolve("shard.json");
        Path page = folder.resolve("page.html");
        Ran.allot("compare", LOG, "-L", graph, "--resize", "node=2", "--shard", "1/1", "-o", shard);

        Ran merged = Ran.allot("compare", "--merge", shard, "--json", "--report", page);

        assertThat(merged.err()).isEqualTo(warning);
        assertThat(merged.out()).containsOnlyOnce(CAUSE);
        assertThat(page).content().containsOnlyOnce("warning: the type ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {type: node, with: [{type: socket, count: 2, with: [{type: core, ids: 0}]}]} | do not each have their own id
            {type: node, with: [{type: core}, {type: gpu, basename: core}]}              | duplicate path
            {type: node, hosts: rack0}, {type: rack}                                     | duplicate path
            {type: node, properties: ["a^b"]}                                            | R leaves out the property
            """)
    void aDescriptorIsCheckedWhereverItCanBeWrong(String entries, String cause) throws IOException {
        Files.writeString(graph, "{type: cluster, with: [" + entries + "]}");

        assertThat(Ran.query("quit", "-L", graph).err()).contains(cause);
    }

    @Test
    void attachWarnsOfWhatItAddsAlone() throws IOException {
        Path more = Files.writeString(folder.resolve("more.json"), """
                {"graph": {"edges": [], "nodes": [
                  {"id": "9", "metadata": {"type": "ssd", "paths": {"containment": "/cluster0/ssd9"}}}]}}""");

        assertThat(Ran.query("attach " + more, "-L", graph).err())
                .isEqualTo(warning + "allot: " + more
                        + ": warning: orphan: no edges lead from a root to /cluster0/ssd9\n");
    }
}
