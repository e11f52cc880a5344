package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Machines;
import dev.allot.emit.Format;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An R that has both {@code execution} and {@code scheduling}. */
class RHalvesTest extends GraphFixture {
    private static final String NODES = "{type: cluster, with: [{type: node, hosts: \"HOSTS\", ranks: 7-8,"
            + " properties: {os: linux}, with: [{type: core, count: 2, ids: 4-5}]}]}";

    /** Returns an R whose JGF has two hosts, of ranks 7 and 8, each with cores 4 and 5. */
    private String r(String jgfHosts, String ranks, String cores, String hosts, String more) throws IOException {
        String jgf = write(load(NODES.replace("HOSTS", jgfHosts)), "jgf");
        return "{'version':1,'execution':{'R_lite':[{'rank':'" + ranks + "','children':{'core':'" + cores
                + "'}}],'nodelist':['" + hosts + "']" + more + "},'scheduling':" + jgf + "}";
    }

    private static List<String> ranked(ResourceGraph graph) {
        return graph.vertexSet().stream()
                .skip(1)
                .map(v -> graph.name(v) + "@" + graph.rank(v))
                .toList();
    }

    private static String granted(String shape, Format format) {
        return Machines.allocate(Machines.rabbit("low"), shape).print(format);
    }

    @Test
    void aNestedInstanceHasItsOwnRanksAndCores() throws IOException {
        String nested = r("n[7-8]", "0-1", "0-1", "n8,n7", "");
        ResourceGraph graph = load(nested);
        assertThat(ranked(graph)).containsExactly("n7@1", "core0@1", "core1@1", "n8@0", "core0@0", "core1@0");
        assertThat(graph.find("/cluster0/n8/core1")).hasSize(1);
        assertThat(warnings(nested)).isEmpty();
        assertThat(ranked(GraphFiles.load(List.of(save(nested)), new LoadOptions(GraphFormat.JGF, Set.of(), false))))
                .startsWith("n7@7", "core4@7");
    }

    @ParameterizedTest
    @CsvSource({"0-1, 'h,h', h@0 h@1", "8, h, h@8"})
    void brokersMayShareAHost(String ranks, String hosts, String nodes) throws IOException {
        assertThat(ranked(load(
                        r("n[7-8]", ranks, "4-5", hosts, "").replace("\"basename\"", "\"name\":\"h\",\"basename\""))))
                .filteredOn(vertex -> vertex.startsWith("h"))
                .containsExactly(nodes.split(" ", -1));
    }

    @Test
    void aNodeThatExecutionLacksIsLeftOut() throws IOException {
        String shrunk = r("n[7-8]", "7", "4-5", "n8", "");
        assertThat(ranked(load(shrunk))).containsExactly("n8@7", "core4@7", "core5@7");
        assertThat(warnings(shrunk)).containsExactly("scheduling has n7, which execution lacks and so is left out");
    }

    @Test
    void nodesHaveThePropertiesOfBothHalves() throws IOException {
        ResourceGraph graph = load(r("n[7-8]", "0-1", "4-5", "n[7-8]", ",'properties':{'os=linux':'0-1','debug':'1'}"));
        assertThat(graph.properties(at(graph, "/cluster0/n7"))).isEqualTo(Map.of("os", "linux"));
        assertThat(graph.properties(at(graph, "/cluster0/n8"))).isEqualTo(Map.of("os", "linux", "debug", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4-5 | m[7-8] | execution lists m[7-8], which scheduling lacks
            0-7 | n[7-8] | n7 has core 0-7 in execution but core 4-5 in scheduling
            2-3 | n[7-8] | n7 has core 2-3 in execution but core 4-5 in scheduling
            4-5 | n7     | the nodelist has no host for rank 8; only scheduling is loaded
            4-5 | n[7-9] | the nodelist has more hosts than R_lite has ranks, from n9 on
            """)
    void whereTheHalvesDisagreeTheJgfStands(String cores, String hosts, String warning) throws IOException {
        String r = r("n[7-8]", "7-8", cores, hosts, "");
        assertThat(warnings(r).get(0)).startsWith(warning);
        assertThat(ranked(load(r))).containsExactly("n7@7", "core4@7", "core5@7", "n8@8", "core4@8", "core5@8");
    }

    @Test
    void warnsOfAPropertyOfNoRank() throws IOException {
        assertThat(warnings(r("n[7-8]", "7-8", "4-5", "n[7-8]", ",'properties':{'debug':'8-9'}")))
                .containsExactly("the property 'debug' names rank 9, which R_lite lacks");
    }

    @ParameterizedTest
    @CsvSource({
        "slot/node, 16, /cluster0/chassis0/hare0/core0",
        "node/slot/socket, 8, /cluster0/chassis0/hare0/socket0/core0",
        "slot/chassis, 64, /cluster0/chassis0/hare0/core0",
        "node/slot/[socket;core], 9, /cluster0/chassis0/hare0/socket1/core8"
    })
    void shorthandGetsWhatItOmitsFromExecution(String shape, int cores, String one) throws IOException {
        String r = granted(shape, Format.RV1_SHORTHAND);
        ResourceGraph graph = load(r);
        assertThat(paths(graph, "core")).hasSize(cores).contains(one);
        assertThat(graph.vertexSet().stream().map(graph::uniqId)).doesNotHaveDuplicates();
        assertThat(warnings(r)).isEmpty();
    }

    @Test
    void warnsOfWhatShorthandDoesNotSay() throws IOException {
        assertThat(warnings(granted("slot=2/chassis", Format.RV1_SHORTHAND)))
                .containsExactly(
                        "the shorthand JGF does not say what is in each of chassis[0-1], so all of it is loaded into cluster0");
        assertThat(warnings(granted("slot/node", Format.JGF_SHORTHAND)))
                .containsExactly("a shorthand JGF lacks what is beneath its exclusive vertices");
    }

    @ParameterizedTest
    @ValueSource(strings = {"slot/chassis", "slot=3/[core=2;gpu]", "slot/[node;ssd]", "node/memory=1"})
    void theHalvesOfAGrantAgree(String shape) throws IOException {
        assertThat(warnings(granted(shape, Format.RV1))).isEmpty();
    }

    @Test
    void renumberingACopyLeavesTheOriginal() {
        GraphBuilder builder = new GraphBuilder();
        builder.addVertex(Vertex.of("node", 3).withRank(3));
        ResourceGraph original = builder.build();
        GraphBuilder copy = original.toBuilder();
        copy.renumber(0, 1, 2);
        assertThat(copy.build().vertex(0)).isEqualTo(Vertex.of("node", 1).withRank(2));
        assertThat(original.vertex(0)).isEqualTo(Vertex.of("node", 3).withRank(3));
    }
}
