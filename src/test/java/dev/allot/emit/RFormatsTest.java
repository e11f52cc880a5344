package dev.allot.emit;

import static dev.allot.Machines.allocate;
import static dev.allot.Machines.rabbit;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.allot.Allocation;
import dev.allot.Scheduler;
import dev.allot.Slot;
import dev.allot.io.YamlWriter;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class RFormatsTest {
    private static final JsonMapper JSON = new JsonMapper();

    static Stream<Allocation> allocations() {
        return Stream.of("first", "low", "lonodex").flatMap(policy -> {
            Scheduler scheduler = rabbit(policy);
            scheduler.setProperty("/cluster0/chassis0/hare0", "+queue", "a");
            return Stream.of(
                            "chassis{x}",
                            "slot=2{a}/[node{x}/slot=2{b}/core;ssd=900]",
                            "slot=5/[core=3;gpu]",
                            "node=2/[slot{a}/core=2+;slot{b}/memory=3{-x,unit:GB}]",
                            "slot=3/[core;ssd=10{-x}]")
                    .map(shape -> allocate(scheduler, shape));
        });
    }

    private static Schema canonicalSchema() throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("docs/canonical-v1.schema.json")));
    }

    @ParameterizedTest
    @MethodSource("allocations")
    void canonicalRMeetsItsSchema(Allocation allocation) throws IOException {
        JsonNode canonical = JSON.readTree(allocation.print(Format.CANONICAL));
        assertThat(canonicalSchema().validate(canonical)).isEmpty();
        ((ObjectNode) canonical.at("/resources/0")).remove("count");
        assertThat(canonicalSchema().validate(canonical)).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("allocations")
    void rv1MeetsTheRulesOfRfc20(Allocation allocation) {
        JsonNode r = JSON.readTree(allocation.print(Format.RV1));
        JsonNode execution = r.get("execution");
        assertThat(r.get("version").intValue()).isEqualTo(1);
        assertThat(r.at("/scheduling/graph/nodes")).isNotEmpty();
        List<Long> ranks = new ArrayList<>();
        for (JsonNode entry : execution.get("R_lite")) {
            ranks.addAll(idSet(entry.get("rank")));
            assertThat(entry.get("children").propertyNames()).contains("core").isSubsetOf("core", "gpu");
            entry.get("children").forEach(ids -> assertThat(idSet(ids)).isNotEmpty());
        }
        assertThat(ranks).isNotEmpty().doesNotHaveDuplicates();
        assertThat(Hostlist.parse(execution.at("/nodelist/0").stringValue()))
                .containsExactlyElementsOf(
                        ranks.stream().sorted().map(rank -> "hare" + rank).toList());
        assertThat(execution.path("nslots").asInt(1)).isPositive();
        assertThat(execution.get("expiration").longValue())
                .isGreaterThan(execution.get("starttime").longValue());
        execution.get("properties").forEachEntry((name, holders) -> {
            assertThat(name).doesNotStartWith("+");
            assertThat(idSet(holders)).isSubsetOf(ranks);
        });
    }

    private static List<Long> idSet(JsonNode text) {
        IdSet ids = IdSet.parse(text.stringValue());
        assertThat(ids).hasToString(text.stringValue());
        return ids.stream().boxed().toList();
    }

    @Test
    void canonicalRShowsThatNodesHaveDifferentNumbersOfSlots() {
        JsonNode slots = JSON.readTree(
                        allocate(rabbit("lonode"), "slot=7/core=4").print(Format.CANONICAL))
                .get("resources");
        assertThat(slots)
                .map(slot -> slot.get("hosts").stringValue() + ":" + slot.get("count"))
                .containsExactly("hare0:4", "hare1:3");
    }

    @Test
    void tenThousandLikeNodesFoldIntoOneElement() {
        Scheduler scheduler = Scheduler.of(Scheduler.readGraph(Path.of("graphs/exascale.yaml")));
        String canonical =
                allocate(scheduler, "slot=10000/[node{x}/slot{t}/core;ssd=700]").print(Format.CANONICAL);
        assertThat(JSON.readTree(canonical).get("resources")).hasSize(1);
        assertThat(canonical)
                .contains("\"exa[1136-11135]\"", "\"/cluster0/chassis[71-695]\"")
                .hasSizeLessThan(800);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "per_slot: 2 | [2, 2, 2]",
                "total: 7 | [3, 2, 2]",
                "total: 2 | [1, 1, 0]",
                "per_resource: {type: core, count: 2} | [8, 8, 8]"
            })
    void tasksAreCountedForEachSlot(String count, String expected) {
        Jobspec jobspec = Jobspec.parse("""
                version: 999
                resources: [{type: slot, count: 3, label: s, with: [{type: core, count: 4}]}]
                tasks: [{command: [a], slot: s, count: {%s}}]
                attributes: {system: {duration: 60}}
                """.formatted(count), "job");
        Allocation allocation = rabbit("lonode").allocate(jobspec).orElseThrow();
        assertThat(allocation.slots().stream().map(Slot::tasks).toList()).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node=2{x}/slot/core  | {type: node, count: 3} | 3 3
            node=2/slot=2/core   | {type: node, count: 3} | 2 1 2 1
            slot=2/core=16       | {type: node}           | 1 1
            slot/node=2/core     | {type: node, count: 3} | 6
            slot/chassis         | {type: node, count: 3} | 12
            node=2{x}/slot/core  | {type: core, count: 2} | 32 32
            node/slot=2/core=3   | {type: core, count: 2} | 6 6
            node/slot/core       | {type: gpu}            | 0
            """)
    void theShellsOptionCountsTheTasks(String shape, String option, String tasks) {
        String jobspec = YamlWriter.write(Shape.parse(shape).toJobspec(1, List.of("app"), 60, Constraint.ALWAYS))
                .replace("duration: 60", "shell: {options: {per-resource: " + option + "}}");
        Allocation allocation =
                rabbit("lonode").allocate(Jobspec.parse(jobspec, "job")).orElseThrow();
        assertThat(allocation.slots()).map(slot -> Long.toString(slot.tasks())).containsExactly(tasks.split(" ", -1));
        assertThat(allocation.print(Format.CANONICAL))
                .contains("\"tasks\": " + allocation.slots().get(0).tasks() + ",");
    }
}
