package dev.allot.graph.io.common;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;
import tools.jackson.core.base.ParserBase;

/** A run of JSON tokens copied out of the parser, each with its key, its line and its text. */
final class TokenBatch {
    private static final int CHARS_PER_TOKEN = 16;

    final JsonToken[] tokens;
    final @Nullable String[] keys;
    final int[] lines;

    /** Token {@code i} has the text from {@code starts[i]} to {@code starts[i + 1]}. */
    final int[] starts;

    char[] text;
    int count;

    /** Whether nothing follows: the input has ended, or there is a fault. */
    boolean isLast;

    /** What stopped the parser after these tokens. */
    @Nullable
    RuntimeException fault;

    TokenBatch(int capacity) {
        tokens = new JsonToken[capacity];
        keys = new String[capacity];
        lines = new int[capacity];
        starts = new int[capacity + 1];
        text = new char[capacity * CHARS_PER_TOKEN];
    }

    /** Replaces the content by the parser's next tokens, and returns this. */
    TokenBatch fillFrom(ParserBase parser) {
        count = 0;
        try {
            while (!isLast && count < tokens.length && starts[count] < tokens.length * CHARS_PER_TOKEN) {
                JsonToken token = parser.nextToken();
                keys[count] = null;
                if (token == JsonToken.PROPERTY_NAME) {
                    keys[count] = parser.currentName();
                    token = parser.nextToken();
                }
                if (token == null) {
                    isLast = true;
                } else {
                    add(token, parser);
                }
            }
        } catch (RuntimeException stopped) {
            fault = stopped;
            isLast = true;
        }
        return this;
    }

    private void add(JsonToken token, ParserBase parser) {
        int end = starts[count];
        if (token.isScalarValue()) {
            char[] chars = parser.getStringCharacters();
            int length = parser.getStringLength();
            if (end + length > text.length) {
                text = Arrays.copyOf(text, end + length);
            }
            System.arraycopy(chars, parser.getStringOffset(), text, end, length);
            end += length;
        }
        tokens[count] = token;
        lines[count] = parser.getTokenLineNr();
        starts[++count] = end;
    }
}
