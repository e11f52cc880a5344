package dev.allot.graph;

import static dev.allot.graph.ResourceGraph.CONTAINMENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.notation.InputException;
import java.util.BitSet;
import java.util.Map;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;
import org.junit.jupiter.api.Test;

class ResourceGraphTest {
    /** Cluster 0 holds nodes 1 and 2, which share disk 3; panel 4 feeds node 2. */
    private static ResourceGraph sharedDisk() {
        GraphBuilder builder = new GraphBuilder();
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        int first =
                builder.addChild(cluster, Vertex.of("node", 1).withName("elm01").withRank(0));
        int second = builder.addChild(
                cluster, Vertex.of("node", 1L << 40).withBasename("elm").withRank(1));
        builder.addEdge(second, builder.addChild(first, Vertex.of("ssd", -1).withSize(800, "GiB")));
        builder.addEdge(builder.addVertex(Vertex.of("panel", 0)), second, "power");
        return builder.build();
    }

    private static BitSet only(int v) {
        BitSet set = new BitSet();
        set.set(v);
        return set;
    }

    @Test
    void derivesNamesPathsAndRoots() {
        ResourceGraph graph = sharedDisk();
        assertThat(graph.subsystems()).containsExactly(CONTAINMENT, "power");
        assertThat(graph.root("power")).isEqualTo(4);
        assertThat(graph.paths(2))
                .isEqualTo(Map.of(CONTAINMENT, "/cluster0/elm1099511627776", "power", "/panel0/elm1099511627776"));
        assertThat(graph.vertex(3)).isEqualTo(Vertex.of("ssd", -1).withSize(800, "GiB"));
        assertThat(graph.path(3, CONTAINMENT)).isEqualTo("/cluster0/elm01/ssd");
    }

    @Test
    void findsExactPathsOnly() {
        ResourceGraph graph = sharedDisk();
        assertThat(graph.find("/cluster0/elm01/ssd")).containsExactly(3);
        assertThat(graph.find("/panel0/elm1099511627776")).containsExactly(2);
        for (String path : new String[] {"", "/", "cluster0", "/cluster0/", "/cluster0/node1", "/panel0/elm01"}) {
            assertThat(graph.find(path)).as(path).isEmpty();
        }
    }

    @Test
    void findsAmongManyChildren() {
        GraphBuilder builder = new GraphBuilder();
        int node = builder.addVertex(Vertex.of("node", 0));
        builder.addChildren(node, builder.kind("core", "core", "", 1), 10, 1000, 0);
        builder.addChild(node, Vertex.of("core", 10));
        ResourceGraph graph = builder.build();
        assertThat(graph.find("/node0/core1009")).containsExactly(1000);
        assertThat(graph.find("/node0/core10")).containsExactly(1, 1001);
    }

    @Test
    void removalKeepsNumbersAndPaths() {
        ResourceGraph graph = sharedDisk().without(only(1));
        assertThat(graph.vertexSet()).containsExactly(0, 2, 3, 4);
        assertThat(graph.edgeSet()).hasSize(3);
        assertThat(graph.edgeTarget(graph.childEdge(0, 0))).isEqualTo(2);
        assertThat(graph.find("/cluster0/elm01")).isEmpty();
        assertThat(graph.find("/cluster0/elm01/ssd")).containsExactly(3);
    }

    @Test
    void copiesLeaveTheOriginalAlone() {
        ResourceGraph graph = sharedDisk().withProperty(1, "a", "1");
        ResourceGraph changed = graph.withStatus(1, false).withProperty(1, "b", "2");
        GraphBuilder left = graph.toBuilder();
        GraphBuilder right = graph.toBuilder();
        left.setName(1, "renamed");
        left.addChild(1, Vertex.of("gpu", 7));
        right.addChild(2, Vertex.of("core", 8));

        assertThat(changed.vertex(1))
                .isEqualTo(graph.vertex(1).withStatus(false).withProperty("b", "2"));
        assertThat(left.build().path(5, CONTAINMENT)).isEqualTo("/cluster0/renamed/gpu7");
        assertThat(right.build().name(5)).isEqualTo("core8");
        assertThat(graph.vertex(1))
                .isEqualTo(Vertex.of("node", 1).withName("elm01").withRank(0).withProperty("a", "1"));
        assertThat(graph.typeNamed("gpu")).isEqualTo(-1);
        assertThatThrownBy(() -> left.setStatus(1, false)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void servesJgraphtAlgorithms() {
        ResourceGraph graph = sharedDisk();
        assertThat(BFSShortestPath.findPathBetween(graph, 4, 3).getVertexList()).containsExactly(4, 2, 3);
        assertThat(new TopologicalOrderIterator<>(graph))
                .toIterable()
                .hasSize(5)
                .endsWith(3);
        assertThat(graph.inDegreeOf(3)).isEqualTo(2);
        assertThatThrownBy(() -> graph.removeVertex(1)).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void copiesACallersGraph() {
        Graph<String, DefaultEdge> own = new DefaultDirectedGraph<>(DefaultEdge.class);
        own.addVertex("core");
        own.addVertex("node");
        own.addEdge("node", "core");
        assertThat(ResourceGraph.from(own, type -> Vertex.of(type, 0)).find("/node0/core0"))
                .containsExactly(0);
        own.addVertex("rack");
        assertThatThrownBy(() -> ResourceGraph.from(own, type -> Vertex.of(type, 0)))
                .hasMessageContaining("two roots");
    }

    @Test
    void refusesACycleOnlyWithinASubsystem() {
        GraphBuilder across = sharedDisk().toBuilder();
        across.addEdge(3, 0, "cooling");
        assertThat(across.build().containsEdge(3, 0)).isTrue();
        GraphBuilder within = sharedDisk().toBuilder();
        within.addEdge(3, 0);
        assertThatThrownBy(within::build).isInstanceOf(InputException.class).hasMessageContaining("cycle");
    }

    @Test
    void limitsDepthAndSize() {
        GraphBuilder builder = new GraphBuilder();
        int last = builder.addVertex(Vertex.of("box", 0));
        for (int level = 2; level <= GraphBuilder.MAX_DEPTH; level++) {
            last = builder.addChild(last, Vertex.of("box", 0));
        }
        GraphBuilder deeper = builder.build().toBuilder();
        deeper.addChild(last, Vertex.of("box", 0));
        assertThatThrownBy(() -> deeper.kind("ssd", "ssd", "B", 1L << 48)).hasMessageContaining("below 2^48");
        assertThatThrownBy(deeper::build).hasMessageContaining("more than 100 levels");
    }
}
