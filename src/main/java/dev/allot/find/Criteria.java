package dev.allot.find;

import dev.allot.calendar.Booking;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
            "property",
            "type");

    private final ResourceGraph graph;

    /** Without one, the test takes vertices in place of positions, and knows no state. */
    private final @Nullable Census state;

    private final List<String> tokens = new ArrayList<>();
    private final boolean inherits;
    private int next;

    final IntPredicate test;

    /** Whether the vertices' counts are wanted. */
    boolean counts;

    /** The last job named, whose counts are then the ones shown; else 0. */
    long job;

    /** Whether some term is about status, or about what all jobs together hold. */
    boolean asksForState;

    /** The jobs whose holdings the terms ask for; null if none does. */
    @Nullable
    Predicate<Booking> holders;

    /** With {@code inherits}, a name, type or property counts for all beneath its vertex too. */
    Criteria(String text, ResourceGraph graph, @Nullable Census state, boolean inherits) {
        this.graph = graph;
        this.state = state;
        this.inherits = inherits;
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
        asksForState |= key.equals("status") || key.startsWith("sched-");
        return switch (key) {
            case "status" -> either(key, value, "down", "up", census()::isDown);
            case "sched-now" -> held(key, value, "allocated", true);
            case "sched-future" -> held(key, value, "reserved", false);
            case "jobid-alloc" -> census().usage(job(value), true).held::get;
            case "jobid-reserved" -> census().usage(job(value), false).held::get;
            case "jobid-span" -> census().usage(job(value))::counts;
            case "jobid-tag" -> census().usage(job(value)).touched::get;
            case "agfilter" -> agfilter(value.toLowerCase(Locale.ROOT));
            case "names" -> inherited(names(Hostlist.parse(value)));
            case "property" -> inherited(position -> hasProperty(position, value));
            case "type" -> inherited(type(value));
            default -> throw new InputException(Suggestions.unknown("predicate", key, PREDICATES));
        };
    }

    private Census census() {
        if (state == null) {
            throw new InputException("only type, names and property can choose vertices here");
        }
        return state;
    }

    private int vertex(int position) {
        return state == null ? position : state.topology().vertex(position);
    }

    /** Fluxion looks a property up in lower case, so that spelling is found too. */
    private boolean hasProperty(int position, String key) {
        Map<String, String> properties = graph.properties(vertex(position));
        return properties.containsKey(key) || properties.containsKey(key.toLowerCase(Locale.ROOT));
    }

    private IntPredicate held(String key, String value, String word, boolean running) {
        if (value.equalsIgnoreCase(word)) {
            addHolders(booking -> booking.isRunning() == running);
        }
        return either(key, value, word, "free", census().held(running)::get);
    }

    private void addHolders(Predicate<Booking> more) {
        holders = holders == null ? more : holders.or(more);
    }

    private IntPredicate inherited(IntPredicate own) {
        if (!inherits) {
            return own;
        }
        Topology topology = census().topology();
        BitSet within = new BitSet();
        for (int at = Topology.ROOT; at < topology.count(); at = within.nextClearBit(at + 1)) {
            if (own.test(at)) {
                within.set(at, topology.end(at));
            }
        }
        return within::get;
    }

    private IntPredicate type(String name) {
        int type = graph.typeNamed(name);
        if (type < 0) {
            List<String> known = IntStream.range(0, graph.typeCount())
                    .mapToObj(graph::typeName)
                    .toList();
            throw new InputException(Suggestions.unknown("type", name, known));
        }
        return position -> graph.typeOf(vertex(position)) == type;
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
        return position -> names.contains(graph.name(vertex(position)));
    }

    private long job(String value) {
        try {
            long named = Long.parseUnsignedLong(value);
            addHolders(booking -> booking.job() == named);
            job = named;
            return job;
        } catch (NumberFormatException notANumber) {
            throw new InputException("'" + value + "' is not a job id");
        }
    }
}
