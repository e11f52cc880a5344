package dev.allot.io;

import dev.allot.io.Document.Kind;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/** Builds a {@link Document} from JSON with Jackson's streaming parser, which starts far sooner than a mapper. */
final class JsonReader {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final DocumentRules rules = new DocumentRules();
    private final JsonParser parser;
    private final String source;
    private final int firstLine;

    private JsonReader(JsonParser parser, String source, int firstLine) {
        this.parser = parser;
        this.source = source;
        this.firstLine = firstLine;
    }

    static Document read(String text, String source, int firstLine) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            return new JsonReader(parser, source, firstLine).document();
        }
    }

    private Document document() {
        try {
            if (parser.nextToken() == null) {
                throw DocumentRules.empty(new Location(source, firstLine, 0));
            }
            Document document = value(1);
            if (parser.nextToken() != null) {
                throw DocumentRules.secondDocument(locate(parser.currentTokenLocation()));
            }
            return document;
        } catch (JacksonException e) {
            TokenStreamLocation place = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
            throw new MalformedException(locate(place), JsonFaults.describe(e));
        }
    }

    private Document value(int depth) {
        Location location = locate(parser.currentTokenLocation());
        rules.count(1, depth, location);
        return switch (parser.currentToken()) {
            case START_OBJECT -> mapping(location, depth);
            case START_ARRAY -> list(location, depth);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Document.scalar(Kind.NUMBER, parser.getString(), location);
            case VALUE_TRUE, VALUE_FALSE -> Document.scalar(Kind.BOOLEAN, parser.getString(), location);
            case VALUE_NULL -> Document.scalar(Kind.NULL, "", location);
            default -> Document.scalar(Kind.STRING, parser.getString(), location);
        };
    }

    private Document mapping(Location location, int depth) {
        Map<String, Document> entries = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            Document key = value(depth);
            parser.nextToken();
            DocumentRules.put(entries, key, value(depth + 1));
        }
        return Document.mapping(entries, location);
    }

    private Document list(Location location, int depth) {
        List<Document> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(depth + 1));
        }
        return Document.list(items, location);
    }

    private Location locate(TokenStreamLocation place) {
        return new Location(source, firstLine + Math.max(0, place.getLineNr() - 1), Math.max(0, place.getColumnNr()));
    }
}
