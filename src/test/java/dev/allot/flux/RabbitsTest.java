package dev.allot.flux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.flux.wire.Broker;
import dev.allot.flux.wire.Message;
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

/** What flux-coral2 needs of Fluxion: disks that are down until it raises them, properties, and a storage node that jobs share. */
class RabbitsTest {
    private static final String CHASSIS = """
            type: cluster
            with:
              - type: chassis
                with:
                  - {type: ssd, count: 2, size: 100, status: down}
                  - {type: node, hosts: "n[0-2]", with: [{type: core, count: 4}]}
                  - {type: storage_node, hosts: n3, with: [{type: core, count: 4}]}
            """;
    private static final String WITH_DISK = "slot/[node/core;ssd=80]";
    private static final String AT = "/cluster0/chassis0/";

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

    private void start() throws Exception {
        GivenGraph graph =
                new GivenGraph(GraphFiles.load(Files.writeString(folder.resolve("m.yaml"), CHASSIS)), "m.yaml");
        broker.start(new LiveSettings(null, null, null, null, null, graph, folder.resolve("record.jsonl")));
    }

    private Message ask(String method, String body) throws Exception {
        return broker.ask("sched-fluxion-resource." + method, body, Message.OWNER);
    }

    private JsonNode found(String criteria) throws Exception {
        return Broker.body(ask("find", "{'criteria':'" + criteria + "'}")).get("R");
    }

    @Test
    void aJobWaitsUntilADiskIsRaisedAndThatOutlastsANewQueue() throws Exception {
        start();
        broker.alloc(1, WITH_DISK, 600);
        broker.annotations(1, said -> said.path("reason_pending").asString("").contains("down"));

        assertThat(ask("set_status", "{'resource_path':'" + AT + "ssd[0-1]','status':'up'}")
                        .number())
                .isZero();
        broker.started(1);
        ask("set_property", "{'sp_resource_path':['" + AT + "n1'],'sp_keyval':'badrabbit=yes'}");
        broker.run(2, WITH_DISK, 600);

        assertThat(Broker.JSON
                        .readTree(broker.kvs.get(ScriptedBroker.key(2)))
                        .at("/scheduling/writer")
                        .asString())
                .isEqualTo("fluxion:jgf");
        assertThat(folder.resolve("record.jsonl")).content().contains("\"up\":\"" + AT + "ssd[0-1]\"");
    }

    @Test
    void aPropertyKeepsJobsOffNodesUntilItIsRemoved() throws Exception {
        start();
        ask("set_property", "{'sp_resource_path':['" + AT + "n0','" + AT + "n1'],'sp_keyval':'badrabbit=yes'}");
        String avoiding = ScriptedBroker.jobspec(
                "slot/node", "'duration':60,'constraints':{'not':[{'properties':['badrabbit']}]}");

        assertThat(Broker.body(ask("get_property", "{'gp_resource_path':'" + AT + "n1','gp_key':'badrabbit'}")))
                .hasToString("{\"values\":[\"yes\"]}");
        broker.allocJobspec(1, avoiding);
        assertThat(broker.started(1).at("/R_lite/0/rank").asString()).isEqualTo("2");
        broker.allocJobspec(2, avoiding);
        ask("remove_property", "{'resource_path':'" + AT + "n0','key':'badrabbit'}");
        assertThat(broker.started(2).at("/R_lite/0/rank").asString()).isEqualTo("0");
    }

