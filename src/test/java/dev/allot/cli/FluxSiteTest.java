package dev.allot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays under Flux's TOML. */
class FluxSiteTest {
    private static final String TWO_JOBS = """
            {"id": "a", "submit": 0, "run": 100, "shape": "slot=2/node"}
            {"id": "b", "submit": 0, "run": 100, "shape": "slot=2/node"}
            """;
    private static final String CONFIG = """
            [[resource.config]]
            hosts = "n[3,0-2]"
            cores = "0-1"
            [[resource.config]]
            hosts = "n[2-3]"
            cores = "2-3"
            gpus = "0"
            properties = ["big"]
            """;

    @TempDir
    private Path folder;

    private Path graph;
    private Path jobs;

    @BeforeEach
    void writeMachine() throws IOException {
        graph = write("m.yaml", "type: cluster\nwith: [{type: node, hosts: 'n[0-3]', with: [{type: core, count: 4}]}]");
        jobs = folder.resolve("jobs.csv");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private String replay(String toml, String trace) throws IOException {
        Ran ran = Ran.allot(
                "simulate", write("t", trace), "-L", graph, "--site", write("flux.toml", toml), "--jobs", jobs);
        assertThat(ran.err()).isEmpty();
        return ran.out();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n0       | the site excludes n0 from the machine
            0        | the site excludes rank 0 from the machine
            n0,login | of which the machine has only 1
            """)
    void anExcludedNodeIsNoPartOfTheMachine(String exclude, String note) throws IOException {
        assertThat(replay("[resource]\nexclude = '" + exclude + "'", TWO_JOBS)).contains(note, "3 node, 12 core");
        assertThat(jobs).content().contains("b,0,100,200,");
    }

    @Test
    void theResourceTableDescribesAMachine() throws IOException {
        Path toml = write("flux.toml", "[resource]\nexclude = '0'\n" + CONFIG + "[queues.q]\nrequires = ['big']");

        assertThat(Ran.allot("site", toml).out()).contains("3 node, 8 core, 1 gpu", "q: 1 nodes", "excludes n3");
    }

    @Test
    void theBootstrapTableGivesTheRanks() throws IOException {
        Path toml = write("flux.toml", "bootstrap.hosts = [{host = 'n[1-3]'}]\n[resource]\nexclude = '0'\n" + CONFIG);

        assertThat(Ran.allot("site", toml).out()).contains("excludes n1");
    }

    @Test
    void itsPropertiesMakeTheQueuesOfAGraphThatLacksThem() throws IOException {
        replay(CONFIG + "[queues.q]\nrequires = ['big']", TWO_JOBS);

        assertThat(jobs).content().contains("b,0,100,200,", "n[2-3]");
    }

    @Test
    void namesWhatItDoesNotFollow() throws IOException {
        assertThat(replay("resource.path = '/etc/R'\njob-manager.plugins = [{load = 'mf_priority.so'}]", TWO_JOBS))
                .contains("resource.path is not read", "job-manager.plugins=");
    }

    @Test
    void aJobThatStatesNoDurationGetsItsQueuesAndIsKilledThere() throws IOException {
        replay("""
                policy.jobspec.defaults.system = {queue = "a", duration = "1m"}
                [queues.a]
                [queues.b]
                policy.jobspec.defaults.system.duration = "1h"
                """, """
                {"id": "x", "submit": 0, "run": 100, "shape": "slot/node"}
                {"id": "y", "submit": 0, "run": 100, "shape": "slot/node", "queue": "b"}
                {"id": "z", "submit": 0, "run": 100, "estimate": 200, "shape": "slot/node"}
                """);

        assertThat(jobs).content().contains("x,0,0,60,0,60,", "y,0,0,100,0,3600,", "z,0,0,100,0,200,");
    }

    @Test
    void soDoesOneOfALogWithoutEstimatesIfItRanNoLonger() throws IOException {
        replay("policy.jobspec.defaults.system.duration = '1m'", """
                1 0 0 10 1 -1 -1 1 -1 -1 1 1 1 -1 -1 -1 -1 -1
                2 0 0 90 1 -1 -1 1 -1 -1 1 1 1 -1 -1 -1 -1 -1
                """);

        assertThat(jobs).content().contains("1,0,0,10,0,60,", "2,0,0,90,0,90,");
    }
}
