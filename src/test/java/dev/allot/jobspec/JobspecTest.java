package dev.allot.jobspec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobspecTest {
    private static final String JOBSPEC = """
            version: 9999
            resources:
              - type: slot
                count: {min: 2, max: 8, operator: "*", operand: 2}
                label: task
                with:
                  - {type: core, count: 2.0, exclusive: true, id: 0-3}
                  - {type: gpu, count: 0}
            tasks:
              - {command: [app, 1], slot: elsewhere, count: {per_resource: {type: core, count: "3"}}}
              - unreadable
            attributes:
              system: {duration: 59.5, queue: debug, constraints: {properties: [fast]}, site: 1}
            """;

    @Test
    void readsWhatAffectsAMatchAndLetsTheRestPass() {
        assertThat(Jobspec.parse(JOBSPEC, "f"))
                .isEqualTo(new Jobspec(
                        Jobspec.ofShape("slot=2-8:2:*/core=2{x,id:0-3}").resources(),
                        List.of(new Task(List.of("app", "1"), "elsewhere", Task.Per.RESOURCE, 3, "core", false)),
                        60,
                        Constraint.parse("fast"),
                        "debug"));
    }

    @Test
    void noDurationMeansUntilTheEndOfTime() {
        Jobspec jobspec = Jobspec.parse("resources: [{type: node, count: 1}]\nattributes:", "f");
        assertThat(jobspec.duration()).isZero();
        assertThat(jobspec.constraint().isAlways()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "exclusive: true|exclusive: maybe|f:7:45: 'exclusive' must be true or false",
                "exclusive:|exclusiv:|f:7:34: unknown key 'exclusiv'; did you mean 'exclusive'?",
                "count: 2.0|count: 0|f:7:29: a count must be at least 1",
                "count: 2.0|count: 99999999999999999999|f:7:29: 'count' must be a number that fits 64 bits",
                "label: task|unit: B|f:3:5: a slot must have a 'label'",
                "59.5|-1|f:13:22: a duration may not be negative",
                "59.5|1e30|f:13:22: a duration may be at most",
                "[fast]|[fa^st]|f:13:69: the property 'fa^st' may not contain ^",
                "[fast]|[fast], ranks: [1]|f:13:55: a constraint has one operator",
                "system:|sytem:|f:13:3: unknown key 'sytem'"
            })
    void refusesWhatWouldChangeTheMatch(String from, String to, String message) {
        assertThatThrownBy(() -> Jobspec.parse(JOBSPEC.replace(from, to), "f")).hasMessageStartingWith(message);
    }

    @Test
    void aFileCutShortIsRefused() {
        String cut = JOBSPEC.substring(0, JOBSPEC.indexOf("attributes"));
        assertThatThrownBy(() -> Jobspec.parse(cut, "f")).hasMessageContaining("missing key 'attributes'");
    }

    @Test
    void aFurtherConstraintIsJoinedByAnd() {
        Constraint either = Constraint.parse("a|b");
        assertThat(Jobspec.parse(JOBSPEC, "f").requiring(either).constraint()).hasToString("fast and (a or b)");
        assertThat(Jobspec.ofShape("node").requiring(either).constraint()).isEqualTo(either);
    }

    @Test
    void eachExampleAsksForTheShapeInItsComment() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("jobspecs"))) {
            assertThat(files).isNotEmpty().allSatisfy(file -> {
                String shape = Files.readString(file).split("# As a shape: ")[1].split("\\s")[0];
                assertThat(Jobspec.read(file).resources())
                        .isEqualTo(Jobspec.ofShape(shape).resources());
            });
        }
    }

    @Test
    void mangledTextNamesALine() {
        List<String> samples = List.of(JOBSPEC, JsonWriter.write(Document.parse(JOBSPEC, "f")));
        Fuzz.mangled(samples, text -> Jobspec.parse(text, "f"), Fuzz::hasLine);
    }
}
