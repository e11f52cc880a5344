package dev.allot.jobspec.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.allot.io.Document;
import dev.allot.jobspec.Jobspec;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.notation.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
    private static final String V1 = """
            version: 1
            resources:
              - type: node
                count: 4
                with:
                  - {type: slot, count: 2, label: task, with: [{type: core, count: 3}]}
            tasks:
              - {command: [app], slot: task, count: {per_slot: 1}}
            attributes:
              system: {duration: 60}
            """;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "version: 1|version: 999|",
                "count: 4|count: 2.0|",
                "count: 4|count: 1-8:2:*|",
                "version: 1|version: 0|error version version",
                "version: 1|#|error missing-key $",
                "count: 4|cuont: 4|error unknown-key resources[0].cuont",
                "count: 4|count: 0|error count resources[0].count",
                "count: 4|count: {min: 2, max: 4}|warning count resources[0].count",
                "count: 4|count: {min: 2, max: 4, operand: 1}|error count resources[0].count",
                "count: 3|count: 3, exclusive: yes|error value-type resources[0].with[0].with[0].exclusive",
                "count: 3|count: 3, label: task|error unique-label resources[0].with[0].with[0].label",
                "count: 3|count: 3, id: a|warning id resources[0].with[0].with[0].id",
                "[app]|[]|error empty-list tasks[0].command",
                "slot: task|slot: other|warning task-slot tasks[0].slot",
                "type: slot|type: socket|error task-slot tasks[0].slot",
                "per_slot: 1|per_slot: 1, total: 8|error task-count tasks[0].count",
                "per_slot: 1|per_resource: {type: core, count: 1}|",
                "per_slot: 1|per_resource: {type: node, count: 1}|error task-count tasks[0].count.per_resource.type",
                "duration: 60|duration: 1h|error attribute attributes.system.duration",
                "duration: 60|duraton: 60|warning unknown-key attributes.system.duraton",
                "duration: 60|cwd: here|error attribute attributes.system.cwd",
                "duration: 60|environment: {A: null, B: 1}|error value-type attributes.system.environment.B",
                "duration: 60|dependencies: [{scheme: afterok}]|error missing-key attributes.system.dependencies[0]",
                "duration: 60|constraints: {or: [{}, {ranks: [x]}]}|error constraint attributes.system.constraints.or[1].ranks[0]"
            })
    void canonicalRules(String from, String to, String expected) {
        assertThat(problems(Validator.CANONICAL, V1.replace(from, to))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "per_slot: 1|total: 4|",
                "per_slot: 1|total: 8|",
                "per_slot: 1|total: 3|error v1-task-count tasks[0].count.total",
                "per_slot: 1|total: 9|warning v1-task-count tasks[0].count.total",
                "per_slot: 1|per_slot: 2|error v1-task-count tasks[0].count.per_slot",
                "per_slot: 1|per_resource: {type: core, count: 1}|error v1-task-count tasks[0].count.per_resource",
                "version: 1|version: 2|error v1-version version",
                "count: 4|count: 2+|error v1-count resources[0].count",
                "count: 3|count: 3, exclusive: true|error v1-key resources[0].with[0].with[0].exclusive",
                "[app]|[app], distribution: block|error v1-key tasks[0].distribution",
                "tasks:|tasks:\\n  - {command: [b], slot: task, count: {total: 4}}|error v1-tasks tasks[1]",
                "duration: 60|queue: q|error v1-duration attributes.system"
            })
    void v1Rules(String from, String to, String expected) {
        assertThat(problems(Validator.V1, V1.replace(from, to.replace("\\n", "\n"))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "slot/core|true|true",
                "node{x}/slot/[gpu;core]|true|true",
                "slot/gpu|false|false",
                "slot/[core;core]|false|false",
                "slot/[core;ssd]|false|false",
                "slot/core/gpu|false|false",
                "rack/node/slot/core|false|false",
                "[node/slot/core;ssd]|false|false",
                "slot/node|false|false",
                "slot/node/core|false|false",
                "slot{a}/node/slot{b}/core|false|true",
                "slot{a}/[ssd{x};node/slot{b}/core]|false|true",
                "slot{a}/slot{b}/[ssd;node/slot{c}/core]|false|true",
                "slot{a}/[memory;node/slot{b}/core]|false|false",
                "slot=2+{a}/node/slot{b}/core|false|false",
                "slot{a}/[core;node/slot{b}/core]|false|false"
            })
    void outerSlotsRelaxOneRuleOnly(String shape, boolean v1, boolean withOuterSlots) {
        Document jobspec = Shape.parse(shape).toJobspec(1, List.of("app"), 60, Constraint.ALWAYS);
        assertThat(Validator.V1.check(jobspec).isEmpty()).isEqualTo(v1);
        assertThat(Validator.V1_WITH_OUTER_SLOTS.check(jobspec).isEmpty()).isEqualTo(withOuterSlots);
    }

    @Test
    void outerSlotsMultiplyTheNodes() throws IOException {
        String rabbit = Files.readString(Path.of("jobspecs/rabbit.yaml"));
        assertThat(problems(Validator.V1_WITH_OUTER_SLOTS, rabbit.replace("per_slot: 1", "total: 2")))
                .isNull();
        assertThat(problems(Validator.V1_WITH_OUTER_SLOTS, rabbit.replace("per_slot", "total")))
                .startsWith("error v1-task-count");
    }

    @Test
    void reportsEveryProblemInTheOrderOfTheFile() {
        String text = V1.replace("60", "-1").replace("count: 4", "cuont: 4").replace("[app]", "app");
        assertThat(Validator.CANONICAL.check(Document.parse(text, "f")))
                .map(Problem::toString)
                .containsExactly(
                        "f:4:5: error: resources[0].cuont: unknown key 'cuont'; did you mean 'count'? [unknown-key, RFC 14]",
                        "f:8:15: error: tasks[0].command: 'command' must be a list, not the string 'app' [value-type, RFC 14]",
                        "f:10:22: error: attributes.system.duration: a duration may not be negative [attribute, RFC 14]");
    }

    @Test
    void mangledTextIsLocatedAndWhatPassesCleanlyCanBeMatched() {
        String rich = V1.replace("count: 4", "count: {min: 1, max: 4, operator: +, operand: 1}")
                .replace("60", "60, constraints: {not: [{hostlist: ['e[1-3]']}, {properties: [a]}]}");
        Fuzz.mangled(
                List.of(V1, rich),
                text -> {
                    Document document = Document.parse(text, "f");
                    assertThat(Validator.V1.check(document))
                            .allMatch(problem -> problem.location().line() > 0);
                    if (Validator.CANONICAL.check(document).isEmpty()) {
                        assertThatCode(() -> Jobspec.parse(text, "f")).as(text).doesNotThrowAnyException();
                    }
                },
                Fuzz::hasLine);
    }

    /** Returns the severity, rule and path of each problem, or null if there is none. */
    private static String problems(Validator validator, String text) {
        return validator.check(Document.parse(text, "f")).stream()
                .map(problem -> problem.severity().word() + " " + problem.rule().id() + " " + problem.path())
                .reduce((first, second) -> first + "; " + second)
                .orElse(null);
    }
}
