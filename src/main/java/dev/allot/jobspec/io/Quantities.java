package dev.allot.jobspec.io;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.notation.Count;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;

/** Reads the counts and the duration of a jobspec. As in Fluxion, a number may stand in quotes. */
public final class Quantities {
    private Quantities() {}

    /** Reads a count in any of RFC 14's forms: a number, an idset or range in a string, or a range as a mapping. */
    public static Count count(Document value) {
        try {
            return switch (value.kind()) {
                case NUMBER -> Count.of(value.asLong());
                case STRING -> Count.parse(value.asString());
                case MAPPING -> range(value.allowOnly(Vocabulary.RANGE_KEYS));
                default -> throw value.mismatch("a whole number, an idset or a range");
            };
        } catch (InputException e) {
            throw e.at(value.location());
        }
    }

    private static Count range(Document range) {
        Document max = range.get("max");
        Document operator = range.get("operator");
        Document operand = range.get("operand");
        if ((operator == null) != (operand == null)) {
            throw range.error("'operator' and 'operand' must be given together");
        }
        return Count.range(
                positive(range.require("min")),
                max == null ? Count.UNBOUNDED : positive(max),
                operator == null ? '+' : operator(operator),
                operand == null ? 1 : positive(operand));
    }

    /** Reads the operator of a range. */
    public static char operator(Document value) {
        String text = value.asString();
        if (text.length() != 1 || !"+*^".contains(text)) {
            throw value.mismatch("+, * or ^");
        }
        return text.charAt(0);
    }

    /** Reads a whole number that is at least 1. */
    public static long positive(Document value) {
        if (!value.is(Kind.STRING)) {
            return value.asPositiveLong();
        }
        Count quoted = value.as(Count::parse);
        if (!quoted.isFixed()) {
            throw value.mismatch("a whole number");
        }
        return quoted.min();
    }

    /** Reads a duration as seconds, rounded up: a number, or a string that {@link Durations#parseLimit} reads. */
    public static long duration(Document value) {
        try {
            return value.is(Kind.STRING)
                    ? Durations.parseLimit(value.asString())
                    : Durations.ofSeconds(value.asDecimal());
        } catch (InputException e) {
            throw e.at(value.location());
        }
    }
}
