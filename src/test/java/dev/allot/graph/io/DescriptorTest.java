package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorTest extends GraphFixture {
    private static final String ODD = """
            type: cluster
            name: 'größe 1'
            with:
              - {type: node, hosts: [login, 'n[08-09]'], ranks: [5, 0-1], properties: {os: rocky}, with: {type: gpu, count: 2, ids: [3, 1]}}
              - {type: node, basename: fat, status: down, properties: big}
              - {type: ssd, count: 2.0, name: [left, right], size: 5, unit: TB}
            """;

    private static List<Vertex> vertices(ResourceGraph graph) {
        return graph.vertexSet().stream().map(graph::vertex).toList();
    }

    @Test
    void numbersWithinNodesAndAcrossTheMachine() {
        ResourceGraph graph = GraphFiles.load(Path.of("graphs/rabbit.json"));
        assertThat(paths(graph, "core")).hasSize(256).endsWith("/cluster0/chassis3/hare15/socket1/core15");
        assertThat(paths(graph, "ssd")).endsWith("/cluster0/chassis3/ssd3");
        assertThat(graph.rank(at(graph, "/cluster0/chassis1/hare5/socket1/gpu1")))
                .isEqualTo(5);
        assertThat(graph.properties(at(graph, "/cluster0/chassis0/hare1"))).containsOnlyKeys("debug");
    }

    @Test
    void takesGivenNamesIdsAndRanks() throws IOException {
        ResourceGraph graph = load(ODD);
        assertThat(graph.vertex(at(graph, "/größe 1/n08")))
                .isEqualTo(Vertex.of("node", 8)
                        .withBasename("n")
                        .withName("n08")
                        .withRank(0)
                        .withProperty("os", "rocky"));
        assertThat(graph.vertex(2)).isEqualTo(Vertex.of("gpu", 3).withRank(5));
        assertThat(graph.isUp(at(graph, "/größe 1/fat3"))).isFalse();
        assertThat(paths(graph, "ssd")).containsExactly("/größe 1/left", "/größe 1/right");
    }

    @Test
    void addsToANodeFromHwloc() throws IOException {
        Files.copy(Path.of("graphs/node.xml"), folder.resolve("fir.xml"));
        ResourceGraph graph = load("{type: cluster, with: {type: node, count: 2, hwloc: fir.xml, with: {type: gpu}}}");
        assertThat(paths(graph, "gpu")).hasSize(6).endsWith("/cluster0/node1/socket1/gpu1", "/cluster0/node1/gpu2");
    }

    @Test
    void refusesMistakes() {
        String top = "type: cluster\nwith:\n- ";
        assertRefused(top + "{type: node, cuont: 2}", ":3:16: unknown key 'cuont'; did you mean 'count'?");
        assertRefused(
                top + "{type: node, count: 2, hosts: 'n[1-3]'}", ":3:33: hosts names 3 nodes, but the entry makes 2");
        assertRefused(top + "{type: node, hosts: 'a,a'}", ":3:3: two nodes are named 'a'");
        assertRefused(top + "{type: node, count: 2, ranks: 0}", ":3:3: two nodes have the rank 0");
        assertRefused(top + "{type: core, count: 2, ids: 4}", ":3:3: two vertices in one parent are named 'core4'");
        assertRefused(top + "{type: core, count: 0}", ":3:23: 'count' must be from 1 to");
        assertRefused(top + "{type: rack, hosts: a}", ":3:23: 'hosts' belongs to a node");
        assertRefused(top + "{type: node}\nhost_properties: {big: x}", ":4:24: no node is named 'x'");
        assertRefused(
                top + "{type: a, count: 99999, with: {type: b, count: 99999}}",
                ":3:33: the descriptor makes more than");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rabbit.json", "racks.yaml", "node.xml", "two-nodes.jgf.json", "four-nodes.R.json", ""})
    void writesWhatLoadsAsTheSameGraph(String example) throws IOException {
        ResourceGraph graph = example.isEmpty() ? load(ODD) : GraphFiles.load(Path.of("graphs", example));
        String written = write(graph, "descriptor");
        ResourceGraph again = load(written);
        assertThat(vertices(again)).isEqualTo(vertices(graph));
        assertThat(write(again, "jgf")).isEqualTo(write(graph, "jgf"));
        assertThat(written.lines().count()).isLessThan(35);
    }

    @Test
    void refusesToWriteWhatItWouldLose() {
        assertThatThrownBy(() -> write(GraphFiles.load(Path.of("graphs/power.graphml")), "descriptor"))
                .hasMessageContaining("has the subsystem power");
    }
}
