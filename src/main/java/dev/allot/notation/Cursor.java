package dev.allot.notation;

/** A position in the text of an idset, a hostlist or a count. */
final class Cursor {
    /** Numbers this short fit a long with room for sums. */
    static final int MAX_DIGITS = 18;

    private final String notation;
    private final String text;
    private int index;

    Cursor(String notation, String text) {
        this.notation = notation;
        this.text = text;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    int index() {
        return index;
    }

    boolean atEnd() {
        return index == text.length();
    }

    /** Returns the next character without taking it, or NUL at the end. */
    char peek() {
        return atEnd() ? '\0' : text.charAt(index);
    }

    boolean accept(char expected) {
        if (atEnd() || text.charAt(index) != expected) {
            return false;
        }
        index++;
        return true;
    }

    void expect(char expected) {
        if (!accept(expected)) {
            throw error(index, "expected '" + expected + "'");
        }
    }

    void expectEnd() {
        if (!atEnd()) {
            throw error(index, "unexpected '" + peek() + "'");
        }
    }

    /** Takes everything up to the first of {@code stops}, or to the end. */
    String until(String stops) {
        int start = index;
        while (!atEnd() && stops.indexOf(peek()) < 0) {
            index++;
        }
        return text.substring(start, index);
    }

    /** Takes a decimal number that may be padded with zeros. */
    long paddedNumber() {
        int start = index;
        while (isDigit(peek())) {
            index++;
        }
        if (index == start) {
            throw error(start, "expected a number");
        }
        if (index - start > MAX_DIGITS) {
            throw error(start, "a number may have at most " + MAX_DIGITS + " digits");
        }
        return Long.parseLong(text, start, index, 10);
    }

    /** Takes a decimal number without leading zeros. */
    long number() {
        int start = index;
        long value = paddedNumber();
        if (text.charAt(start) == '0' && index - start > 1) {
            throw error(start, "a number may not have leading zeros");
        }
        return value;
    }

    SyntaxException error(int at, String problem) {
        return new SyntaxException(notation, text, at, problem);
    }
}
