package dev.allot.graph.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.descriptor.DescriptorWriter;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.MinimalPrettyPrinter;

/** Writes a whole graph in a named format. */
public final class GraphWriter {
    /** The names that {@link #write} takes. */
    public static final List<String> FORMATS = List.of("jgf", "rv1", "descriptor", "dot", "graphml");

    private GraphWriter() {}

    /** Returns the format, or throws {@link InputException} if it is not one of {@link #FORMATS}. */
    public static String checkFormat(String format) {
        if (!FORMATS.contains(format)) {
            throw new InputException("unknown output format " + InputException.quote(format) + ", not one of "
                    + String.join(", ", FORMATS) + Suggestions.hint(format, FORMATS));
        }
        return format;
    }

    /**
     * Writes UTF-8 and flushes it, leaving the stream open.
     *
     * @throws InputException before writing anything, if the format is unknown or cannot express the graph
     */
    public static void write(ResourceGraph graph, String format, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        switch (checkFormat(format)) {
            case "jgf" -> json(text, json -> new JgfWriter(graph, json).write());
            case "rv1" -> json(text, new Rv1Writer(graph)::write);
            case "descriptor" -> DescriptorWriter.write(graph, text);
            case "dot" -> Drawings.writeDot(graph, text);
            default -> Drawings.writeGraphml(graph, text);
        }
        text.flush();
    }

    private static void json(Writer text, Consumer<JsonGenerator> content) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(new ItemPerLine(), text)) {
            content.accept(json);
        } catch (JacksonIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        text.write('\n');
    }

    /** Compact JSON with each item of a list on its own line, so that files diff well and faults have a useful line. */
    private static final class ItemPerLine extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            return new MinimalPrettyPrinter() {
                @Override
                public void beforeArrayValues(JsonGenerator json) {
                    json.writeRaw('\n');
                }

                @Override
                public void writeArrayValueSeparator(JsonGenerator json) {
                    json.writeRaw(",\n");
                }
            };
        }
    }
}
