package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.io.Input;
import dev.allot.notation.IdSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class Rv1Test extends GraphFixture {
    private static String withRanks(String entries, String hosts) {
        return "{'version':1,'execution':{'nodelist':['" + hosts + "'],'properties':{'fast':'7'},\n'R_lite':[" + entries
                + "]}}";
    }

    @Test
    void namesRanksInAscendingOrder() throws IOException {
        ResourceGraph graph = load(withRanks(
                "{'rank':'7','children':{'gpu':'1','core':'2-3'}},{'rank':'2','children':{}}", "login,elm09"));
        assertThat(graph.vertex(1))
                .isEqualTo(Vertex.of("node", 9)
                        .withBasename("elm")
                        .withName("elm09")
                        .withRank(7)
                        .withProperty("fast", ""));
        assertThat(graph.vertex(2)).isEqualTo(Vertex.of("gpu", 1).withRank(7));
        assertThat(graph.vertex(5))
                .isEqualTo(Vertex.of("node", -1).withBasename("login").withRank(2));
    }

    @Test
    void refusesWhatIsAmbiguousOrTooLarge() {
        String entry = "{'rank':'0-1','children':{'core':'0'}}";
        assertRefused(withRanks(entry + "," + entry, "a,b"), ":2: duplicate rank 0");
        assertRefused(withRanks(entry, "a"), ":1: the nodelist has no host for rank 1");
        assertRefused(withRanks("{'rank':0}", "a"), ":2: 'rank' must be a string");
        assertRefused(withRanks(entry, "a,b9223372036854775808"), ": the number in the host name");
        assertRefused(withRanks(entry.replace("0-1", "0-999999999"), "a"), ":2: an R may list at most");
        assertRefused(withRanks(entry.replace("'0'", "'0-999999999'"), "a,b"), ": a graph may have at most");
        assertRefused(withRanks(entry, "a,b").replace("'version':1", "'version':2"), ": an R needs \"version\": 1");
    }

    @Test
    void readsTheNodelistAsFluxWritesIt() throws IOException {
        assertThat(paths(load(withRanks("{'rank':'6-7','children':{}}", "n[01,5]")), "node"))
                .containsExactly("/cluster0/n01", "/cluster0/n5");
    }

    @Test
    void readsRanksAlone() throws IOException {
        assertThat(Rv1.readRanks(Input.of(save("{'version':1,'execution':{'R_lite':[{'rank':'3'},{'rank':'1-3'}]}}"))))
                .isEqualTo(IdSet.parse("1-3"));
    }

    @Test
    void prefersTheSchedulingKeyUnlessToldOtherwise() throws IOException {
        Path file = save(write(GraphFiles.load(Path.of("graphs/rabbit.json")), "rv1"));
        assertThat(paths(GraphFiles.load(file), "ssd")).hasSize(16);
        ResourceGraph flat =
                GraphFiles.load(List.of(file), new LoadOptions(GraphFormat.named("rv1exec_force"), Set.of(), false));
        assertThat(flat.typeNamed("ssd")).isEqualTo(-1);
        assertThat(flat.properties(at(flat, "/cluster0/hare1"))).containsOnlyKeys("debug");
        assertThat(Rv1.read(Input.of(file)).ranks().get(15).children().toString())
                .isEqualTo("{core=0-15, gpu=0-1}");
    }
}
