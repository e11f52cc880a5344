package dev.allot.find;

import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/**
 * Parses a {@code find} expression into a test of positions. As in Fluxion, terms side by side are joined by "and",
 * and "and" and "or" bind equally, from left to right.
 */
final class Criteria {
    private static final int MAX_TOKENS = 1000;
    private static final List<String> PREDICATES = List.of(
            "status",
            "sched-now",
            "sched-future",
            "jobid-alloc",
            "jobid-reserved",
            "jobid-span",
            "jobid-tag",
            "agfilter",
            "names",
            "property");

    private final Census census;
    private final List<String> tokens = new ArrayList<>();
    private int next;

    final IntPredicate test;

    /** Whether the vertices' counts are wanted. */
    boolean counts;

    /** The last job named, whose counts are then the ones shown; else 0. */
    long job;

    Criteria(String text, Census census) {
        this.census = census;
        for (String token : text.replace("(", " ( ").replace(")", " ) ").split("\\s+", -1)) {
            if (!token.isEmpty()) {
                tokens.add(token);
            }
        }
        if (tokens.size() > MAX_TOKENS) {
            throw new InputException("the expression has more than " + MAX_TOKENS + " terms");
        }
        test = expression();
        if (next < tokens.size()) {
            throw new InputException("the expression has a ')' without a '('");
        }
    }

    private IntPredicate expression() {
        IntPredicate result = term();
        while (next < tokens.size() && !tokens.get(next).equals(")")) {
            boolean either = tokens.get(next).equals("or");
            next += either || tokens.get(next).equals("and") ? 1 : 0;
            result = either ? result.or(term()) : result.and(term());
        }
        return result;
    }

    private IntPredicate term() {
        if (next == tokens.size()) {
            throw new InputException("the expression ends where a term such as status=up should be");
        }
        String token = tokens.get(next++);
        if (token.equals("(")) {
            IntPredicate inner = expression();
            if (next++ == tokens.size()) {
                throw new InputException("the expression has a '(' without a ')'");
            }
            return inner;
        }
        int equals = token.indexOf('=');
        if (equals <= 0 || equals == token.length() - 1) {
            throw new InputException("'" + token + "' is not a term such as status=up");
        }
        return predicate(token.substring(0, equals), token.substring(equals + 1));
    }

    private IntPredicate predicate(String key, String value) {
        return switch (key) {
            case "status" -> either(key, value, "down", "up", census::isDown);
            case "sched-now" -> either(key, value, "allocated", "free", census.held(true)::get);
            case "sched-future" -> either(key, value, "reserved", "free", census.held(false)::get);
            case "jobid-alloc" -> census.usage(job(value), true).held::get;
            case "jobid-reserved" -> census.usage(job(value), false).held::get;
            case "jobid-span" -> census.usage(job(value))::counts;
            case "jobid-tag" -> census.usage(job(value)).touched::get;
            case "agfilter" -> agfilter(value.toLowerCase(Locale.ROOT));
            case "names" -> names(Hostlist.parse(value));
            case "property" -> position -> census.hasProperty(position, value);
            default -> throw new InputException(Suggestions.unknown("predicate", key, PREDICATES));
        };
    }

    private static IntPredicate either(String key, String value, String yes, String no, IntPredicate test) {
        if (!value.equalsIgnoreCase(yes) && !value.equalsIgnoreCase(no)) {
            throw new InputException(key + " must be " + yes + " or " + no + ", not '" + value + "'");
        }
        return value.equalsIgnoreCase(yes) ? test : test.negate();
    }

    private IntPredicate agfilter(String value) {
        boolean wanted = value.equals("true") || value.equals("t");
        if (!wanted && !value.equals("false") && !value.equals("f")) {
            throw new InputException("agfilter must be true or false, not '" + value + "'");
        }
        counts = wanted;
        return position -> wanted;
    }

    private IntPredicate names(Hostlist names) {
        return position -> names.contains(census.name(position));
    }

    private long job(String value) {
        try {
            job = Long.parseUnsignedLong(value);
            return job;
        } catch (NumberFormatException notANumber) {
            throw new InputException("'" + value + "' is not a job id");
        }
    }
}
