package dev.allot.io;

import static dev.allot.notation.InputException.quote;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value of a JSON or YAML document, with its place in the file. Immutable.
 *
 * <p>An accessor that finds the wrong kind of value throws an {@link InputException} at that place.
 */
public final class Document {
    /** The largest document that is read, in bytes of UTF-8. */
    public static final int MAX_BYTES = 8 << 20;

    private static final int MAX_NUMBER_LENGTH = 100;

    /** What a value is, by JSON's rules and YAML 1.2's core schema. */
    public enum Kind {
        MAPPING,
        LIST,
        STRING,
        NUMBER,
        BOOLEAN,
        NULL
    }

    private final Kind kind;
    private final Location location;
    private final String text;
    private final List<Document> items;
    private final Map<String, Document> entries;

    /** The key that this value stands under, if it is in a mapping. */
    private final @Nullable Document key;

    private Document(
            Kind kind,
            Location location,
            String text,
            List<Document> items,
            Map<String, Document> entries,
            @Nullable Document key) {
        this.kind = kind;
        this.location = location;
        this.text = text;
        this.items = items;
        this.entries = entries;
        this.key = key;
    }

    static Document scalar(Kind kind, String text, Location location) {
        return new Document(kind, location, text, List.of(), Map.of(), null);
    }

    static Document list(List<Document> items, Location location) {
        return new Document(Kind.LIST, location, "", List.copyOf(items), Map.of(), null);
    }

    static Document mapping(Map<String, Document> entries, Location location) {
        return new Document(Kind.MAPPING, location, "", List.of(), Collections.unmodifiableMap(entries), null);
    }

    Document under(Document newKey) {
        return new Document(kind, location, text, items, entries, newKey);
    }

    /**
     * Returns a plain value as a document: null, a string, a number, a boolean, or a list or map of these. A document
     * inside it keeps its own place, and everything else is placed at {@code location}.
     */
    public static Document of(@Nullable Object value, Location location) {
        if (value instanceof Document document) {
            return document;
        }
        if (value instanceof List<?> list) {
            return list(list.stream().map(item -> of(item, location)).toList(), location);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Document> entries = new LinkedHashMap<>();
            map.forEach((name, entry) -> DocumentRules.put(entries, of(name, location), of(entry, location)));
            return mapping(entries, location);
        }
        if (value == null) {
            return scalar(Kind.NULL, "", location);
        }
        Kind kind = value instanceof Number ? Kind.NUMBER : value instanceof Boolean ? Kind.BOOLEAN : Kind.STRING;
        return scalar(kind, value.toString(), location);
    }

    /** Reads a JSON or YAML file, whatever its name; {@code -} is standard input. */
    public static Document read(Path path) {
        return parse(Inputs.readString(path, MAX_BYTES), Inputs.name(path));
    }

    /** Reads JSON or YAML text that holds exactly one document. */
    public static Document parse(String text, String sourceName) {
        String content = text.startsWith("\uFEFF") ? text.substring(1) : text;
        if (content.length() > MAX_BYTES) {
            throw new InputException(Location.of(sourceName), "larger than the limit of " + MAX_BYTES + " bytes");
        }
        String start = content.stripLeading();
        if (!start.startsWith("{") && !start.startsWith("[")) {
            return YamlReader.read(content, sourceName);
        }
        try {
            return JsonReader.read(content, sourceName, 1);
        } catch (MalformedException notJson) {
            try {
                // YAML's flow style opens as JSON does.
                return YamlReader.read(content, sourceName);
            } catch (MalformedException notYaml) {
                String inside = start.substring(1).stripLeading();
                boolean bareWord = !inside.isEmpty() && Character.isLetter(inside.charAt(0));
                throw bareWord ? notYaml : notJson;
            }
        }
    }

    /** Reads one JSON value that begins on a given line of its file, as in JSON Lines. YAML is not tried. */
    public static Document parseJson(String text, String sourceName, int line) {
        return JsonReader.read(text, sourceName, line);
    }

    /** Returns what this value is. */
    public Kind kind() {
        return kind;
    }

    /** Returns whether this value is of a kind. */
    public boolean is(Kind expected) {
        return kind == expected;
    }

    /** Returns where this value begins. */
    public Location location() {
        return location;
    }

