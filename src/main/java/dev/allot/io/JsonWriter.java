package dev.allot.io;

import java.io.StringWriter;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Prints a {@link Document} as indented JSON. */
public final class JsonWriter {
    private JsonWriter() {}

    /** Returns the text, which ends with a newline. */
    public static String write(Document document) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = new JsonFactory().createGenerator(new Indented(), text)) {
            write(document, out);
        }
        return text + "\n";
    }

    private static void write(Document value, JsonGenerator out) {
        switch (value.kind()) {
            case MAPPING -> {
                out.writeStartObject();
                for (Map.Entry<String, Document> entry : value.entries().entrySet()) {
                    out.writeName(entry.getKey());
                    write(entry.getValue(), out);
                }
                out.writeEndObject();
            }
            case LIST -> {
                out.writeStartArray();
                value.items().forEach(item -> write(item, out));
                out.writeEndArray();
            }
            case STRING -> out.writeString(value.asString());
            case NUMBER -> out.writeNumber(value.asDecimal());
            case BOOLEAN -> out.writeBoolean(value.asBoolean());
            case NULL -> out.writeNull();
        }
    }

    private static final class Indented extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("")
                    .withArrayEmptySeparator("");
            return new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter);
        }
    }
}
