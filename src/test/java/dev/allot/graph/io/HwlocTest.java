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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    private static String device(String name, String... infos) {
        StringBuilder inside = new StringBuilder();
        for (int i = 0; i < infos.length; i += 2) {
            inside.append("<info name='" + infos[i] + "' value='" + infos[i + 1] + "'/>");
        }
        int kind = name.startsWith("rsmi") || name.startsWith("nvml") ? 1 : 5;
        return object("OSDev", "name='" + name + "' osdev_type='" + kind + "'", inside.toString());
    }

    private static String cardOf(String... names) {
        return object("PCIDev", "", Stream.of(names).map(HwlocTest::device).toArray(String[]::new));
    }

    private static String socket(String... inside) {
        return object("Package", "", CORE, String.join("", inside));
    }

    /** Returns the paths, within the node, of one type in a file of version 2. */
    private List<String> within(String type, String... inside) throws IOException {
        return paths(load(machine("version='2.0'", inside)), type).stream()
                .map(path -> path.substring("/cluster0/machine/".length()))
                .toList();
    }

    @Test
    void trustsAnyDriverOverOpenClOnWhereACardIs() throws IOException {
        assertThat(within("gpu", socket(cardOf("opencl0d0", "opencl0d1", "rsmi0")), socket(cardOf("rsmi1"))))
                .containsExactly("socket0/gpu0", "socket1/gpu1");
    }

    @Test
    void numbersCardsByTheDriverThatSeesThemAll() throws IOException {
        assertThat(within("gpu", socket(cardOf("nvml0")), socket(cardOf("cuda0", "nvml1"))))
                .containsExactly("socket0/gpu0", "socket1/gpu1");
    }

    @Test
    void countsANameThatIsOnNoCardOnlyIfItIsAFurtherGpu() throws IOException {
        String intel = device("opencl0d0", "GPUVendor", "Intel(R) Corporation");
        assertThat(within("gpu", socket(cardOf("nvml0")), device("cuda0"))).containsExactly("socket0/gpu0");
        assertThat(within("gpu", socket(object("PCIDev", "", intel)), device("ze0")))
                .containsExactly("socket0/gpu0");
        assertThat(within("gpu", socket(device("rsmi0")), device("opencl0d0"))).containsExactly("socket0/gpu0");
        assertThat(within("gpu", socket(cardOf("cuda0")), intel)).containsExactly("socket0/gpu0", "gpu1");
    }

    @Test
    void takesNoOtherCoprocessorForAGpu() throws IOException {
        String[] inside = {
            CORE, cardOf("ve0"), object("PCIDev", "", device("opencl0d0", "OpenCLDeviceType", "Accelerator"))
        };
        assertThat(within("gpu", inside)).isEmpty();
        assertThat(paths(load(save(machine("version='2.0'", inside)), true), "gpu"))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"GPUMemory,1", "CXL-GPUMemory,1", "HBM,2", "CXL-DRAM,2", "NVM,2"})
    void countsOnlyTheHostsMemory(String subtype, int pools) throws IOException {
        String size = "local_memory='17179869184'";
        assertThat(within(
                        "memory",
                        socket(object("NUMANode", size), object("NUMANode", size + " subtype='" + subtype + "'"))))
                .hasSize(pools)
                .startsWith("socket0/memory0");
    }

    @Test
    void takesAProcessorInNoCoreForACore() throws IOException {
        String processor = object("PU", "");
        assertThat(within("core", processor, processor)).containsExactly("core0", "core1");
        assertThat(within("core", processor, CORE)).containsExactly("core1", "core0");
    }

    @Test
    void keepsTheDevicesOfASocketThatIsNotAllowed() throws IOException {
        String barred = object("Core", "cpuset='0x2'", object("PU", "os_index='1'"), cardOf("cuda0"));
        ResourceGraph graph = load(machine("version='2.0'", socket(), object("Package", "cpuset='0x2'", barred))
                .replace("cpuset='0xf'", "allowed_cpuset='0x1'"));
        assertThat(graph.vertexSet().stream().map(graph::name))
                .containsExactly("cluster0", "machine", "socket0", "core0", "gpu0");
        assertThat(paths(graph, "gpu")).containsExactly("/cluster0/machine/gpu0");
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
