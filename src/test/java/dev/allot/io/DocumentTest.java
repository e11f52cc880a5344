package dev.allot.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.allot.notation.Fuzz;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentTest {
    private static final String JSON =
            "{\n\t\"a\": {\"n\": 2, \"s\": \"é\\n\"},\n\t\"b\": [true, null, {\"n\": 3, \"s\": \"é\\n\"}]\n}";
    private static final String YAML = """
            ---
            a: &base
              n: 2
              s: |
                é
            b: [true, ~, {n: 3, <<: *base}]
            """;

    @Test
    void everySpellingGivesTheSameValues() {
        String expected = JsonWriter.write(parse(JSON));
        for (String text : List.of(
                YAML,
                YAML.replace("\n", "\r\n"),
                "\uFEFF" + YAML + "---\n",
                "---\n" + JSON,
                JSON.replace("\t", " ").replace("\"a\"", "a"),
                YamlWriter.write(parse(JSON)),
                expected)) {
            assertThat(JsonWriter.write(parse(text))).as(text).isEqualTo(expected);
        }
    }

    @Test
    void scalarsFollowYaml12() {
        Document values = parse("{clock: 1:30:00, padded: 010, word: no, whole: 2.0, hex: 0x10, tagged: !!str 4}");
        assertThat(values.require("clock").asString()).isEqualTo("1:30:00");
        assertThat(values.require("padded").asLong()).isEqualTo(10);
        assertThat(values.require("word").asString()).isEqualTo("no");
        assertThat(values.require("whole").asLong()).isEqualTo(2);
        assertThat(values.require("hex").asLong()).isEqualTo(16);
        assertThat(values.require("tagged").asString()).isEqualTo("4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a: 1\\na: 2|f:2:1: duplicate key 'a', first given on line 1",
                "{\"a\": 1,\\n\"a\": 2}|f:2:1: duplicate key 'a'",
                "a: 1\\n---\\na: 2|f:2:1: a second document",
                "{\"a\": 1}\\n{\"a\": 2}|f:2:1: a second document",
                "{\"a\": 1\\n\"b\": 2}|f:2:1: bad JSON",
                "a: &x [*x]|f:1:8: alias '*x' names no anchor",
                "a: !!set {}|f:1:4: unsupported YAML tag",
                "{ // note\\n\"a\": 1}|f:1:3: bad JSON",
                "a: \"\\x|f:1:7: bad YAML: a broken escape",
                "# nothing|f:1: empty",
                "a: 2.5|f:1:4: 'a' must be a whole number, not 2.5",
                "a: 1e999999999|f:1:4: 'a' must be a number that fits 64 bits",
                "a: .inf|f:1:4: 'a' must be a finite number",
                "b: 1|f:1:1: missing key 'a'"
            })
    void faultsNameTheLineAndTheCause(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace("\\n", "\n")).require("a").asLong())
                .hasMessageStartingWith(message);
    }

    @Test
    void aJsonLineKeepsItsLineNumber() {
        assertThat(Document.parseJson("{\"a\": 1}", "f", 7).require("a").location())
                .hasToString("f:7:7");
    }

    @Test
    void mangledTextNamesALine() {
        Fuzz.mangled(List.of(JSON, YAML), DocumentTest::parse, Fuzz::hasLine);
    }

    private static Document parse(String text) {
        return Document.parse(text, "f");
    }
}
