package dev.allot.jobspec.io;

import dev.allot.io.Document;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.SyntaxException;
import org.jspecify.annotations.Nullable;

/** The words and marks of a shape. Blanks between them are passed over. */
final class ShapeScanner {
    private static final int MAX_LENGTH = 1 << 16;
    private static final int MAX_DEPTH = 64;
    private static final String MARKS = "{}[];,\"'=/:";

    private final String text;
    private int index;
    private int depth;

    ShapeScanner(String text) {
        this.text = text;
        if (text.length() > MAX_LENGTH) {
            throw error(MAX_LENGTH, "longer than the limit of " + MAX_LENGTH + " characters");
        }
    }

    /** Returns where the next word or mark starts. */
    int position() {
        while (index < text.length() && Character.isWhitespace(text.charAt(index))) {
            index++;
        }
        return index;
    }

    boolean atEnd() {
        return position() == text.length();
    }

    boolean sees(char mark) {
        return !atEnd() && text.charAt(index) == mark;
    }

    boolean accept(char mark) {
        boolean found = sees(mark);
        index += found ? 1 : 0;
        return found;
    }

    void expect(char mark, String expected) {
        if (!accept(mark)) {
            throw expected(expected);
        }
    }

    void descend() {
        if (++depth > MAX_DEPTH) {
            throw error(position(), "nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
    }

    void ascend() {
        depth--;
    }

    boolean seesQuote() {
        return sees('"') || sees('\'');
    }

    /** Takes a quoted string, or a bare one up to the next mark or blank. */
    String string(String expected) {
        String word = seesQuote() ? quoted() : bare("");
        if (word.isEmpty()) {
            throw expected(expected);
        }
        return word;
    }

    /** Takes everything up to the next blank, or the next mark that is not among {@code marksWithin}. */
    String bare(String marksWithin) {
        int start = position();
        while (index < text.length()) {
            char c = text.charAt(index);
            if (Character.isWhitespace(c) || (MARKS.indexOf(c) >= 0 && marksWithin.indexOf(c) < 0)) {
                break;
            }
            index++;
        }
        return text.substring(start, index);
    }

    /** Takes a string in double quotes with JSON's escapes, or in single quotes without any. */
    String quoted() {
        int start = position();
        char quote = text.charAt(index++);
        while (index < text.length() && text.charAt(index) != quote) {
            index += quote == '"' && text.charAt(index) == '\\' ? 2 : 1;
        }
        if (index++ >= text.length()) {
            throw error(start, "this quote is never closed");
        }
        if (quote == '\'') {
            return text.substring(start + 1, index - 1);
        }
        try {
            return Document.parseJson(text.substring(start, index), "", 1).asString();
        } catch (InputException e) {
            throw error(start, e.reason());
        }
    }

    static Document valueAt(int position, @Nullable Object value) {
        return Document.of(value, new Location("", 0, position + 1));
    }

    SyntaxException expected(String what) {
        String found = atEnd() ? "the end" : "'" + Character.toString(text.codePointAt(index)) + "'";
        return error(index, "expected " + what + ", found " + found);
    }

    SyntaxException error(int position, String problem) {
        return new SyntaxException("shape", text, position, problem);
    }
}
