package dev.allot.flux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.flux.wire.Broker;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.GraphFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Graphs that say more than the instance's R. */
class InstanceGraphTest {
    private static final String CHASSIS = """
            type: cluster
            with:
              - type: chassis
                count: 2
                with:
                  - {type: ssd, size: 100}
                  - {type: node, hosts: "n[0-3]", with: [{type: core, count: 4}]}
            """;
    private static final String WITH_DISK = "slot/[node/core;ssd=80]";

    @TempDir
    Path folder;

    private ScriptedBroker broker;

    @BeforeEach
    void listen() throws IOException {
        broker = new ScriptedBroker(folder);
    }

    @AfterEach
    void close() throws IOException {
        broker.close();
    }

    private LiveSettings on(String descriptor) throws IOException {
        ResourceGraph graph = GraphFiles.load(Files.writeString(folder.resolve("m.yaml"), descriptor));
        return ScriptedBroker.settings("easy", new GivenGraph(graph, "m.yaml"), null);
    }

    @Test
    void disksStayHeldAcrossARestartAndUntilTheLastFree() throws Exception {
        assertThat(broker.start(on(CHASSIS))
                        .run(1, WITH_DISK, 600)
                        .get("properties")
                        .toString())
                .isEqualTo("{\"a\":\"0\"}");
        broker.hangUp();
        broker.running.add("{'id':1}");

        assertThat(broker.start(on(CHASSIS))
                        .run(2, WITH_DISK, 600)
                        .at("/nodelist/0")
                        .asString())
                .isEqualTo("n2");
        broker.alloc(3, WITH_DISK, 600);
        broker.free(1, "0", false);
        broker.sync();
        broker.free(1, "", true);
        broker.started(3);
    }

    @Test
    void rNamesACoreOrGpuOnlyIfTheJobHoldsItWhole() throws Exception {
        broker.resources = ScriptedBroker.FOUR_NODES.replace("'core':'0-3'", "'core':'0-1','gpu':'0'");
        broker.start(
                on(
                        CHASSIS.replace(
                                "{type: core, count: 4}",
                                "{type: core, count: 2, with: [{type: pu, count: 2}]}, {type: gpu, with: [{type: memory, size: 80}]}")));

        assertThat(broker.run(1, "node/[core/pu;memory=10]", 60).get("R_lite").toString())
                .isEqualTo("[{\"rank\":\"0\",\"children\":{\"core\":\"0\"}}]");
        assertThat(broker.run(2, "node/[core/pu;memory=10]", 60).get("R_lite").toString())
                .isEqualTo("[{\"rank\":\"0\",\"children\":{\"core\":\"1\"}}]");
        for (int job = 3; job <= 4; job++) {
            assertThat(broker.run(job, "node/[core;gpu/memory=10]", 60)
                            .at("/R_lite/0/rank")
                            .asInt())
                    .isEqualTo(job - 2);
        }
        broker.alloc(5, "slot/pu", 60);
        assertThat(broker.denied(5)).contains("no core");
    }

    @Test
    void aJobWithNoNodeOrNoCoreIsDenied() throws Exception {
        broker.start(on(CHASSIS)).alloc(1, "slot/ssd", 60);
        assertThat(broker.denied(1)).contains("no node");
        broker.allocJobspec(2, "{'resources':[{'type':'node','count':1,'exclusive':false}]}");
        assertThat(broker.denied(2)).contains("no core");

        broker.run(3, "slot=4/node", 60);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count: 4 | count: 5 | rank 0 has core 0-4 here but core 0-3 in the instance
            n[0-3]   | m[0-3]   | rank 0 is m0 here but n0 in the instance
            n[0-3]   | n[0-1]   | it lacks rank 2-3
            n[0-3]   | n[0-5]   | n4 is rank 4, which the instance lacks
            4}]      | 4}, {type: gpu}] | rank 0 has gpu 0 here but no gpu in the instance
            """)
    void aGraphThatDisagreesIsRefusedWithTheDifference(String right, String wrong, String difference) throws Exception {
        assertThat(broker.connect(on(CHASSIS.replace(right, wrong))).end())
                .startsWith("m.yaml: the graph disagrees with the instance: " + difference);
    }

    @Test
    void aGraphMayHaveExcludedRanksAndItsOwnNamesForASharedHost() throws Exception {
        broker.resources = ScriptedBroker.FOUR_NODES
                .replace("'rank':'0-3'", "'rank':'1-3'")
                .replace("n[0-3]", "h,h,h");

        JsonNode r = broker.start(on(CHASSIS)).run(1, "slot=2/node", 60);

        assertThat(r.at("/R_lite/0/rank").asString() + " " + r.get("nodelist")).isEqualTo("1-2 [\"h,h\"]");
    }

    @Test
    void aNestedInstanceNumbersTheJgfOfItsJobAfresh() throws Exception {
        broker.start(on(CHASSIS)).run(1, "slot=13/core", 600);
        broker.run(2, "[node/slot{a}/core=2;slot{b}/ssd=30{-x}]", 600);
        broker.hangUp();
        broker.resources =
                "{'version':1,'execution':{'R_lite':[{'rank':'0','children':{'core':'0-1'}}],'nodelist':['n3']},"
                        + "'scheduling':"
                        + Broker.JSON
                                .readTree(broker.kvs.get(ScriptedBroker.key(2)))
                                .get("scheduling") + "}";

        assertThat(broker.start("easy")
                        .run(3, "slot/[node/core=2;ssd=30]", 60)
                        .get("R_lite")
                        .toString())
                .isEqualTo("[{\"rank\":\"0\",\"children\":{\"core\":\"0-1\"}}]");
        broker.alloc(4, "slot/[node/core;ssd=31]", 60);
        assertThat(broker.denied(4)).contains("short of ssd");
    }

    @Test
    void aSchedulingKeyThatIsNoJgfIsNamed() throws Exception {
        broker.resources =
                ScriptedBroker.FOUR_NODES.replace("{'version'", "{'scheduling':{'writer':'Other'},'version'");

        broker.start("easy").run(1, "slot=4/node", 60);

        assertThat(broker.news)
                .filteredOn(line -> line.contains("warning"))
                .singleElement()
                .asString()
                .contains("the instance's R", "scheduling was not understood", "Other");
    }
}