    /** Returns where this value's key is, or the value itself if it is in no mapping. */
    public Location keyLocation() {
        return key == null ? location : key.location;
    }

    /** Returns the entries of a mapping, in the file's order. */
    public Map<String, Document> entries() {
        expect(Kind.MAPPING, "a mapping");
        return entries;
    }

    /** Returns the value under a key of a mapping, or null if the key is absent. */
    public @Nullable Document get(String name) {
        return entries().get(name);
    }

    /** Returns the value under a key that a mapping must have. */
    public Document require(String name) {
        Document value = get(name);
        if (value == null) {
            throw error("missing key " + quote(name));
        }
        return value;
    }

    /** Refuses any other key of a mapping, suggesting the one that was meant, and returns this mapping. */
    public Document allowOnly(Collection<String> known) {
        for (Map.Entry<String, Document> entry : entries().entrySet()) {
            if (!known.contains(entry.getKey())) {
                throw new InputException(
                        entry.getValue().keyLocation(), Suggestions.unknown("key", entry.getKey(), known));
            }
        }
        return this;
    }

    /** Returns the items of a list. */
    public List<Document> items() {
        expect(Kind.LIST, "a list");
        return items;
    }

    /** Returns a string. */
    public String asString() {
        expect(Kind.STRING, "a string");
        return text;
    }

    /** Returns a string, number or boolean as it was written, so {@code 007} keeps its zeros. */
    public String asText() {
        if (kind != Kind.NUMBER && kind != Kind.BOOLEAN) {
            expect(Kind.STRING, "a string");
        }
        return text;
    }

    /** Returns {@link #asText} as read by a parser such as {@code IdSet::parse}, with any fault placed here. */
    public <T> T as(Function<String, T> parser) {
        try {
            return parser.apply(asText());
        } catch (InputException e) {
            throw e.at(location);
        }
    }

    /** Returns a boolean. YAML 1.1's {@code yes} and {@code no} are strings. */
    public boolean asBoolean() {
        expect(Kind.BOOLEAN, "true or false");
        return Boolean.parseBoolean(text);
    }

    /** Returns a whole number, which may be written as {@code 2.0} or {@code 1e3}. */
    public long asLong() {
        expect(Kind.NUMBER, "a whole number");
        BigDecimal number = asDecimal();
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            boolean large = number.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0;
            throw mismatch(large ? "a number that fits 64 bits" : "a whole number");
        }
    }

    /** Returns a whole number that is at least 1. */
    public long asPositiveLong() {
        long number = asLong();
        if (number < 1) {
            throw mismatch("at least 1");
        }
        return number;
    }

    /** Returns a finite number exactly. Its exponent may be huge, so compare it before rounding it. */
    public BigDecimal asDecimal() {
        expect(Kind.NUMBER, "a number");
        if (text.length() > MAX_NUMBER_LENGTH) {
            throw mismatch("a number of at most " + MAX_NUMBER_LENGTH + " digits");
        }
        try {
            int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
            return radix == 10 ? new BigDecimal(text) : new BigDecimal(new BigInteger(text.substring(2), radix));
        } catch (NumberFormatException e) {
            throw mismatch("a finite number");
        }
    }

    /** Returns a finite number. */
    public double asDouble() {
        double number = asDecimal().doubleValue();
        if (Double.isInfinite(number)) {
            throw mismatch("a finite number");
        }
        return number;
    }

    /** Returns a fault at this value, for the caller to throw. */
    public InputException error(String reason) {
        return new InputException(location, reason);
    }

    /** Returns the fault that this value is not {@code expected}, such as "a list", for the caller to throw. */
    public InputException mismatch(String expected) {
        return error((key == null ? "expected " : quote(key.text) + " must be ") + expected + ", not " + this);
    }

    private void expect(Kind expected, String description) {
        if (kind != expected) {
            throw mismatch(description);
        }
    }

    /** Returns this value as a message names it. */
    @Override
    public String toString() {
        return switch (kind) {
            case MAPPING -> "a mapping";
            case LIST -> "a list";
            case NULL -> "null";
            case STRING -> "the string " + quote(text);
            case NUMBER, BOOLEAN -> text.length() > MAX_NUMBER_LENGTH ? quote(text) : text;
        };
    }
}
