package dev.allot.jobspec.constraint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.io.Document;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.io.ConstraintReader;
import dev.allot.notation.Fuzz;
import dev.allot.notation.Location;
import dev.allot.notation.SyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstraintTest {
    private static final List<String> TERMS =
            List.of("fast", "^slow,big", "'a b'", "'or'", "properties:k:v", "host:e[01-5]-ib", "rank:1-3,7");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "a b;a and b", "a||b&&c;a or (b and c)", "a or b c;(a or b) and c", "a or b -c;a or (b and not c)",
                "not a b;not a and b", "not(a|b);not (a or b)", "-hosts:e1,e2;not host:e[1-2]", "ranks:0,1;rank:0-1",
                "host:'e[0-3]';host:e[0-3]", "host: e1;host:e1", "android or note;android or note", "\"a b\";'a b'"
            })
    void queriesGroupAsInFlux(String query, String meaning) {
        assertThat(Constraint.parse(query)).hasToString(meaning);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "-(a|b);0;negates one term", "a (b or c;2;never closed", "a or;4;found the end", "and a;0;found 'and'",
                "a);1;closes nothing", "a 'b;2;never closed", "hots:a;0;did you mean 'host'",
                        "rank:'1-x';8;expected a number",
                "a,b^c;2;may not contain ^", "a,;2;needs a name", "host:;5;expected a value", "``;0;found the end"
            })
    void theCaretIsUnderTheFault(String query, int index, String cause) {
        assertThatThrownBy(() -> Constraint.parse(query))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        SyntaxException.class,
                        fault -> assertThat(fault.caretLines()).containsExactly(query, " ".repeat(index) + "^"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{};true",
                "{or: []};true",
                "{and: []};true",
                "{not: []};false",
                "{properties: [fast, ^slow]};true",
                "{properties: [fast, slow]};false",
                "{hostlist: [x, 'e[01-09]']};true",
                "{hostlist: [e7]};false",
                "{hostlist: []};false",
                "{ranks: ['5-9', 3]};true",
                "{not: [{ranks: [3]}]};false",
                "{not: [{ranks: [3]}, {ranks: [4]}]};true",
                "{or: [{ranks: [4]}, {}]};true"
            })
    void objectsMatchAsRfc31Says(String object, boolean expected) {
        Constraint constraint = ConstraintReader.read(Document.parse(object, "f"));
        assertThat(constraint.matches("e07", 3, Map.of("fast", ""))).isEqualTo(expected);
    }

    @Test
    void nestingIsLimited() {
        for (String query : List.of("(".repeat(9999) + "a", "not ".repeat(9999) + "a", "a or b ".repeat(999))) {
            assertThatThrownBy(() -> Constraint.parse(query)).hasMessageContaining("nested deeper");
        }
    }

    @Test
    void survivesPrintingAsAQueryAndAsJson() {
        Fuzz.repeat(random -> {
            Constraint constraint = constraint(random, 3);
            String json = JsonWriter.write(Document.of(constraint.toRfc31(), Location.NONE));
            assertThat(Constraint.parse(constraint.toString())).isEqualTo(constraint);
            assertThat(ConstraintReader.read(Document.parse(json, "f"))).isEqualTo(constraint);
        });
    }

    @Test
    void mangledTextGivesACaret() {
        Fuzz.mangled(List.of("fast,^slow or (not rank:7) && -host:'e[1,3-5]'"), Constraint::parse, Fuzz::hasCaret);
    }

    private static Constraint constraint(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> Constraint.parse(Fuzz.pick(random, TERMS));
            case 1 -> Constraint.not(constraint(random, depth - 1));
            case 2 -> Constraint.allOf(List.of(constraint(random, depth - 1), constraint(random, depth - 1)));
            default -> Constraint.anyOf(List.of(constraint(random, depth - 1), constraint(random, depth - 1)));
        };
    }
}
