package dev.allot.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.graph.ResourceGraph;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.policy.MatchPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The 17 use cases of RFC 14, on two clusters of two switches, each with four nodes of 32 cores. */
class UseCasesTest {
    static final ResourceGraph GRAPH = graph();

    private static ResourceGraph graph() {
        Machine machine = new Machine("site");
        for (int rank = 0; rank < 16; ) {
            Part cluster = Machine.add(machine.root, "cluster", rank / 8);
            for (int switches = 0; switches < 2; switches++) {
                Part leaf = Machine.add(cluster, "switch", rank / 4);
                for (int nodes = 0; nodes < 4; nodes++) {
                    fill(Machine.add(leaf, "node", rank++));
                }
            }
        }
        return machine.toGraph();
    }

    private static void fill(Part node) {
        node.properties.put(node.id % 2 == 0 ? "amd-mi50" : "amd-mi60", "");
        Machine.add(node, "ib10g", 0);
        for (int id = 0; id < 2; id++) {
            Part socket = Machine.add(node, "socket", id);
            for (int i = 0; i < 16; i++) {
                Machine.add(socket, "core", 16 * id + i);
                Part memory = Machine.add(socket, "memory", 16 * id + i);
                memory.size = 2;
                memory.unit = "GB";
            }
        }
    }

    @ParameterizedTest(name = "use case {0}")
    @CsvSource(delimiter = '|', textBlock = """
            1.1 | slot=4/node                                                                           |  4 |
            1.2 | slot=3-30/node                                                                        | 16 |
            1.3 | slot=4{nodelevel}/node{-x}/socket=2+/core=4+                                          |  4 |
            1.4 | slot=4{nodelevel}/node/socket=2/core=4                                                |  4 |
            1.5 | [cluster/slot=2{ib}/node/[memory=4{unit:GB};ib10g];switch/slot=2{bicore}/node/core=2] |  4 |
            1.6 | cluster=2/slot/node=1+{-x}/core=30                                                    |  2 |
            1.7 | switch=3/slot/node=1+{-x}/core                                                        |  3 |
            1.8 | slot=4,9,16,25/node                                                                   | 16 |
            2.1 | slot=4/node                                                                           |  4 |
            2.2 | slot=4/node                                                                           |  4 |
            2.3 | slot=10/core=2                                                                        | 10 |
            2.4 | node/[slot=10{read-db}/[core;memory=4{unit:GB}];slot{db}/[core=6;memory=24{unit:GB}]] | 11 |
            2.5 | slot=10/[memory=2+{unit:GB};core]                                                     | 10 |
            2.6 | slot=2{4GB-node}/node/memory=4+{unit:GB}                                              |  2 |
            2.7 | slot/node                                                                             |  1 |
            2.8 | slot/node                                                                             |  1 |
            2.9 | slot/node                                                                             |  1 | amd-mi50
            """)
    void isGrantedUnderEveryPolicy(String name, String shape, int slots, String query) {
        Jobspec plain = Jobspec.ofShape(shape);
        Jobspec request = query == null ? plain : plain.requiring(Constraint.parse(query));
        for (String policy : MatchPolicy.names()) {
            Scheduler scheduler = Scheduler.of(GRAPH, Settings.DEFAULT.withPolicy(MatchPolicy.named(policy)));
            Allocation job = scheduler.allocate(request).orElseThrow();
            assertThat(job.nslots()).as(name + " under " + policy).isEqualTo(slots);
            assertThat(job.ranks().stream()).allMatch(rank -> query == null || rank % 2 == 0);
        }
    }
}
