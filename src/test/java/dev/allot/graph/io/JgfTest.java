package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.graph.io.JgfFragment.Use;
import dev.allot.io.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JgfTest extends GraphFixture {
    private static final String ROOT = node("0", "cluster", "/cluster0", "");
    private static final String OAK = node("1", "node", "/cluster0/oak0", "'basename':'oak','id':0,'rank':0,");
    private final ResourceGraph twoNodes = GraphFiles.load(Path.of("graphs/two-nodes.jgf.json"));

    private static String node(String id, String type, String path, String more) {
        return "{'id':'%s','metadata':{'type':'%s',%s'paths':{'containment':'%s'}}}".formatted(id, type, more, path);
    }

    /** Edges are written as "0>1 1>2". Node n is on line n + 2. */
    private static String jgf(String edges, String... nodes) {
        String list = edges.replaceAll("(\\w+)>(\\w+)", "{'source':'$1','target':'$2'}")
                .replace(' ', ',');
        return "{'graph':{'edges':[" + list + "],'nodes':[\n" + String.join(",\n", nodes) + "]}}";
    }

    @Test
    void appliesDefaults() throws IOException {
        ResourceGraph graph = load(jgf(
                "0>70 70>9",
                ROOT,
                node("70", "node", "/cluster0/elm004", "'name':'elm004','status':1,"),
                node("9", "ssd", "/cluster0/elm004/ssd0", "'size':2.0,'unit':'TB',")));
        assertThat(graph.vertex(1))
                .isEqualTo(Vertex.of("node", 4).withName("elm004").withStatus(false));
        assertThat(graph.vertex(2)).isEqualTo(Vertex.of("ssd", 9).withSize(2, "TB"));
        assertThat(graph.uniqId(1)).isEqualTo(70);
        assertThat(graph.find("/cluster0/elm004/ssd0")).containsExactly(2);
        assertThat(graph.find("/cluster0/elm004/ssd9")).isEmpty();
    }

    @Test
    void keepsEveryPathWhateverTheOrderAndEdges() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<String> paths = new ArrayList<>(List.of("/top"));
            List<String> nodes = new ArrayList<>(List.of(node("n0", "box", "/top", "'rank':0,")));
            List<String> edges = new ArrayList<>();
            for (int n = 1; n < 40; n++) {
                int parent = random.nextBoolean() ? random.nextInt(n) : n / 8;
                paths.add(paths.get(random.nextInt(6) == 0 ? random.nextInt(n) : parent) + "/box" + random.nextInt(9));
                nodes.add(node("n" + n, "box", paths.get(n), "'rank':" + n + ","));
                edges.add("n" + parent + ">n" + n);
            }
            Collections.shuffle(nodes.subList(0, seed % 40), random);
            ResourceGraph graph = load(jgf(String.join(" ", edges), nodes.toArray(String[]::new)));
            for (int v : graph.vertexSet()) {
                String path = paths.get(graph.rank(v));
                assertThat(graph.paths(v).values()).containsExactly(path);
                assertThat(graph.find(path)).contains(v).hasSize(Collections.frequency(paths, path));
            }
        }
    }

    @Test
    void readsARepeatedPathAndRankAsOneVertex() throws IOException {
        String again = OAK.replace("'id':'1'", "'id':'2'");
        ResourceGraph graph = load(jgf("0>1 2>3", ROOT, OAK, node("3", "core", "/cluster0/oak0/core3", ""), again));
        assertThat(graph.vertexLimit()).isEqualTo(3);
        assertThat(graph.containsEdge(1, 2)).isTrue();
    }

    @Test
    void skipsALeadingYamlMarker() throws IOException {
        assertThat(paths(load("---\n" + jgf("0>1", ROOT, OAK)), "node")).containsExactly("/cluster0/oak0");
    }

    @Test
    void namesTheLineAndCause() {
        assertRefused(jgf("0>1 0>5", ROOT, OAK), ":1: dangling edge: no node has the id '5'");
        assertRefused(jgf("0>1 0>1", ROOT, OAK), ":1: duplicate edge from cluster0 to oak0");
        assertRefused(jgf("0>1 1>0", ROOT, OAK), ": the containment subsystem has a cycle");
        assertRefused(jgf("", ROOT, ROOT), ":3: two nodes have the id '0'");
        assertRefused(jgf("", ROOT, node("1", "rack", "/rack1", "")), ":3: the containment subsystem has two roots");
        assertRefused(jgf("", OAK), ": the graph has no root");
        assertRefused(jgf("", ROOT, node("1", "ssd", "/a/b", "'size':1,'size':2,")), ":3: duplicate key 'size'");
        assertRefused(jgf("", node("1", "ssd", "/a", "'size':1.5,")), ":2: 'size' must be a whole number");
        assertRefused(jgf("", node("1", "ssd", "/a", "'exclusive':'maybe',")), ":2: 'exclusive' must be true or false");
        assertRefused(jgf("", ROOT) + "\n{}", ":3: a second document");
        assertRefused(jgf("", ROOT).substring(0, 40), ":2: bad JSON");
    }

    @Test
    void attachesOnlyWhatIsNew() throws IOException {
        Path more = save(jgf("0>1 1>2", ROOT, OAK, node("2", "gpu", "/cluster0/oak0/gpu2", "'rank':0,")));
        ResourceGraph grown = GraphFiles.attach(twoNodes, more, warning -> {});
        assertThat(grown.find("/cluster0/oak0/gpu2")).containsExactly(twoNodes.vertexLimit());
        assertThat(grown.edgeSet()).hasSize(twoNodes.edgeSet().size() + 1);
        assertThat(write(GraphFiles.attach(grown, more, warning -> {}), "jgf")).isEqualTo(write(grown, "jgf"));
        // The new vertex's uniq id is a core's too, which JGF ids cannot express.
        assertThat(paths(load(write(grown, "jgf")), "gpu")).containsExactly("/cluster0/oak0/gpu2");
    }

    @Test
    void resolvesAFragment() throws IOException {
        String memory = node("2", "memory", "/cluster0/oak0/memory0", "'id':0,'rank':0,'size':8,'exclusive':true,");
        String fragment = jgf("0>1 1>2 2>1", memory, OAK, ROOT);
        assertThat(JgfFragment.read(Input.of(save("{'version':1,'scheduling':" + fragment + "}")))
                        .resolve(twoNodes))
                .containsExactly(
                        new Use(4, true, 8, false, true),
                        new Use(1, false, 1, false, true),
                        new Use(0, false, 1, false, true));
        assertThat(JgfFragment.read(Input.of(save("{'free_ranks':'0'," + fragment.substring(1))))
                        .resolve(twoNodes))
                .containsExactly(new Use(0, false, 1, false, true));
        assertUnresolved(fragment.replace("'size':8", "'size':9"), "size of /cluster0/oak0/memory0 is 8 in the graph");
        assertUnresolved(fragment.replace("'rank':0", "'rank':1"), "no vertex with the path");
        assertUnresolved(jgf("0>2", memory, ROOT), "no edge from cluster0 to memory0");
    }

    @Test
    void aFileLargeEnoughToBeReadAheadLoadsWholeAndStillPlacesItsFaults() throws IOException {
        ResourceGraph machine =
                load("{type: cluster, with: [{type: node, count: 300, with: [{type: core, count: 40}]}]}");
        String text = write(machine, "jgf");
        assertThat(write(load(text), "jgf")).isEqualTo(text);
        for (String path : List.of("/cluster0/node150/core7", "/cluster0/node299/core39")) {
            long line = text.substring(0, text.indexOf(path)).lines().count();
            assertRefused(text.replace(path + '"', path.substring(1) + '"'), ":" + line + ": ");
            assertRefused(text.replace(path + '"', path + "\" oops"), ":" + line + ": ");
        }
    }

    private void assertUnresolved(String fragment, String cause) {
        assertThatThrownBy(() -> JgfFragment.read(Input.of(save(fragment))).resolve(twoNodes))
                .hasMessageContaining(cause);
    }
}
