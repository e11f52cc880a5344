package dev.allot.jobspec.constraint;

import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.util.ArrayList;
import java.util.List;

/** Splits an RFC 35 query into tokens, and holds the current one. */
final class QueryScanner {
    private static final int MAX_LENGTH = 1 << 16;
    private static final String MARKS = "()|&";

    enum Token {
        AND,
        OR,
        NOT,
        MINUS,
        OPEN,
        CLOSE,
        TERM,
        END
    }

    private final String text;
    private final StringBuilder term = new StringBuilder();

    /** Where in the text each character of the term came from, since its quotes are dropped. */
    private final List<Integer> origins = new ArrayList<>();

    private Token token = Token.END;
    private int start;
    private int index;

    QueryScanner(String text) {
        this.text = text;
        if (text.length() > MAX_LENGTH) {
            throw error(MAX_LENGTH, "longer than the limit of " + MAX_LENGTH + " characters");
        }
        advance();
    }

    /** Returns an operand as a query must spell it. */
    static String quoted(String operand) {
        boolean plain = keywordOrTerm(operand) == Token.TERM
                && !operand.startsWith("-")
                && !operand.endsWith(":")
                && operand.chars().noneMatch(c -> endsTerm((char) c) || isQuote((char) c));
        return plain ? operand : "'" + operand.replace("'", "'\"'\"'") + "'";
    }

    Token token() {
        return token;
    }

    /** Returns where the current token starts. */
    int start() {
        return start;
    }

    /** Returns the current term without its quotes. */
    String term() {
        return term.toString();
    }

    boolean accept(Token expected) {
        boolean found = token == expected;
        if (found) {
            advance();
        }
        return found;
    }

    void advance() {
        skipBlanks();
        start = index;
        if (index == text.length()) {
            token = Token.END;
            return;
        }
        char c = text.charAt(index);
        token = switch (c) {
            case '(' -> Token.OPEN;
            case ')' -> Token.CLOSE;
            case '-' -> Token.MINUS;
            case '&' -> Token.AND;
            case '|' -> Token.OR;
            default -> Token.TERM;
        };
        if (token == Token.TERM) {
            scanTerm();
            token = keywordOrTerm(text.substring(start, index));
        } else {
            index += text.startsWith("&&", index) || text.startsWith("||", index) ? 2 : 1;
        }
    }

    private void scanTerm() {
        term.setLength(0);
        origins.clear();
        while (index < text.length() && !endsTerm(text.charAt(index))) {
            char c = text.charAt(index);
            if (isQuote(c)) {
                int closing = text.indexOf(c, index + 1);
                if (closing < 0) {
                    throw error(index, "this quote is never closed");
                }
                index++;
                while (index < closing) {
                    take();
                }
                index++;
            } else {
                take();
            }
        }
        origins.add(index);
    }

    private void take() {
        origins.add(index);
        term.append(text.charAt(index++));
    }

    private void skipBlanks() {
        while (index < text.length() && Character.isWhitespace(text.charAt(index))) {
            index++;
        }
    }

    private static Token keywordOrTerm(String written) {
        return switch (written) {
            case "and" -> Token.AND;
            case "or" -> Token.OR;
            case "not" -> Token.NOT;
            default -> Token.TERM;
        };
    }

    private static boolean endsTerm(char c) {
        return Character.isWhitespace(c) || MARKS.indexOf(c) >= 0;
    }

    private static boolean isQuote(char c) {
        return c == '\'' || c == '"';
    }

    SyntaxException expected(String what) {
        String found = token == Token.END ? "the end" : InputException.quote(text.substring(start, index));
        return error(start, "expected " + what + ", found " + found);
    }

    /** Returns a fault at an offset into {@link #term}. */
    SyntaxException errorInTerm(int offset, String problem) {
        return error(origins.get(offset), problem);
    }

    SyntaxException error(int position, String problem) {
        return new SyntaxException("query", text, position, problem);
    }
}
