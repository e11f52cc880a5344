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
    private YamlWriter() {}

    /** Returns the text, which ends with a newline. */
    public static String write(Document document) {
        DumperOptions options = new DumperOptions();
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        new Yaml(options).serialize(node(document), text);
        return text.toString();
    }

    private static Node node(Document value) {
        return switch (value.kind()) {
            case MAPPING -> mapping(value);
            case LIST ->
                new SequenceNode(
                        Tag.SEQ, value.items().stream().map(YamlWriter::node).toList(), FlowStyle.BLOCK);
            case STRING -> scalar(Tag.STR, value.asString(), ScalarStyle.DOUBLE_QUOTED);
            case NUMBER -> number(value.asDecimal().toString());
            case BOOLEAN -> scalar(Tag.BOOL, value.asText(), ScalarStyle.PLAIN);
            case NULL -> scalar(Tag.NULL, "null", ScalarStyle.PLAIN);
        };
    }

    private static Node mapping(Document value) {
        List<NodeTuple> entries = value.entries().entrySet().stream()
                .map(entry -> new NodeTuple(scalar(Tag.STR, entry.getKey(), ScalarStyle.PLAIN), node(entry.getValue())))
                .toList();
        return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
    }

    private static Node number(String text) {
        return scalar(text.contains(".") || text.contains("E") ? Tag.FLOAT : Tag.INT, text, ScalarStyle.PLAIN);
    }

    private static Node scalar(Tag tag, String text, ScalarStyle style) {
        return new ScalarNode(tag, text, null, null, style);
    }
}
