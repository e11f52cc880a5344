package dev.allot.sim;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.Vertex;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import java.util.List;
import java.util.Random;

/** Small machines and short ways to simulate on them. */
final class Replays {
    static final int ALL = Integer.MAX_VALUE;

    private Replays() {}

    static Scenario scenario(String match, QueuePolicy queue, Reservations reservations, int queueDepth) {
        return new Scenario(MatchPolicy.named(match), queue, queue.timing(), reservations, queueDepth, 2, 0);
    }

    static Schedule run(Machine machine, Trace trace, String queue) {
        return run(machine, trace, scenario("lonode", QueuePolicy.named(queue), Reservations.AUTO, ALL));
    }

    static Schedule run(Machine machine, Trace trace, Scenario scenario) {
        return Simulation.run(machine, Replay.of(trace), scenario, new Recording(true, true, () -> {}));
    }

    static List<Long> starts(Schedule schedule) {
        return schedule.jobs().stream().map(JobRecord::start).toList();
    }

    /** Returns {@code racks} racks of two nodes with two cores each. */
    static Machine uniform(int racks) {
        GraphBuilder graph = new GraphBuilder();
        int cluster = graph.addVertex(Vertex.of("cluster", 0));
        for (int r = 0; r < racks; r++) {
            int rack = graph.addChild(cluster, Vertex.of("rack", r));
            for (int n = 2 * r; n < 2 * r + 2; n++) {
                addChildren(graph, graph.addChild(rack, Vertex.of("node", n).withRank(n)), "core", 2, n);
            }
        }
        return new Machine(graph.build());
    }

    /** Returns three racks of two nodes, which differ in cores, GPUs and properties; each rack has some ssds. */
    static Machine heterogeneous(Random random) {
        GraphBuilder graph = new GraphBuilder();
        int cluster = graph.addVertex(Vertex.of("cluster", 0));
        for (int r = 0; r < 3; r++) {
            int rack = graph.addChild(cluster, Vertex.of("rack", r));
            for (int n = 2 * r; n < 2 * r + 2; n++) {
                Vertex plain = Vertex.of("node", n).withRank(n);
                int node = graph.addChild(rack, random.nextBoolean() ? plain.withProperty("fast", "") : plain);
                addChildren(graph, node, "core", 2 + random.nextInt(4), n);
                addChildren(graph, node, "gpu", random.nextInt(3), n);
            }
            addChildren(graph, rack, "ssd", random.nextInt(3), -1);
        }
        return new Machine(graph.build());
    }

    private static void addChildren(GraphBuilder graph, int parent, String type, int count, int rank) {
        for (int id = 0; id < count; id++) {
            graph.addChild(parent, Vertex.of(type, id).withRank(rank));
        }
    }
}
