package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HwlocTest extends GraphFixture {
    private static final Path NODE = Path.of("graphs/node.xml");
    private static final String CORE = object("Core", "", object("PU", ""));

    private static String object(String type, String attributes, String... inside) {
        return "<object type='" + type + "' " + attributes + ">" + String.join("", inside) + "</object>";
    }

    private static String machine(String version, String... inside) {
        return "<topology " + version + ">" + object("Machine", "cpuset='0xf'", inside) + "</topology>";
    }

    private static String card(int kind, String... names) {
        StringBuilder devices = new StringBuilder();
        for (String name : names) {
            devices.append(object("OSDev", "name='" + name + "' osdev_type='" + kind + "'"));
        }
        return object("PCIDev", "", devices.toString());
    }

    private static ResourceGraph load(Path file, boolean fluxion, String... allowlist) {
        return GraphFiles.load(List.of(file), new LoadOptions(null, Set.of(allowlist), fluxion));
    }

    @Test
    void makesPoolsOfMemoryAndDisks() {
        ResourceGraph graph = load(NODE, false);
        assertThat(graph.vertex(at(graph, "/cluster0/fir1/socket1/memory1")))
                .isEqualTo(Vertex.of("memory", 1).withRank(0).withSize(16, "GiB"));
        assertThat(graph.vertex(at(graph, "/cluster0/fir1/storage0")))
                .isEqualTo(Vertex.of("storage", 0).withRank(0).withSize(1000, "GB"));
        assertThat(paths(graph, "numanode")).isEmpty();
    }

    @Test
    void followsFluxionWhenAsked() {
        ResourceGraph graph = load(NODE, true);
        assertThat(graph.vertexSet().stream().map(graph::name).limit(9))
                .containsExactly("cluster0", "fir1", "socket0", "core0", "pu0", "core1", "pu1", "numanode0", "gpu0");
        assertThat(graph.vertex(at(graph, "/cluster0/fir1/storage4")))
                .isEqualTo(Vertex.of("storage", 4).withSize(976, "").withProperty("LinuxDeviceID", "259:0"));
        assertThat(paths(load(NODE, true, "node", "gpu"), "gpu"))
                .containsExactly("/cluster0/fir1/gpu0", "/cluster0/fir1/gpu1");
        assertThatThrownBy(() -> load(NODE, false, "sockets")).hasMessageContaining("did you mean 'socket'");
    }

    @Test
    void convertsVersionOneAndDropsLevelsThatAddNothing() throws IOException {
        String cached = object("Cache", "depth='2' cache_size='2048'", object("Cache", "depth='1'", CORE));
        String domain = object("NUMANode", "cpuset='0x3' local_memory='2147483648'", cached, cached);
        Path file = save(machine("", object("Socket", "cpuset='0xf'", domain, domain.replace("0x3", "0xc"))));
        assertThat(paths(load(file, true), "core")).endsWith("/cluster0/machine/socket0/group1/core3");
        assertThat(paths(load(file, true), "numanode")).endsWith("/cluster0/machine/socket0/group1/numanode1");
        assertThat(paths(load(file, false), "core")).endsWith("/cluster0/machine/socket0/numanode1/core3");
        assertThat(paths(load(file, false), "memory")).endsWith("/cluster0/machine/socket0/numanode1/memory1");
    }

    @Test
    void countsCardsAndPartitionsNotNames() throws IOException {
        ResourceGraph graph = load(machine(
                "version='3.0'",
                card(12, "opencl0d0"),
                card(12, "opencl1d0", "nvml0", "cuda0"),
                card(4, "rsmi4", "rsmi5", "card0"),
                card(16, "eth0")));
        assertThat(graph.vertexSet().stream().map(graph::name))
                .containsExactly("cluster0", "machine", "gpu1", "gpu0", "gpu4", "gpu5");
    }

    @Test
    void leavesOutProcessorsThatAreNotAllowed() throws IOException {
        ResourceGraph graph =
                load(example("node.xml").replace("allowed_cpuset=\"0x0000000f", "allowed_cpuset=\"0x0000000d"));
        assertThat(paths(graph, "core"))
                .containsExactly(
                        "/cluster0/fir1/socket0/core0", "/cluster0/fir1/socket1/core1", "/cluster0/fir1/socket1/core2");
    }

    @Test
    void ranksAFolderInNaturalOrder() throws IOException {
        for (String host : List.of("elm10", "elm9")) {
            Files.writeString(folder.resolve(host + ".xml"), machine("version='2.0'", CORE));
        }
        ResourceGraph graph = GraphFiles.load(List.of(folder, NODE), LoadOptions.DEFAULT);
        assertThat(paths(graph, "node")).containsExactly("/cluster0/elm9", "/cluster0/elm10", "/cluster0/fir1");
        assertThat(graph.rank(at(graph, "/cluster0/elm10/core0"))).isEqualTo(1);
    }

    @Test
    void refusesWhatIsNotATopology() {
        assertRefused("<!DOCTYPE a [\1]><topology/>", ":1: a DOCTYPE may name a DTD");
        assertRefused("<html/>", ":1: not an hwloc file");
        assertRefused(machine("version='4.0'", CORE), ":1: the hwloc version must be from 1 to 3");
        assertRefused("<a>".repeat(5000), ":1: elements are nested more than 100 deep");
    }
}
