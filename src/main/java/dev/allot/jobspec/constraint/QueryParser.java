package dev.allot.jobspec.constraint;

import dev.allot.jobspec.constraint.Junction.Operator;
import dev.allot.jobspec.constraint.QueryScanner.Token;
import dev.allot.notation.Hostlist;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import dev.allot.notation.SyntaxException;
import java.util.ArrayList;
import java.util.List;

/**
 * A recursive-descent parser for RFC 35.
 *
 * <p>The RFC's grammar does not say what a blank between two terms binds like. Flux reads {@code a or b c} as {@code (a
 * or b) and c}, but {@code a or b -c} as {@code a or (b and not c)}, and so does this grammar:
 *
 * <pre>
 * sequence:    conjunction ("or"? conjunction)*      from left to right
 * conjunction: unary ("and" unary | negated)*
 * unary:       negated | "(" sequence ")" | term
 * negated:     "not" unary | "-" term
 * </pre>
 */
final class QueryParser {
    private static final int MAX_DEPTH = 64;
    private static final List<String> OPERATORS = List.of("properties", "host", "hosts", "hostlist", "rank", "ranks");

    private final QueryScanner in;
    private int nesting;

    QueryParser(String text) {
        in = new QueryScanner(text);
    }

    Constraint query() {
        Constraint query = sequence();
        if (in.token() != Token.END) {
            throw in.error(in.start(), "this ')' closes nothing");
        }
        return query;
    }

    private Constraint sequence() {
        List<Constraint> terms = new ArrayList<>(List.of(conjunction()));
        Operator joining = Operator.AND;
        while (in.token() != Token.END && in.token() != Token.CLOSE) {
            Operator next = in.accept(Token.OR) ? Operator.OR : Operator.AND;
            if (next != joining) {
                terms = new ArrayList<>(List.of(join(joining, terms)));
                joining = next;
            }
            terms.add(conjunction());
        }
        return join(joining, terms);
    }

    private Constraint conjunction() {
        List<Constraint> terms = new ArrayList<>();
        do {
            terms.add(unary());
        } while (in.accept(Token.AND) || in.token() == Token.NOT || in.token() == Token.MINUS);
        return Constraint.allOf(terms);
    }

    private Constraint unary() {
        checkDepth(++nesting);
        int start = in.start();
        Constraint result;
        if (in.accept(Token.NOT)) {
            result = Constraint.not(unary());
        } else if (in.accept(Token.MINUS)) {
            if (in.token() == Token.OPEN) {
                throw in.error(start, "'-' negates one term only; write 'not (...)'");
            }
            result = Constraint.not(term());
        } else if (in.accept(Token.OPEN)) {
            result = sequence();
            if (!in.accept(Token.CLOSE)) {
                throw in.error(start, "this '(' is never closed");
            }
        } else {
            result = term();
        }
        nesting--;
        return result;
    }

    private Constraint term() {
        if (in.token() != Token.TERM) {
            throw in.expected("a property, host:LIST or rank:IDS");
        }
        int colon = in.term().indexOf(':');
        String operator = colon < 0 ? "properties" : in.term().substring(0, colon);
        if (!OPERATORS.contains(operator)) {
            throw in.error(in.start(), Suggestions.unknown("operator", operator, OPERATORS));
        }
        int operandStart = colon + 1;
        if (colon >= 0 && operandStart == in.term().length()) {
            // Flux allows a blank after the colon.
            in.advance();
            operandStart = 0;
            if (in.token() != Token.TERM || in.term().isEmpty()) {
                throw in.expected("a value after '" + operator + ":'");
            }
        }
        Constraint term = operator.equals("properties") ? properties(operandStart) : members(operator, operandStart);
        in.advance();
        return term;
    }

    private Constraint properties(int operandStart) {
        List<String> names = List.of(in.term().substring(operandStart).split(",", -1));
        int offset = operandStart;
        for (String name : names) {
            try {
                HasProperties.check(name);
            } catch (InputException e) {
                throw in.errorInTerm(offset, e.reason());
            }
            offset += name.length() + 1;
        }
        return Constraint.properties(names);
    }

    private Constraint members(String operator, int operandStart) {
        String operand = in.term().substring(operandStart);
        try {
            return operator.startsWith("host")
                    ? Constraint.hosts(Hostlist.parse(operand))
                    : Constraint.ranks(IdSet.parse(operand));
        } catch (SyntaxException e) {
            throw in.errorInTerm(operandStart + e.index(), e.problem());
        } catch (InputException e) {
            throw in.errorInTerm(operandStart, e.reason());
        }
    }

    /** Alternating operators nest without any parentheses, so the result is measured as well as the recursion. */
    private Constraint join(Operator operator, List<Constraint> terms) {
        Constraint joined = Junction.of(operator, terms);
        checkDepth(depth(joined));
        return joined;
    }

    private static int depth(Constraint constraint) {
        int below = constraint instanceof Negation negation ? depth(negation.term()) : 0;
        if (constraint instanceof Junction junction) {
            for (Constraint term : junction.terms()) {
                below = Math.max(below, depth(term));
            }
        }
        return below + 1;
    }

    private void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw in.error(in.start(), "nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
    }
}
