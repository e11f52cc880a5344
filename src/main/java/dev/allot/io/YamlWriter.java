package dev.allot.io;

import java.io.StringWriter;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Prints a {@link Document} as block YAML.
 *
 * <p>Every string value is quoted: YAML 1.1 and 1.2 then agree on its type, and Fluxion refuses a property that is not.
 */
public final class YamlWriter {
    private static final int MOST_ON_A_LINE = 6;

    private YamlWriter() {}

    /** Returns the text, which ends with a newline. */
    public static String write(Document document) {
        return text(node(document, false));
    }

    /** Does the same, but puts each collection that holds only a few values on one line. */
    public static String writeCompactly(Document document) {
        return text(node(document, true));
    }

    private static String text(Node top) {
        DumperOptions options = new DumperOptions();
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(top, text);
        return text.toString();
    }

    private static Node node(Document value, boolean compact) {
        FlowStyle style = compact && scalarsIn(value) <= MOST_ON_A_LINE ? FlowStyle.FLOW : FlowStyle.BLOCK;
        return switch (value.kind()) {
            case MAPPING -> mapping(value, compact, style);
            case LIST ->
                new SequenceNode(
                        Tag.SEQ,
                        value.items().stream().map(item -> node(item, compact)).toList(),
                        style);
            case STRING -> scalar(Tag.STR, value.asString(), ScalarStyle.DOUBLE_QUOTED);
            case NUMBER -> number(value.asDecimal().toString());
            case BOOLEAN -> scalar(Tag.BOOL, value.asText(), ScalarStyle.PLAIN);
            case NULL -> scalar(Tag.NULL, "null", ScalarStyle.PLAIN);
        };
    }

    private static long scalarsIn(Document value) {
        return switch (value.kind()) {
            case MAPPING ->
                Math.max(
                        1,
                        value.entries().values().stream()
                                .mapToLong(YamlWriter::scalarsIn)
                                .sum());
            case LIST ->
                Math.max(
                        1,
                        value.items().stream().mapToLong(YamlWriter::scalarsIn).sum());
            default -> 1;
        };
    }

    private static Node mapping(Document value, boolean compact, FlowStyle style) {
        List<NodeTuple> entries = value.entries().entrySet().stream()
                .map(entry -> new NodeTuple(
                        scalar(Tag.STR, entry.getKey(), ScalarStyle.PLAIN), node(entry.getValue(), compact)))
                .toList();
        return new MappingNode(Tag.MAP, entries, style);
    }

    private static Node number(String text) {
        return scalar(text.contains(".") || text.contains("E") ? Tag.FLOAT : Tag.INT, text, ScalarStyle.PLAIN);
    }

    private static Node scalar(Tag tag, String text, ScalarStyle style) {
        return new ScalarNode(tag, text, null, null, style);
    }
}
