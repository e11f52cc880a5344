package dev.allot.graph.io.common;

import static dev.allot.notation.InputException.quote;
import static java.util.Objects.requireNonNull;

import dev.allot.io.Inputs;
import dev.allot.io.JsonFaults;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.base.ParserBase;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/**
 * A cursor over JSON too large to hold as a tree. Accessors read the current value, and refuse one of the wrong kind
 * with its line and key.
 */
public final class JsonStream {
    /** Objects in Flux's formats have a dozen keys, so a short list finds a repeat sooner than a hash set. */
    private static final int KEYS_REMEMBERED = 32;

    private static final int MAX_OPEN_OBJECTS = 8;
    private static final int MAX_PLAIN_DIGITS = 18;

    private final ReadAhead input;
    private final String source;
    private final String[][] seenKeys = new String[MAX_OPEN_OBJECTS][KEYS_REMEMBERED];
    /** How many of the keys seen at each depth are known to be distinct. */
    private final int[] checkedCounts = new int[MAX_OPEN_OBJECTS];

    private final int[] positions = new int[MAX_OPEN_OBJECTS];
    private int depth = -1;
    private TokenBatch batch;
    private int at = -1;

    private JsonStream(ReadAhead input, String source) {
        this.input = input;
        this.source = source;
        batch = input.next();
    }

    /** Moves to the next token; false at the end of input. */
    private boolean advance() {
        return ++at < batch.count || refill();
    }

    private boolean refill() {
        while (at >= batch.count && !batch.isLast) {
            batch = input.next();
            at = 0;
        }
        if (at < batch.count) {
            return true;
        }
        at = batch.count - 1;
        if (batch.fault != null) {
            throw batch.fault;
        }
        return false;
    }

    /** Hands the one value in a stream from {@link Inputs} to {@code reader}, which must consume it. */
    public static void read(InputStream in, String source, Consumer<JsonStream> reader) {
        JsonStream json = null;
        // Interned keys are the very strings that they are compared with.
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
                .build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), in);
                ReadAhead input = new ReadAhead((ParserBase) parser)) {
            json = new JsonStream(input, source);
            if (!json.advance()) {
                throw new InputException(Location.of(source), "the file is empty");
            }
            reader.accept(json);
            if (json.advance()) {
                throw json.fault("a second document begins here; a file must hold only one");
            }
        } catch (JacksonIOException e) {
            throw Inputs.failure(source, requireNonNull(e.getCause()));
        } catch (JacksonException e) {
            int line = e.getLocation() != null ? e.getLocation().getLineNr() : json == null ? 0 : json.line();
            throw new InputException(new Location(source, Math.max(0, line), 0), JsonFaults.describe(e));
        }
    }

    public String source() {
        return source;
    }

    /** Returns the line of the current value, without making an object. */
    public int line() {
        return at < 0 ? 0 : batch.lines[at];
    }

    public Location location() {
        return new Location(source, line(), 0);
    }

    public InputException fault(String cause) {
        return new InputException(location(), cause);
    }

    /** Enters an object, whose keys must then be read to the end with {@link #nextKey}. */
    public void beginObject() {
        expect(JsonToken.START_OBJECT, "an object");
        positions[++depth] = 0;
    }

    /** Moves to the next value of the object and returns its key, or leaves the object and returns null. */
    public @Nullable String nextKey() {
        advance();
        String key = batch.keys[at];
        if (key == null) {
            depth--;
            return null;
        }
        // Like objects follow one another, and a key that is where it was last time cannot be a repeat.
        int position = positions[depth]++;
        if (position >= checkedCounts[depth] || !key.equals(seenKeys[depth][position])) {
            remember(key, position);
        }
        return key;
    }

    private void remember(String key, int position) {
        String[] seen = seenKeys[depth];
        for (int i = 0; i < Math.min(position, KEYS_REMEMBERED); i++) {
            if (seen[i].equals(key)) {
                throw repeated(key);
            }
        }
        if (position < KEYS_REMEMBERED) {
            seen[position] = key;
            checkedCounts[depth] = position + 1;
        }
    }

    /** Returns the fault for a repeated key. Callers that read objects of any size must look for repeats too. */
    public InputException repeated(String key) {
        return fault("duplicate key " + quote(key));
    }

    public void beginArray() {
        expect(JsonToken.START_ARRAY, "a list");
    }

    /** Moves to the next item of the array, or leaves it and returns false. */
    public boolean nextItem() {
        return advance() && !is(JsonToken.END_ARRAY);
    }

    public void skip() {
        for (int open = batch.tokens[at].isStructStart() ? 1 : 0; open > 0 && advance(); ) {
            open += batch.tokens[at].isStructStart() ? 1 : batch.tokens[at].isStructEnd() ? -1 : 0;
        }
    }

    public boolean is(JsonToken token) {
        return batch.tokens[at] == token;
    }

    public boolean isNumber() {
        return batch.tokens[at].isNumeric();
    }

    public String string() {
        expect(JsonToken.VALUE_STRING, "a string");
        return text();
    }

    private String text() {
        return new String(batch.text, start(), end() - start());
    }

    /** Returns a string as read by a parser such as {@code IdSet::parse}, with any fault placed here. */
    public <T> T string(Function<String, T> reader) {
        try {
            return reader.apply(string());
        } catch (InputException e) {
            throw e.at(location());
        }
    }

    /** Returns the buffer that holds a string from {@link #start} to {@link #end}, until the cursor moves. */
    public char[] chars() {
        expect(JsonToken.VALUE_STRING, "a string");
        return batch.text;
    }

    public int start() {
        return batch.starts[at];
    }

    public int end() {
        return batch.starts[at + 1];
    }

    public boolean bool() {
        if (!is(JsonToken.VALUE_FALSE)) {
            expect(JsonToken.VALUE_TRUE, "true or false");
        }
        return is(JsonToken.VALUE_TRUE);
    }

    /** Returns a whole number within bounds; {@code 2.0} is one. */
    public long number(long least, long most) {
        boolean plain = is(JsonToken.VALUE_NUMBER_INT) && end() - start() <= MAX_PLAIN_DIGITS;
        long number = plain ? plainNumber() : unusualNumber();
        if (number < least || number > most) {
            throw mismatch("from " + least + " to " + most);
        }
        return number;
    }

    public BigDecimal decimal() {
        if (!isNumber()) {
            throw mismatch("a number");
        }
        return new BigDecimal(text());
    }

    private long plainNumber() {
        char[] text = batch.text;
        boolean negative = text[start()] == '-';
        long value = 0;
        for (int i = start() + (negative ? 1 : 0), end = end(); i < end; i++) {
            value = value * 10 + text[i] - '0';
        }
        return negative ? -value : value;
    }

    private long unusualNumber() {
        if (!isNumber()) {
            throw mismatch("a number");
        }
        try {
            return new BigDecimal(text()).longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw mismatch("a whole number that fits 64 bits");
        }
    }

    private void expect(JsonToken token, String description) {
        if (!is(token)) {
            throw mismatch(description);
        }
    }

    /** Returns the fault that the current value is not {@code expected}, such as "a list". */
    public InputException mismatch(String expected) {
        String key = batch.keys[at];
        String found = switch (batch.tokens[at]) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "a list";
            case VALUE_STRING -> "the string " + quote(text());
            default -> text();
        };
        return fault((key == null ? "expected " : quote(key) + " must be ") + expected + ", not " + found);
    }
}
