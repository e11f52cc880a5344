package dev.allot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.emit.Format;
import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.Vertex;
import dev.allot.jobspec.Jobspec;
import dev.allot.match.policy.MatchPolicy;
import dev.allot.notation.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** What requests draw from the pools of another subsystem. */
public class FeedsTest {
    private static final Settings LOWEST = Settings.DEFAULT.withPolicy(MatchPolicy.named("lonode"));

    private final Scheduler scheduler = Scheduler.of(twoLevels(), LOWEST);

    /** Two racks of four nodes of four cores. A panel of 2 kW feeds a PDU of 1,200 W for each rack's nodes. */
    public static ResourceGraph twoLevels() {
        GraphBuilder builder = new GraphBuilder();
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        int panel = builder.addVertex(Vertex.of("panel", 0));
        builder.setRoot("power", panel);
        builder.addEdge(panel, builder.addVertex(Vertex.of("power", 0).withSize(2, "kW")), "power");
        for (int id = 0; id < 2; id++) {
            int rack = builder.addChild(cluster, Vertex.of("rack", id));
            int pdu = builder.addVertex(Vertex.of("pdu", id));
            builder.addEdge(panel, pdu, "power");
            builder.addEdge(pdu, builder.addVertex(Vertex.of("power", 0).withSize(1200, "W")), "power");
            for (int rank = 4 * id; rank < 4 * id + 4; rank++) {
                int node = builder.addChild(rack, Vertex.of("node", rank).withRank(rank));
                builder.addEdge(pdu, node, "power");
                builder.addChildren(node, builder.kind("core", "core", "", 1), 0, 4, rank);
            }
        }
        return builder.build();
    }

    private static Jobspec job(String shape) {
        return Jobspec.ofShape(shape.replaceAll("(\\d+)W", "$1{unit:W}")).withDuration(100);
    }

    private Allocation allocate(String shape) {
        return scheduler.allocate(job(shape)).orElseThrow();
    }

    private Allocation held(long id) {
        return scheduler.allocation(id).orElseThrow();
    }

    /** Returns the amounts that a job's JGF lists, by the paths of the pools. */
    private static Map<String, Long> drawn(Allocation job) {
        return new JsonMapper()
                .readTree(job.print(Format.JGF)).findValues("metadata").stream()
                        .filter(vertex -> vertex.get("type").asString().equals("power"))
                        .collect(Collectors.toMap(
                                vertex -> vertex.at("/paths/power").asString(),
                                vertex -> vertex.path("size").asLong(1)));
    }

