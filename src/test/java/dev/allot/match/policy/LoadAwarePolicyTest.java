package dev.allot.match.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.Machines;
import dev.allot.Outcome;
import dev.allot.Scheduler;
import dev.allot.Settings;
import dev.allot.emit.Format;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.PolicyException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadAwarePolicyTest {
    /** Two switches of three racks of four nodes, n0 to n23, with four cores each. */
    private static final ResourceGraph SWITCHED = switched(2, 3, 4);

    private static ResourceGraph switched(int switches, int racks, int nodes) {
        GraphBuilder graph = new GraphBuilder();
        int cluster = graph.addVertex(Vertex.of("cluster", 0));
        for (int s = 0; s < switches; s++) {
            int hub = graph.addChild(cluster, Vertex.of("switch", s));
            for (int r = s * racks; r < (s + 1) * racks; r++) {
                int rack = graph.addChild(hub, Vertex.of("rack", r));
                for (int n = r * nodes; n < (r + 1) * nodes; n++) {
                    addNode(graph, rack, n, 16, 0);
                }
                graph.addChild(rack, Vertex.of("ssd", 0));
                graph.addChild(rack, Vertex.of("ssd", 1));
            }
        }
        return graph.build();
    }

    private static void addNode(GraphBuilder graph, int parent, int number, int gib, int gpus) {
        int node = graph.addChild(parent, Vertex.of("node", number).withRank(number));
        IntStream.range(0, 4).forEach(id -> graph.addChild(node, Vertex.of("core", id)));
        IntStream.range(0, gpus).forEach(id -> graph.addChild(node, Vertex.of("gpu", id)));
        graph.addChild(node, Vertex.of("memory", 0).withSize(gib, "GiB"));
    }

    private static Scheduler scheduler(ResourceGraph graph, MatchPolicy policy) {
        return Scheduler.of(graph, Settings.DEFAULT.withPolicy(policy));
    }

    private static String ranks(Scheduler scheduler, String shape) {
        return Machines.allocate(scheduler, shape).ranks().toString();
    }

    private static void occupy(Scheduler scheduler, String shape, String ranks) {
        scheduler
                .allocate(Machines.job(shape).requiring(Constraint.parse("rank:" + ranks)))
                .orElseThrow();
    }

    /** The first switch has 2, 2 and 1 nodes free; the second 4, 3 and 4. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slot/node               | 11
            slot=3/node             | 17-19
            node=4/slot/core        | 12-15
            slot=5/node             | 2-3,6-7,11
            slot=7/node             | 12-15,17-19
            slot=13/node            | 2-3,12-15,17-23
            slot=12/core            | 17-19
            slot=5/[core=3;memory]  | 2-3,6-7,11
            slot/node=3             | 17-19
            slot/node=5             | 2-3,6-7,11
            slot=2/[node=2;ssd]     | 12-15
            [slot{a}/node;slot=3{b}/node] | 12-15
            [node/core=4;node=2/core] | 17-19
            rack/slot=3/node        | 17-19
            """)
    void compactTakesTheLowestSubtreeThatHoldsTheJobAndThenTheTightest(String shape, String expected) {
        Scheduler scheduler = scheduler(SWITCHED, MatchPolicy.named("compact"));
        occupy(scheduler, "slot=8/node", "0-1,4-5,8-10,16");
        assertThat(ranks(scheduler, shape)).isEqualTo(expected);
    }

    @Test
    void packFillsOrdinaryNodesBeforeItTouchesLargeOnesAndThoseWithGpus() {
        GraphBuilder graph = new GraphBuilder();
        int cluster = graph.addVertex(Vertex.of("cluster", 0));
        addNode(graph, cluster, 0, 16, 2);
        addNode(graph, cluster, 1, 64, 0);
        addNode(graph, cluster, 2, 16, 0);
        addNode(graph, cluster, 3, 20, 0);
        Scheduler scheduler = scheduler(graph.build(), MatchPolicy.named("pack"));
        occupy(scheduler, "slot/core", "3");
        assertThat(ranks(scheduler, "slot/[core;gpu]")).isEqualTo("0");
        assertThat(Stream.generate(() -> ranks(scheduler, "slot/core=3")).limit(4))
                .containsExactly("3", "2", "1", "0");
    }

    @ParameterizedTest
    @CsvSource({"pack, slot/core, 2", "pack, slot/core=2, 1", "spread, slot/core, 3", "spread, slot=2/core=3, '0,3'"})
    void packTakesTheFullestNodeThatHasRoomAndSpreadTheEmptiest(String policy, String shape, String expected) {
        Scheduler scheduler = scheduler(switched(1, 1, 4), MatchPolicy.named(policy));
        occupy(scheduler, "slot/core", "0");
        occupy(scheduler, "slot/core=2", "1");
        occupy(scheduler, "slot/core=3", "2");
        assertThat(ranks(scheduler, shape)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"pack, 1", "spread, 0"})
    void gpusComeFirstInTheLoadForAnEntryThatAsksForThem(String policy, String expected) {
        GraphBuilder graph = new GraphBuilder();
        int cluster = graph.addVertex(Vertex.of("cluster", 0));
        addNode(graph, cluster, 0, 16, 4);
        addNode(graph, cluster, 1, 16, 4);
        Scheduler scheduler = scheduler(graph.build(), MatchPolicy.named(policy));
        occupy(scheduler, "slot/core=3", "0");
        occupy(scheduler, "slot/[core;gpu]", "1");
        assertThat(ranks(scheduler, "slot/[core;gpu]")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"compact", "pack", "spread", "random"})
    void noPolicyTakesWhatIsDownOrRuledOut(String policy) {
        Scheduler scheduler = scheduler(switched(1, 2, 2), MatchPolicy.named(policy));
        scheduler.setStatus("/cluster0/switch0/rack0/node0", false);
        Jobspec job = Machines.job("slot=2/node").requiring(Constraint.parse("rank:0-2"));
        assertThat(scheduler.allocate(job).orElseThrow().ranks()).hasToString("1-2");
    }

    @Test
    void spreadCountsWhatTheJobItselfHasTaken() {
        Scheduler scheduler = scheduler(switched(1, 1, 4), MatchPolicy.named("spread"));
        occupy(scheduler, "slot/core=3", "0");
        assertThat(Machines.allocate(scheduler, "slot=5/core").print(Format.RLITE))
                .isEqualTo(
                        "[{\"rank\": \"3\", \"children\": {\"core\": \"0\"}}, {\"rank\": \"1-2\", \"children\": {\"core\": \"0-1\"}}]\n");
    }

    @Test
    void memoryCountsAsLoadForAnEntryThatAsksForIt() {
        Scheduler scheduler = scheduler(switched(1, 1, 4), MatchPolicy.named("spread"));
        assertThat(Stream.generate(() -> ranks(scheduler, "node/memory=2")).limit(3))
                .containsExactly("0", "1", "2");
    }

    @Test
    void randomDrawsEveryNodeAboutAsOftenAndFollowsItsSeed() {
        assertThat(draws("random").stream().collect(Collectors.groupingBy(rank -> rank, Collectors.counting())))
                .hasSize(100)
                .allSatisfy((rank, count) -> assertThat(count).isBetween(60L, 140L));
        assertThat(draws("random:1")).isEqualTo(draws("random")).isNotEqualTo(draws("random:2"));
        assertThatThrownBy(() -> MatchPolicy.named("random:x")).hasMessageContaining("must be a whole number");
    }

    private static List<String> draws(String policy) {
        Scheduler scheduler = scheduler(switched(2, 5, 10), MatchPolicy.named(policy));
        Jobspec job = Machines.job("slot/node");
        return Stream.generate(() -> scheduler.allocate(job).orElseThrow())
                .limit(10_000)
                .map(allocation -> {
                    scheduler.cancel(allocation.jobId());
                    return allocation.ranks().toString();
                })
                .toList();
    }

    /** Setting a property makes the twin forget all that it has remembered. */
    @ParameterizedTest
    @ValueSource(strings = {"compact", "pack", "spread", "random"})
    void rememberedRanksGiveWhatFreshOnesDo(String policy) {
        ResourceGraph graph = switched(2, 5, 9);
        Scheduler remembering = scheduler(graph, MatchPolicy.named(policy));
        Scheduler forgetful = scheduler(graph, MatchPolicy.named(policy));
        List<String> shapes = List.of(
                "slot=%d/node",
                "slot=%d/core",
                "node=%d/slot/core",
                "slot=%d/[core=2;memory=3{-x}]",
                "slot/[node=%d;ssd]",
                "slot/rack");
        Random random = new Random(1);
        List<Long> running = new ArrayList<>();
        for (int step = 0; step < 3000; step++) {
            forgetful.setProperty("/cluster0", "step", "" + step);
            String shape =
                    shapes.get(random.nextInt(shapes.size())).formatted(1 + random.nextInt(1 + random.nextInt(14)));
            Jobspec job = Jobspec.ofShape(shape).withDuration(1 + random.nextInt(1000));
            BiFunction<Scheduler, Jobspec, Outcome> book =
                    random.nextInt(3) == 0 ? Scheduler::allocateOrReserve : Scheduler::allocate;
            Outcome outcome = book.apply(remembering, job);
            assertThat(outcome)
                    .as("step %d", step)
                    .hasToString(book.apply(forgetful, job).toString());
            if (outcome instanceof Outcome.Granted granted) {
                running.add(granted.allocation().jobId());
            }
            Long ending = running.size() > random.nextInt(60) ? running.remove(random.nextInt(running.size())) : null;
            String part = "/cluster0/switch0/rack1"
                    + List.of("", "/node9", "/node10/core1").get(random.nextInt(3));
            boolean up = random.nextInt(4) > 0;
            for (Scheduler scheduler : List.of(remembering, forgetful)) {
                scheduler.setStatus(part, up);
                Optional.ofNullable(ending).ifPresent(scheduler::cancel);
            }
        }
    }

    private record Probe(String name, ToLongFunction<Subtree> ranks) implements LoadAwarePolicy {
        @Override
        public long rank(Subtree subtree) {
            return ranks.applyAsLong(subtree);
        }
    }

    @Test
    void aPolicySeesWhatIsFreeForTheWholeWindow() {
        Map<String, String> seen = new HashMap<>();
        Scheduler scheduler = scheduler(switched(1, 2, 2), new Probe("probe", subtree -> {
            seen.putIfAbsent(
                    subtree.graph().name(subtree.vertex()),
                    "%d slots of %d; %d cores, %d GiB, %d nodes, %d ssds"
                            .formatted(
                                    subtree.room(),
                                    subtree.needed(),
                                    subtree.free("core"),
                                    subtree.free("memory"),
                                    subtree.free("node"),
                                    subtree.free("ssd")));
            return 0;
        }));
        occupy(scheduler, "slot/[core;memory=5{-x}]", "0");
        scheduler
                .allocateOrReserve(Machines.job("slot=2/node").requiring(Constraint.parse("rank:0,2")))
                .orElseThrow();
        scheduler.setStatus("/cluster0/switch0/rack0/node1/core0", false);
        Jobspec slots = Jobspec.ofShape("slot=2/core=2");

        seen.clear();
        scheduler.match(slots.withDuration(600));
        assertThat(seen).containsEntry("rack0", "3 slots of 2; 6 cores, 27 GiB, 1 nodes, 2 ssds");
        assertThat(seen).containsEntry("rack1", "4 slots of 2; 8 cores, 32 GiB, 2 nodes, 2 ssds");

        seen.clear();
        scheduler.match(slots.withDuration(601));
        assertThat(seen).containsEntry("rack1", "2 slots of 2; 4 cores, 16 GiB, 1 nodes, 2 ssds");
    }

    @Test
    void aPolicyThatThrowsIsNamedAndLeavesNothingBehind() {
        AtomicInteger failAt = new AtomicInteger(2);
        Scheduler scheduler = scheduler(switched(1, 2, 2), new Probe("brittle", subtree -> {
            if (subtree.needed() == failAt.get()) {
                throw new IllegalStateException("no more");
            }
            return subtree.height();
        }));
        Jobspec job = Machines.job("slot=3/node");
        List<Function<Jobspec, Object>> ways =
                List.of(scheduler::allocate, scheduler::allocateOrReserve, scheduler::match, scheduler::explain);
        for (Function<Jobspec, Object> way : ways) {
            assertThatThrownBy(() -> way.apply(job))
                    .isInstanceOf(PolicyException.class)
                    .hasMessage("match policy 'brittle' failed: java.lang.IllegalStateException: no more");
        }
        failAt.set(0);
        assertThat(scheduler.nextJobId()).isEqualTo(1);
        assertThat(ranks(scheduler, "slot=4/node")).isEqualTo("0-3");
    }
}
