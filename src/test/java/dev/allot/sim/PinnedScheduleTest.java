package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.sim.trace.Traces;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the queue and the matcher's counting to a {@link PlainQueue} whose scheduler searches vertex by vertex. {@code
 * -Dallot.fuzz=N} sets the number of traces for each queue policy.
 */
class PinnedScheduleTest {
    private static final List<String> MATCH_POLICIES = List.of(
            "first", "firstnodex", "low", "high", "lonode", "hinode", "lonodex", "hinodex", "locality", "variation");
    private static final List<String> SHAPES = List.of(
            "slot=N/node",
            "node=N/slot/core=C",
            "node=N/slot/core=C",
            "node=N/slot/[core=C;memory=C{-x}]",
            "node=N/slot=2/[core=C;gpu]",
            "node=N/slot/[core=2-C;memory=4]",
            "node=N/slot/socket",
            "slot=N/core=C",
            "slot=C/core",
            "slot=N/[core=C;gpu]",
            "slot=N/[node;ssd]",
            "slot/rack");

    @ParameterizedTest
    @CsvSource({"fcfs, 0", "easy, 1", "hybrid, 2", "conservative, 999", "conservative-compress, 999"})
    void everyJobStartsWhenAndWhereThePlainQueueStartsIt(String queue, int depth) {
        for (int seed = 0; seed < Integer.getInteger("allot.fuzz", 30); seed++) {
            String match = MATCH_POLICIES.get(seed % MATCH_POLICIES.size());
            Trace trace = randomTrace(new Random(seed));
            Scenario scenario = Replays.scenario(match, QueuePolicy.named(queue), Reservations.PINNED, Replays.ALL);
            List<JobRecord> ran = Replays.run(new Machine(machine(seed, false)), trace, scenario).jobs().stream()
                    .filter(record -> !record.reason().startsWith("unsatisfiable"))
                    .toList();
            Scheduler plain = Scheduler.of(machine(seed, true), Settings.DEFAULT.withPolicy(MatchPolicy.named(match)));

            assertThat(ran.stream()
                            .collect(Collectors.toMap(
                                    record -> record.job().id(),
                                    record -> record.start() + " on "
                                            + record.placement().hosts())))
                    .as("seed %d, policy %s", seed, match)
                    .hasSizeGreaterThan(30)
                    .isEqualTo(new PlainQueue(plain, trace, queue, depth)
                            .replay(ran.stream().map(JobRecord::job).toList()));
        }
    }

    /** A node too large to be self-contained, which serves no job, takes the sheets from all the nodes. */
    private static ResourceGraph machine(int seed, boolean withoutSheets) {
        Random random = new Random(seed);
        GraphBuilder graph = new GraphBuilder();
        int cluster = graph.addVertex(Vertex.of("cluster", 0));
        for (int r = 0; r < 3; r++) {
            int rack = graph.addChild(cluster, Vertex.of("rack", r));
            int cores = List.of(3, 8, 40).get(random.nextInt(3));
            for (int n = 3 * r; n < 3 * r + 3; n++) {
                Vertex plain = Vertex.of("node", n).withRank(n);
                int node = graph.addChild(rack, random.nextBoolean() ? plain.withProperty("fast", "") : plain);
                for (int s = 0; s < 2; s++) {
                    int socket = graph.addChild(node, Vertex.of("socket", s));
                    for (int core = 0; core < cores; core++) {
                        graph.addChild(socket, Vertex.of("core", s * cores + core));
                    }
                    graph.addChild(socket, Vertex.of("gpu", s));
                    graph.addChild(socket, Vertex.of("memory", s).withSize(6, "GB"));
                }
            }
            graph.addChild(rack, Vertex.of("ssd", 0));
        }
        if (withoutSheets) {
            int giant = graph.addChild(cluster, Vertex.of("storage_node", 99).withRank(99));
            for (int part = 0; part < 5000; part++) {
                graph.addChild(giant, Vertex.of("tape", part));
            }
        }
        return graph.build();
    }

    private static Trace randomTrace(Random random) {
        List<String> kinds = new ArrayList<>();
        for (int kind = 0; kind < 9; kind++) {
            kinds.add("\"shape\": \""
                    + SHAPES.get(random.nextInt(kind < 6 ? 5 : SHAPES.size()))
                            .replace("N", "" + (1 + random.nextInt(4)))
                            .replace("C", "" + (2 + random.nextInt(random.nextInt(4) == 0 ? 60 : 6)))
                    + (random.nextInt(5) == 0 ? "\", \"constraints\": \"fast\"" : "\""));
        }
        StringBuilder lines = new StringBuilder("""
                {"at": 30, "down": "/cluster0/rack1/node4"}
                {"at": 60, "up": "/cluster0/rack1/node4"}
                """);
        for (int id = 0, submit = 0; id < 120; id++, submit += random.nextInt(3)) {
            int estimate = 10 * (1 + random.nextInt(4));
            int run = random.nextInt(3) == 0 ? estimate : 1 + random.nextInt(estimate);
            lines.append("{\"submit\": %d, \"run\": %d, \"estimate\": %d, %s}\n"
                    .formatted(submit, run, estimate, kinds.get(random.nextInt(kinds.size()))));
        }
        return Traces.of(lines.toString());
    }
}
