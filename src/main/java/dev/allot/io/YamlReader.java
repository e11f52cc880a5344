package dev.allot.io;

import dev.allot.io.Document.Kind;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds a {@link Document} from SnakeYAML's events.
 *
 * <p>Scalars are typed here by YAML 1.2's core schema, because SnakeYAML's own YAML 1.1 rules read {@code 1:30:00},
 * {@code 010} and {@code no} as 5400, 8 and false. An alias shares its anchor's value but counts against the limits as
 * a copy would, so whoever walks the result does bounded work.
 */
final class YamlReader {
    /** SnakeYAML's time grows with the square of a line's length. */
    private static final int MAX_LINE_LENGTH = 1 << 18;

    /** A long string counts as several values, so that aliases cannot multiply it without bound. */
    private static final int CHARACTERS_PER_VALUE = 64;

    private static final String STANDARD_TAG = "tag:yaml.org,2002:";
    private static final List<String> CORE_TAGS = List.of("str", "int", "float", "bool", "null", "seq", "map");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?"
            + "|0o[0-7]++|0x\\p{XDigit}++|[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");

    /** An anchored value, with the number of values in it and the levels beneath it. */
    private record Anchored(Document value, long size, int height) {}

    private final DocumentRules rules = new DocumentRules();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final StreamReader stream;
    private final Parser parser;
    private final String source;

    /** The greatest depth reached within the value being read. */
    private int deepest;

    private YamlReader(String text, String source) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Document.MAX_BYTES);
        this.stream = new StreamReader(text);
        this.parser = new ParserImpl(stream, options);
        this.source = source;
    }

    static Document read(String text, String source) {
        checkLines(text, source);
        YamlReader reader = new YamlReader(text, source);
        try {
            return reader.onlyDocument();
        } catch (MarkedYAMLException e) {
            // A no-break space, as pasted from a web page, looks right and is reported far from where it is.
            String hint = text.indexOf('\u00A0') >= 0 ? "; note that the file has no-break spaces (U+00A0)" : "";
            throw new MalformedException(reader.locate(e.getProblemMark()), "bad YAML: " + e.getProblem() + hint);
        } catch (YAMLException e) {
            throw new MalformedException(reader.locate(reader.stream.getMark()), "bad YAML: " + e.getMessage());
        } catch (NumberFormatException e) {
            // SnakeYAML does not catch this itself.
            throw new MalformedException(reader.locate(reader.stream.getMark()), "bad YAML: a broken escape sequence");
        }
    }

    private static void checkLines(String text, String source) {
        int line = 1;
        int column = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            column++;
            if (!StreamReader.isPrintable(c)) {
                throw new MalformedException(
                        new Location(source, line, column),
                        "not JSON or YAML text: control character 0x" + Integer.toHexString(c)
                                + (c == 0 ? "; save the file as UTF-8" : ""));
            }
            if (column > MAX_LINE_LENGTH) {
                throw new MalformedException(
                        new Location(source, line, 0),
                        "a line of YAML is longer than the limit of " + MAX_LINE_LENGTH + " characters");
            }
            if (c == '\n') {
                line++;
                column = 0;
            }
        }
    }

    /** Empty documents, as a stray {@code ---} makes, say nothing and are passed over. */
    private Document onlyDocument() {
        Document only = null;
        parser.getEvent();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            Location start = locate(parser.getEvent().getStartMark());
            Document document = value(1);
            parser.getEvent();
            if (!document.is(Kind.NULL)) {
                if (only != null) {
                    throw DocumentRules.secondDocument(start);
                }
                only = document;
            }
        }
        if (only == null) {
            throw DocumentRules.empty(new Location(source, 1, 0));
        }
        return only;
    }

    private Document value(int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        Location location = locate(event.getStartMark());
        if (event instanceof AliasEvent) {
            return alias(event.getAnchor(), depth, location);
        }
        long valuesBefore = rules.values();
        int deepestOutside = deepest;
        deepest = depth;
        Document value;
        if (event instanceof ScalarEvent scalar) {
            rules.count(1 + scalar.getValue().length() / CHARACTERS_PER_VALUE, depth, location);
            value = Document.scalar(kindOf(scalar, location), scalar.getValue(), location);
        } else {
            rules.count(1, depth, location);
            checkTag(((CollectionStartEvent) event).getTag(), location);
            value = event.is(Event.ID.MappingStart) ? mapping(location, depth) : list(location, depth);
        }
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(value, rules.values() - valuesBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestOutside);
        return value;
    }

    private Document alias(String name, int depth, Location location) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new InputException(
                    location, "alias " + InputException.quote("*" + name) + " names no anchor that ends before it");
        }
        rules.count(anchored.size(), depth + anchored.height(), location);
        deepest = Math.max(deepest, depth + anchored.height());
        return anchored.value();
    }

    private Document list(Location location, int depth) {
        List<Document> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(value(depth + 1));
        }
        parser.getEvent();
        return Document.list(items, location);
    }

    private Document mapping(Location location, int depth) {
        Map<String, Document> entries = new LinkedHashMap<>();
        boolean merges = false;
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            merges |= parser.peekEvent() instanceof ScalarEvent key
                    && key.isPlain()
                    && key.getValue().equals("<<");
            Document key = value(depth + 1);
            if (key.is(Kind.MAPPING) || key.is(Kind.LIST) || key.is(Kind.NULL)) {
                throw key.mismatch("a string as a key");
            }
            DocumentRules.put(entries, key, value(depth + 1));
        }
        parser.getEvent();
        Document merged = merges ? entries.remove("<<") : null;
        if (merged != null) {
            for (Document defaults : merged.is(Kind.LIST) ? merged.items() : List.of(merged)) {
                defaults.entries().forEach(entries::putIfAbsent);
            }
        }
        return Document.mapping(entries, location);
    }

    private static Kind kindOf(ScalarEvent scalar, Location location) {
        String tag = scalar.getTag();
        checkTag(tag, location);
        if (tag == null ? !scalar.isPlain() : (tag.equals("!") || tag.equals(STANDARD_TAG + "str"))) {
            return Kind.STRING;
        }
        return switch (scalar.getValue()) {
            case "", "~", "null", "Null", "NULL" -> Kind.NULL;
            case "true", "True", "TRUE", "false", "False", "FALSE" -> Kind.BOOLEAN;
            default -> NUMBER.matcher(scalar.getValue()).matches() ? Kind.NUMBER : Kind.STRING;
        };
    }

    private static void checkTag(@Nullable String tag, Location location) {
        if (tag != null
                && !tag.equals("!")
                && !(tag.startsWith(STANDARD_TAG) && CORE_TAGS.contains(tag.substring(STANDARD_TAG.length())))) {
            throw new InputException(location, "unsupported YAML tag " + InputException.quote(tag));
        }
    }

    private Location locate(@Nullable Mark mark) {
        return mark == null ? Location.of(source) : new Location(source, mark.getLine() + 1, mark.getColumn() + 1);
    }
}
