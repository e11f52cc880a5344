package dev.allot.jobspec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.io.YamlWriter;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.notation.Count;
import dev.allot.notation.Fuzz;
import dev.allot.notation.IdSet;
import dev.allot.notation.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "slot=4/node|[{type: slot, count: 4, label: task, with: [{type: node, count: 1}]}]",
                "[a=[2+]; b=4,9]|[{type: a, count: 2+}, {type: b, count: '4,9'}]",
                "a{-x,unit:GB,id:3}|[{type: a, count: 1, exclusive: false, unit: GB, id: '3'}]",
                "\"a/b\"{}|[{type: a/b, count: 1}]",
                "a{k:{+on,n:[1,2.5,null,\"1\",w]}}|[{type: a, count: 1, k: {on: true, n: [1, 2.5, null, '1', w]}}]"
            })
    void expandsAsRfc46Says(String shape, String resources) {
        assertThat(JsonWriter.write(Shape.parse(shape).resources()))
                .isEqualTo(JsonWriter.write(Document.parse(resources, "f")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "slot|4|what the slot holds",
                "node//core|5|a resource type",
                "node/[core|10|';' or ']'",
                "a;b|1|square brackets",
                "[slot/b;slot/c]|1|must label each",
                "[slot{a}/b;slot{a}/c]|16|already taken",
                "slot{-x}/a|5|start with its label",
                "node=0|5|at least 1",
                "node=1-4:2:/a|11|the operator",
                "node{x:maybe}|7|true or false",
                "node{x,-x}|7|duplicate key",
                "node{exclusve}|5|did you mean 'exclusive'",
                "node{count:2}|5|does not go in braces",
                "node{id:a}|8|bad idset"
            })
    void theCaretIsUnderTheFault(String shape, int index, String cause) {
        assertThatThrownBy(() -> Jobspec.ofShape(shape))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        SyntaxException.class,
                        fault -> assertThat(fault.index()).isEqualTo(index));
    }

    @Test
    void onlyAShapeForMatchingMayLeaveOneOfSeveralSlotsUnlabelled() {
        String shape = "slot=2/node/slot{task}/core";
        assertThat(Jobspec.ofShape(shape).resources().get(0).label()).isEqualTo("other-task");
        assertThatThrownBy(() -> Shape.parse(shape)).hasMessageContaining("must label each");
    }

    @Test
    void eachInnermostSlotGetsATask() {
        assertThat(Jobspec.ofShape("slot{outer}/node/[slot{a}/core;slot{b}/gpu]")
                        .tasks())
                .extracting(Task::slot)
                .containsExactly("a", "b");
        assertThat(Jobspec.ofShape("node=2{colour:red}").tasks()).isEmpty();
    }

    @Test
    void nestingIsLimited() {
        assertThatThrownBy(() -> Shape.parse("a/".repeat(9999))).hasMessageContaining("nested deeper");
        assertThatThrownBy(() -> Shape.parse("a{k:" + "[".repeat(9999))).hasMessageContaining("nested deeper");
    }

    @Test
    void aRandomTreeSurvivesAsAShapeAndAsAJobspec() {
        Fuzz.repeat(random -> {
            List<Resource> tree = tree(random, 3, "s");
            String shape = print(tree);
            Document jobspec = Shape.parse(shape).toJobspec(1, Shape.DEFAULT_COMMAND, 0, Constraint.ALWAYS);
            String text = random.nextInt(8) == 0 ? YamlWriter.write(jobspec) : JsonWriter.write(jobspec);
            assertThat(Jobspec.ofShape(shape).resources()).isEqualTo(tree);
            assertThat(Jobspec.parse(text, "f")).isEqualTo(Jobspec.ofShape(shape));
        });
    }

    @Test
    void mangledTextGivesACaret() {
        Fuzz.mangled(
                List.of("slot=2{a}/[node{x}/slot=1-8:2:*{b}/core=[2+];ssd=1,5{unit:GiB,k:{v:[1,\"q\"]}}]"),
                Jobspec::ofShape,
                Fuzz::hasCaret);
    }

    private static List<Resource> tree(Random random, int depth, String label) {
        List<Resource> entries = new ArrayList<>();
        for (int i = random.nextInt(2); i >= 0; i--) {
            boolean leaf = depth == 0 || random.nextBoolean();
            boolean slot = !leaf && random.nextBoolean();
            entries.add(new Resource(
                    slot ? "slot" : Fuzz.pick(random, List.of("node", "core", "mémoire", "no")),
                    Count.parse(Fuzz.pick(random, List.of("1", "12", "2+", "1,4-5", "2-64:2:*"))),
                    random.nextBoolean() ? "GiB" : null,
                    random.nextBoolean() ? Boolean.valueOf(random.nextBoolean()) : null,
                    slot ? label + i : null,
                    random.nextBoolean() ? IdSet.of(random.nextInt(9), random.nextInt(9)) : null,
                    leaf ? List.of() : tree(random, depth - 1, label + i)));
        }
        return entries;
    }

    private static String print(List<Resource> entries) {
        return entries.stream().map(ShapeTest::print).collect(Collectors.joining(";", "[", "]"));
    }

    private static String print(Resource entry) {
        String braces = Stream.of(
                        entry.label() == null ? "" : entry.label(),
                        entry.unit() == null ? "" : "unit:" + entry.unit(),
                        entry.exclusive() == null ? "" : entry.exclusive() ? "x" : "-x",
                        entry.ids() == null ? "" : "id:\"" + entry.ids() + "\"")
                .filter(item -> !item.isEmpty())
                .collect(Collectors.joining(",", "{", "}"));
        return entry.type() + "=" + entry.count() + braces + (entry.with().isEmpty() ? "" : "/" + print(entry.with()));
    }
}
