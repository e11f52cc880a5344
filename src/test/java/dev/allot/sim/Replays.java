package dev.allot.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.Vertex;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.queue.plan.Reservations;
import dev.allot.sim.queue.QueuePolicy;
import dev.allot.sim.trace.Trace;
import dev.allot.site.Site;
import dev.allot.site.Sites;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Small machines and short ways to simulate on them. A test of the queue reads:
 *
 * <pre>{@code
 * nodes(2).rules("backfill: {interval: 45}")
 *         .jobs("a 0 305 1", "b 4 10 2", "c 8 10/60 slot/core user=ada")
 *         .under("slurm")
 *         .startsAt(0, 306, 45);
 * }</pre>
 */
final class Replays {
    static final int ALL = Integer.MAX_VALUE;

    /** The start of a job that was rejected or cancelled. */
    static final long NEVER = -1;

    private Replays() {}

    /** Begins with a site of so many nodes of four cores, from {@code n1} on. */
    static Setup nodes(int count) {
        return nodes("'n[1-" + count + "]': {cores: 4}");
    }

    /** Begins with a site of these {@code nodes}, as a site file lists them. */
    static Setup nodes(String groups) {
        return new Setup("nodes: {" + groups + "}", "", ALL);
    }

    /** The texts of a site file and a trace. */
    record Setup(String site, String trace, int queueDepth) {
        /** Adds lines to the site file. */
        Setup rules(String... lines) {
            return new Setup(site + "\n" + String.join("\n", lines), trace, queueDepth);
        }

        /**
         * Adds jobs, each as {@code id submit run[/estimate] request key=value...}. The request is a number of whole
         * nodes or a shape, and the keys are those of a JSON Lines trace.
         */
        Setup jobs(String... jobs) {
            return lines(Arrays.stream(jobs).map(Setup::json).collect(Collectors.joining()));
        }

        /** Adds text to the trace as it is, in any format. */
        Setup lines(String text) {
            return new Setup(site, trace + text, queueDepth);
        }

        Setup queueDepth(int depth) {
            return new Setup(site, trace, depth);
        }

        /** Replays the jobs under a queue policy. Nodes are tried by weight, and then in order. */
        Result under(String queue) {
            return under(QueuePolicy.named(queue));
        }

        Result under(QueuePolicy queue) {
            Site rules = Sites.of(site);
            Machine machine = Sites.machine(rules);
            Scenario scenario = scenario("slurm", queue, Reservations.AUTO, queueDepth);
            return new Result(run(machine, Sites.trace(trace, rules, machine), scenario));
        }

        private static String json(String job) {
            String[] words = job.split(" +", -1);
            String[] times = words[2].split("/", -1);
            String shape = words[3].matches("\\d+") ? "slot=" + words[3] + "/node" : words[3];
            StringBuilder json = new StringBuilder("{\"id\": \"%s\", \"submit\": %s, \"run\": %s, \"shape\": \"%s\""
                    .formatted(words[0], words[1], times[0], shape));
            if (times.length > 1) {
                json.append(", \"estimate\": ").append(times[1]);
            }
            Arrays.stream(words)
                    .skip(4)
                    .filter(word -> !word.isEmpty())
                    .map(word -> word.split("=", 2))
                    .forEach(pair -> json.append(", \"%s\": %s".formatted(pair[0], value(pair[1]))));
            return json + "}\n";
        }

        private static String value(String text) {
            if (text.startsWith("[")) {
                return text.replaceAll("\\w+", "\"$0\"");
            }
            return text.matches("-?\\d+|true|false") ? text : '"' + text + '"';
        }
    }

    /** Asserts what became of the jobs. Values are given for all of them, in submit order. */
    record Result(Schedule schedule) {
        Result startsAt(long... times) {
            assertThat(starts(schedule))
                    .as("starts")
                    .isEqualTo(Arrays.stream(times).boxed().toList());
            return this;
        }

        /** Asserts that the jobs named ran, and that each started later than the one before. */
        Result startsInOrder(String... ids) {
            assertThat(Arrays.stream(ids).map(id -> job(id).start()))
                    .as("the starts of %s", Arrays.toString(ids))
                    .doesNotContain(NEVER)
                    .doesNotHaveDuplicates()
                    .isSortedAccordingTo(Comparator.naturalOrder());
            return this;
        }

        Result runsOn(String... hostlists) {
            assertThat(schedule.jobs())
                    .as("hosts")
                    .map(job -> job.placement().hosts().toString())
                    .containsExactly(hostlists);
            return this;
        }

        /** Asserts what each job waited for, or why it was rejected. */
        Result because(String... reasons) {
            assertThat(schedule.jobs()).as("reasons").map(JobRecord::reason).containsExactly(reasons);
            return this;
        }

        JobRecord job(String id) {
            return schedule.jobs().stream()
                    .filter(job -> job.job().id().equals(id))
                    .findFirst()
                    .orElseThrow();
        }

        Metrics metrics() {
            return schedule.metrics();
        }
    }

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