    @Test
    void aJobDrawsAtEveryLevelAndGoesWhereThePoolsAllow() {
        Allocation job = allocate("slot=4/[node;power=500W]");

        assertThat(job.hosts()).hasToString("node[0-1,4-5]");
        assertThat(drawn(job))
                .isEqualTo(Map.of("/panel0/power0", 2L, "/panel0/pdu0/power0", 1000L, "/panel0/pdu1/power0", 1000L));
        assertThat(job.amount("power")).isEqualTo(2000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [node=6;power=900W]                  | 600  | 300
            [slot=20/core;power=1000W]           | 800  | 200
            [rack=2/node=3;power=100W]           | 50   | 50
            slot/[rack;power=700W]               | 700  | 0
            node=5/[slot=2/[core;power=10W];power=100W] | 480 | 120
            slot=16/[core;power=100W]            | 1200 | 400
            node=1+/[core;power=400W]            | 1200 | 800
            node/slot=1-4/[core;power=500W]      | 1000 | 0
            [node=1-8;power=2000W]               | 1000 | 1000
            """)
    void aDrawIsSharedAmongWhatStandsBesideIt(String shape, long first, long second) {
        Map<String, Long> drawn = drawn(allocate(shape));

        assertThat(List.of(0, 1))
                .map(pdu -> drawn.getOrDefault("/panel0/pdu" + pdu + "/power0", 0L))
                .containsExactly(first, second);
    }

    @Test
    void aRefusalNamesThePoolThatIsShortAndBooksNothing() {
        assertThat(scheduler.explain(job("[node;power=1300W]")).summary())
                .startsWith("needs 1300 W of power from /panel0/pdu0/power0, which has 1200 W in all");
        allocate("[node;power=1000W]");

        assertThat(scheduler.allocate(job("[node=2;power=1100W]"))).isInstanceOf(Outcome.Busy.class);
        assertThat(scheduler.explain(job("[node=2;power=1100W]")).summary())
                .startsWith("needs 2 kW of power from /panel0/power0, which has 1 kW free");
        assertThat(allocate("slot=7/node").hosts()).hasToString("node[1-7]");
    }

    @Test
    void aReservationWaitsForPowerAndKeepsIt() {
        long first = allocate("[node;power=1000W]").jobId();
        Allocation reserved =
                scheduler.allocateOrReserve(job("[node=2;power=2000W]")).orElseThrow();

        assertThat(reserved.start()).isEqualTo(100);
        scheduler.cancel(first);
        assertThat(scheduler.fits(job("[node;power=1W]").withDuration(101))).isFalse();
        assertThat(scheduler.fits(job("[node;power=1W]"))).isTrue();
    }

    @Test
    void aPduThatIsDownGivesNothing() {
        scheduler.setStatus("/panel0/pdu0", false);

        assertThat(allocate("[node;power=1W]").hosts()).hasToString("node4");
        assertThat(allocate("slot/node").hosts()).hasToString("node0");
    }

    @Test
    void aJobIsAdoptedWithWhatItDraws(@TempDir Path folder) throws IOException {
        Allocation job = allocate("[node=2;power=1100W]");
        Path file = Files.writeString(folder.resolve("r.json"), job.print(Format.JGF));
        Scheduler other = Scheduler.of(twoLevels(), LOWEST);

        assertThat(drawn(other.adopt(1, ResourceSet.jgf(file), 0, 100).orElseThrow()))
                .isEqualTo(drawn(job));
        assertThat(other.fits(job("[node;power=1W]"))).isFalse();
    }

    @Test
    void drawsOutlastAChangeOfTheGraph() {
        allocate("[node;power=1100W]");
        scheduler.remove("/cluster0/rack1/node7");

        assertThat(scheduler.fits(job("[node;power=1W]"))).isFalse();
    }

    @Test
    void aPartialReleaseFreesTheAmountThatItNames(@TempDir Path folder) throws IOException {
        Allocation one = allocate("slot/[node;power=400W]");
        Path file = Files.writeString(
                folder.resolve("r.json"),
                one.print(Format.JGF).replaceAll(", \\{[^{]*\\{[^{]*\\{\"power\": \"/panel0/power0\"}}}", ""));
        scheduler.cancel(one.jobId());
        long id = allocate("slot=2/[node;power=400W]").jobId();
        scheduler.release(id, ResourceSet.jgf(file));

        assertThat(drawn(held(id))).isEqualTo(Map.of("/panel0/power0", 1L, "/panel0/pdu0/power0", 400L));
    }

    @Test
    void aDrawGoesWithTheLastNodeOfItsFeed(@TempDir Path folder) throws IOException {
        Allocation job = allocate("slot=2/[node;power=1000W]");
        scheduler.remove("/cluster0/rack1/node4");

        assertThat(drawn(held(job.jobId()))).isEqualTo(Map.of("/panel0/power0", 2L, "/panel0/pdu0/power0", 1000L));
        Path file =
                Files.writeString(folder.resolve("r.json"), held(job.jobId()).print(Format.RV1));
        scheduler.release(job.jobId(), ResourceSet.rv1(file));
        assertThat(scheduler.fits(job("slot=2/[node;power=1000W]"))).isTrue();
    }

    /** A panel without pools feeds a PDU for each of two nodes. Those have 1 and 5 of power, without a unit. */
    private static Scheduler smallPools() {
        GraphBuilder builder = new GraphBuilder();
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        int panel = builder.addVertex(Vertex.of("panel", 0));
        builder.setRoot("power", panel);
        for (int id = 0; id < 2; id++) {
            int pdu = builder.addVertex(Vertex.of("pdu", id));
            builder.addEdge(panel, pdu, "power");
            builder.addEdge(pdu, builder.addVertex(Vertex.of("power", 0).withSize(1 + 4 * id, "")), "power");
            builder.addEdge(pdu, builder.addChild(cluster, Vertex.of("node", id).withRank(id)), "power");
        }
        return Scheduler.of(builder.build(), LOWEST);
    }

    @Test
    void aPoolOfSizeOneIsDrawnOn() {
        Allocation job = smallPools().allocate(job("[node;power=1]")).orElseThrow();

        assertThat(drawn(job)).isEqualTo(Map.of("/panel0/pdu0/power0", 1L));
    }

    /** A panel of ten pools of 10 kW feeds a PDU of 45 kW for each of two pairs of nodes, which have 20 kW each. */
    public static ResourceGraph threeLevels() {
        GraphBuilder builder = new GraphBuilder();
        int cluster = builder.addVertex(Vertex.of("cluster", 0));
        int panel = builder.addVertex(Vertex.of("panel", 0));
        builder.setRoot("power", panel);
        for (int id = 0; id < 10; id++) {
            builder.addEdge(panel, builder.addVertex(Vertex.of("power", id).withSize(10, "kW")), "power");
        }
        for (int id = 0; id < 2; id++) {
            int pdu = builder.addVertex(Vertex.of("pdu", id));
            builder.addEdge(panel, pdu, "power");
            builder.addEdge(pdu, builder.addVertex(Vertex.of("power", 0).withSize(45, "kW")), "power");
            for (int rank = 2 * id; rank < 2 * id + 2; rank++) {
                int node = builder.addChild(cluster, Vertex.of("node", rank).withRank(rank));
                builder.addEdge(pdu, node, "power");
                builder.addEdge(node, builder.addVertex(Vertex.of("power", 0).withSize(20, "kW")), "power");
            }
        }
        return builder.build();
    }

    @Test
    void aRefusalPassesOverAPoolThatOtherNodesWouldAvoid() {
        Scheduler deep = Scheduler.of(threeLevels(), LOWEST);

        assertThat(deep.explain(job("slot=2/[node;power=30]")).summary())
                .startsWith("needs 30 kW of power from /panel0/pdu0/node0/power0, which has 20 kW in all");
        assertThat(deep.explain(job("slot=4/[node;power=30]")).summary())
                .startsWith("needs 120 kW of power from /panel0, which has 100 kW in all");
    }

    @Test
    void aPoolBeneathAPanelThatIsDownIsDown() {
        Scheduler small = smallPools();
        small.setStatus("/panel0", false);

        assertThat(small.explain(job("[node;power=1]")).summary()).contains("from /panel0/pdu0/power0, which is down");
        small.setStatus("/panel0", true);
        assertThat(small.fits(job("[node;power=1]"))).isTrue();
    }

    @Test
    void aRefusalDoesNotDenyATypeThatAnotherSubsystemHas() {
        assertThat(scheduler.explain(job("[node;pdu]")).summary()).endsWith("pdu is not in the subsystem containment");
    }

    @Test
    void exactLevelsReachNoOtherSubsystem() {
        Scheduler exact = Scheduler.of(twoLevels(), LOWEST.withExactLevels(true));

        assertThat(exact.explain(job("[node;power=1W]")).summary()).contains("power is in another subsystem");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            power=1W                   | a node or something in one must stand beside it
            node/slot/power=1W         | a slot must hold something beside
            [node;power=1-2W]          | takes one amount
            [node;power=1]             | needs a unit, since its pools are in kW and W
            [node;power=1{unit:GB}]    | does not convert
            """)
    void aDrawThatMeansNothingIsAnError(String shape, String cause) {
        assertThatThrownBy(() -> allocate(shape))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
