package dev.allot.graph.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Scheduler;
import dev.allot.emit.Format;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class WhatRCanSayTest extends GraphFixture {
    private static String node(String fields) {
        return "{type: cluster, with: [{type: node, " + fields + "}]}";
    }

    @ParameterizedTest
    @ValueSource(strings = {"core", "gpu"})
    void warnsOfIdsThatRepeatInANode(String type) throws IOException {
        String sockets = node("with: [{type: socket, count: 2, with: [{type: " + type + ", count: 4, ids: 0-3}]}]");
        assertThat(warnings(sockets))
                .containsExactly(
                        "the 8 " + type + "s of /cluster0/node0 do not each have their own id, so R lists them as 0-3");
        assertThat(warnings(sockets.replace("0-3", "0-7"))).isEmpty();
    }

    @Test
    void warnsOfANameThatIsTwoHostsInANodelist() throws IOException {
        assertThat(warnings(node("name: my node"))).containsExactly("R's nodelist cannot hold the name 'my node'");
    }

    @Test
    void noRHasAForbiddenProperty() throws IOException {
        String machine = node("properties: {cpu: Xeon(R), a|b: c, os: linux}, with: [{type: core}]");
        ResourceGraph graph = load(machine);
        Scheduler scheduler = Scheduler.of(graph);
        scheduler.setProperty("node0", "owner", "O'Neil");
        String granted =
                scheduler.allocate(Jobspec.ofShape("slot/core")).orElseThrow().print(Format.RV1);
        assertThat(propertiesIn(write(graph, "rv1"))).containsExactly("cpu", "os=linux");
        assertThat(propertiesIn(granted)).containsExactly("cpu", "os=linux", "owner");
        assertThat(granted).contains("Xeon(R)");
        assertThat(warnings(machine))
                .map(warning -> warning.substring(0, warning.indexOf(" of /")))
                .containsExactly(
                        "R leaves out the property 'a|b=c'", "R leaves out the value of the property 'cpu=Xeon(R)'");
    }

    private static List<String> propertiesIn(String r) {
        return List.copyOf(
                new JsonMapper().readTree(r).at("/execution/properties").propertyNames());
    }
}
