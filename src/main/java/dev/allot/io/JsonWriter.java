package dev.allot.io;

import java.io.StringWriter;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Prints a {@link Document} as JSON. */
public final class JsonWriter {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonWriter() {}

    /** Returns indented text, which ends with a newline. */
    public static String write(Document document) {
        return text(document, new Indented(), number -> number.asDecimal().toString()) + "\n";
    }

    /** Returns part of a document that was read from JSON as one line, with its numbers spelled as they were. */
    public static String excerpt(Document json) {
        return text(json, ObjectWriteContext.empty(), Document::asText);
    }

    private static String text(Document document, ObjectWriteContext layout, Function<Document, String> spelling) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(layout, text)) {
            write(document, out, spelling);
        }
        return text.toString();
    }

    private static void write(Document value, JsonGenerator out, Function<Document, String> spelling) {
        switch (value.kind()) {
            case MAPPING -> {
                out.writeStartObject();
                value.entries().forEach((key, entry) -> write(entry, out.writeName(key), spelling));
                out.writeEndObject();
            }
            case LIST -> {
                out.writeStartArray();
                value.items().forEach(item -> write(item, out, spelling));
                out.writeEndArray();
            }
            case STRING -> out.writeString(value.asString());
            case NUMBER -> out.writeNumber(spelling.apply(value));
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
