package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** RFC 49. Its vectors put a node in the slot and yet share it; here that would hold the node, so the slot is put in the node. */
class TreePoolTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private ResourceGraph load(String ranks, String children, String treeRanks, String topo) throws IOException {
        String r =
                "{'version':1,'execution':{'R_lite':[{'rank':'%s','children':%s}],'nodelist':['n[%1$s]']},'scheduling':{'children':[{'ranks':'%s','topo':%s}],'writer':'TreePool'}}";
        return GraphFiles.load(
                Files.writeString(
                        folder.resolve("R"),
                        r.formatted(ranks, children, treeRanks, topo).replace('\'', '"')),
                warnings::add);
    }

    private static String domains(int first, int count, int cores) {
        return IntStream.range(first, first + count)
                .mapToObj(i -> "{'cores':'%d-%d','gpus':'%d'}".formatted(i * cores, (i + 1) * cores - 1, i))
                .collect(Collectors.joining(",", "[", "]"));
    }

    private static void assertGrants(ResourceGraph graph, String vectors) {
        Scheduler scheduler = Scheduler.of(graph, Settings.DEFAULT.withPolicy(MatchPolicy.named("lonode")));
        vectors.lines()
                .map(line -> line.split(" +"))
                .forEach(words -> assertThat(scheduler
                                .allocate(Jobspec.ofShape(words[0]))
                                .orElseThrow()
                                .print(Format.RLITE)
                                .strip())
                        .as(words[0])
                        .isEqualTo("[{\"rank\": \"%s\", \"children\": {\"core\": \"%s\"%s}}]"
                                .formatted(
                                        words[1],
                                        words[2],
                                        words.length > 3 ? ", \"gpu\": \"" + words[3] + "\"" : "")));
    }

    @Test
    void clusterA() throws IOException {
        String topo = "{'storage':[{'path':'/mnt/nvme','capacity':2,'unit':'TiB'}],'socket':[{'numa':%s},{'numa':%s}]}"
                .formatted(domains(0, 4, 15), domains(4, 4, 15));

        assertGrants(load("0-15", "{'core':'0-119','gpu':'0-7'}", "0-15", topo), """
                node/slot/[core=8;gpu]      0    0-7     0
                node/slot/[core=8;gpu]      0    15-22   1
                node/slot=8/[core=15;gpu]   1    0-119   0-7
                node=4/slot/core=120        2-5  0-119
                node/slot/core=4            0    8-11
                node/slot/[core=15;gpu]     0    30-44   2
                node/slot=6/[core=15;gpu]   6    0-89    0-5
                node/slot/[core=60;gpu=4]   0    60-119  4-7
                slot=1/numa{x}              0    45-59   3
                slot=1/socket{x}            7    0-59    0-3
                slot=1/node{x}              8    0-119   0-7
                """);
        assertThat(warnings).isEmpty();
    }

    @Test
    void clusterB() throws IOException {
        assertGrants(
                load(
                        "0-1151",
                        "{'core':'0-95','gpu':'0-3'}",
                        "0-1151",
                        "{'socket':" + domains(0, 4, 24).replace("}", ",'memory':126}") + "}"),
                """
                node/slot/[core=24;gpu]       0    0-23   0
                node/slot/[core=24;gpu]       0    24-47  1
                node/slot=4/[core=24;gpu]     1    0-95   0-3
                slot=4/node/[core=96;gpu=4]   2-5  0-95   0-3
                node/slot/core=8              0    48-55
                node/slot/[core=24;gpu]       0    72-95  3
                node/slot=3/[core=24;gpu]     6    0-71   0-2
                slot=1/socket{x}              6    72-95  3
                slot=1/node{x}                7    0-95   0-3
                """);
    }

    @Test
    void aJobsRHasOnlyThePlacesOfItsOwnCores() throws IOException {
        ResourceGraph graph = load(
                "0",
                "{'core':'2-4'}",
                "7",
                "{'storage':[{'path':'/l','capacity':1.5,'unit':'TiB'}],'socket':[{'cores':'0-1','memory':8},{'cores':'2-3','memory':9}]}");

        assertThat(graph.find("/cluster0/n0/socket0")).isEmpty();
        assertThat(graph.size(graph.find("/cluster0/n0/socket1/memory0")[0])).isEqualTo(9);
        assertThat(graph.vertex(graph.find("/cluster0/n0/storage0")[0]))
                .returns(1536L, Vertex::size)
                .returns("GiB", Vertex::unit)
                .returns(Map.of("path", "/l"), Vertex::properties);
        assertThat(graph.find("/cluster0/n0/core4")).hasSize(1);
        assertThat(warnings).singleElement().asString().contains("does not place all that execution lists of rank 0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'socket':[{'cores':'0-1'},{'cores':'1'}]} | has core 1 twice
            {'socket':{'cores':'0-1'}}                 | R:1
            {'node':[{}]}                              | 'node' cannot name a part of a node
            {'storage':[{'capacity':1}]}               | needs path and capacity
            {'memory':-1}                              | out of range
            """)
    void aWrongTreeIsRefused(String topo, String message) {
        assertThatThrownBy(() -> load("0", "{'core':'0-1'}", "0", topo))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