    @Test
    void aNodeThatIsMarkedDownIsFoundSo() throws Exception {
        start();
        assertThat(found("status=down and type=node").isNull()).isTrue();

        ask("set_status", "{'resource_path':'" + AT + "n1','status':'down'}");

        assertThat(found("status=down and type=node")
                        .at("/execution/R_lite/0/rank")
                        .asString())
                .isEqualTo("1");
        assertThat(Broker.body(ask("status", "{}")).at("/down/execution/nodelist"))
                .hasToString("[\"n1\"]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            set_status   | {'resource_path':'/cluster0/ssd9','status':'up'}          | 22
            set_status   | {'resource_path':'/cluster0','status':'sideways'}         | 22
            set_status   | {'status':'up'}                                           | 71
            set_property | {'sp_resource_path':['/nowhere'],'sp_keyval':'a=b'}       | 2
            get_property | {'gp_resource_path':'/cluster0','gp_key':'a'}             | 2
            find         | {'criteria':'colour=red'}                                 | 22
            match        | {}                                                        | 38
            """)
    void aWrongRequestIsRefusedAndSchedulingGoesOn(String method, String body, int errno) throws Exception {
        start();

        assertThat(ask(method, body).number()).isEqualTo(errno);
        broker.run(1, "slot/node", 60);
    }

    @Test
    void fluxionsSettingsAreTheDefaultsAndJobsShareTheStorageNode() throws Exception {
        broker.config = "{'sched-fluxion-resource':{'match-policy':'lonodex','match-format':'rv1_nosched'},"
                + "'sched-fluxion-qmanager':{'queue-policy':'fcfs','queue-params':{'queue-depth':8}}}";
        start();
        String shape = "chassis/[node/slot/core;storage_node/core=2]";

        assertThat(broker.run(1, shape, 60).get("R_lite").toString())
                .contains("{\"rank\":\"0\",\"children\":{\"core\":\"0-3\"}}");
        assertThat(broker.run(2, shape, 60).get("R_lite").toString())
                .contains("{\"rank\":\"3\",\"children\":{\"core\":\"2-3\"}}");
        assertThat(broker.news)
                .contains(
                        "following Fluxion's queue-params.queue-depth=8, queue-policy=\"fcfs\", match-policy=\"lonodex\"",
                        "not following Fluxion's match-format=\"rv1_nosched\"");
    }

    @Test
    void aTreePoolGivesSocketsAndIsPassedOnForTheJobsRanks() throws Exception {
        broker.resources = ScriptedBroker.FOUR_NODES.replace(
                "{'version'",
                "{'scheduling':{'writer':'TreePool','children':[{'ranks':'8-11','topo':{'socket':[{'cores':'0-1'},{'cores':'2-3'}]}}]},'version'");
        broker.start("easy");

        assertThat(broker.run(1, "slot=3/socket", 60).get("R_lite").toString()).contains("0-1");
        assertThat(Broker.JSON
                        .readTree(broker.kvs.get(ScriptedBroker.key(1)))
                        .at("/scheduling/children/0/ranks")
                        .asString())
                .isEqualTo("0-1");
    }

    @Test
    void aPolicyOfOptionsIsFollowedAndADepthThatConservativeLacksIsNot() throws Exception {
        broker.config = "{'sched-fluxion-resource':{'match-policy':'policy=low node_exclusive=true'},"
                + "'sched-fluxion-qmanager':{'queue-policy':'conservative','policy-params':{'max-reservation-depth':9}}}";
        start();

        assertThat(broker.run(1, "node/slot/core", 60)
                        .at("/R_lite/0/children/core")
                        .asString())
                .isEqualTo("0-3");
        assertThat(broker.news).contains("not following Fluxion's policy-params.max-reservation-depth=9");
    }

    @Test
    void whereFluxionWouldReadAJobsRItNamesNoWriter() throws Exception {
        broker.config = "{'sched-fluxion-resource':{'match-format':'rv1'}}";
        start();

        broker.run(1, "slot/node", 60);

        assertThat(Broker.JSON
                        .readTree(broker.kvs.get(ScriptedBroker.key(1)))
                        .get("scheduling")
                        .propertyNames())
                .containsExactly("graph");
        assertThat(broker.news).contains("following Fluxion's match-format=\"rv1\"");
    }

    @Test
    void findKnowsAJobByFluxsId() throws Exception {
        start();
        String rank = broker.run(77, "slot/node", 60).at("/R_lite/0/rank").asString();

        assertThat(found("jobid-alloc=77").at("/execution/R_lite/0/rank").asString())
                .isEqualTo(rank);
        assertThat(found("jobid-alloc=0 or jobid-span=1").isNull()).isTrue();
    }

    @Test
    void anExpressionRaisesEveryDisk() throws Exception {
        start();
        broker.alloc(1, "slot/[node/core;ssd=200]", 60);

        assertThat(ask("set_status", "{'resource_path':'type=ssd','status':'up'}")
                        .number())
                .isZero();

        broker.started(1);
    }

    @Test
    void aStorageNodeInNoQueueServesTheJobsThatAskForOne() throws Exception {
        broker.config = "{'queues':{'batch':{'hosts':'n[0-1]'},'debug':{'hosts':'n2'}}}";
        start();
        String inBatch = "'duration':60,'queue':'batch'";

        broker.allocJobspec(1, ScriptedBroker.jobspec("slot=9/core", inBatch));
        assertThat(broker.denied(1)).contains("unsatisfiable");
        broker.allocJobspec(2, ScriptedBroker.jobspec("chassis/[node=3/slot/core;storage_node/core]", inBatch));
        assertThat(broker.denied(2)).contains("unsatisfiable");
        broker.allocJobspec(3, ScriptedBroker.jobspec("chassis/[node=2/slot/core;storage_node/core]", inBatch));
        assertThat(broker.started(3).get("nodelist")).hasToString("[\"n[0-1,3]\"]");
    }
}
