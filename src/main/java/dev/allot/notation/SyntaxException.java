package dev.allot.notation;

import java.util.List;

/**
 * A fault at one character of a short text, such as a query, a shape or an idset.
 *
 * <p>The message names the text and the column. {@link #at} keeps the message and drops the caret.
 */
public final class SyntaxException extends InputException {
    private static final long serialVersionUID = 1L;

    /** How many characters {@link #caretLines} shows on either side of the fault. */
    private static final int CONTEXT = 100;

    private final String notation;
    private final String text;
    private final int index;
    private final String problem;

    /**
     * Reports a fault in some text.
     *
     * @param notation what the text should have been, such as "shape"
     * @param index where the fault is, counted from 0; the text's length means its end
     */
    public SyntaxException(String notation, String text, int index, String problem) {
        super("bad " + notation + " " + quote(text) + " at column " + (text.codePointCount(0, index) + 1) + ": "
                + problem);
        this.notation = notation;
        this.text = text;
        this.index = index;
        this.problem = problem;
    }

    /** Returns what the text should have been, such as "shape" or "query". */
    public String notation() {
        return notation;
    }

    /** Returns where in the text the fault is, counted from 0. */
    public int index() {
        return index;
    }

    /** Returns what is wrong, without the text or the column. */
    public String problem() {
        return problem;
    }

    /** Returns two lines: the text, and a caret under the fault. */
    public List<String> caretLines() {
        int from = Math.max(0, index - CONTEXT);
        int to = Math.min(text.length(), index + CONTEXT);
        return List.of(printable(text.substring(from, to)), " ".repeat(text.codePointCount(from, index)) + "^");
    }
}
