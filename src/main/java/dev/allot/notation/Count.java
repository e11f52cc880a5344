package dev.allot.notation;

import org.jspecify.annotations.Nullable;

/**
 * How many of a resource a request accepts (RFC 14): one number, an idset of numbers, or an RFC 45 range. Every
 * allowed value is at least 1. Immutable; two counts are equal when they print alike.
 */
public final class Count {
    /** The {@link #max} of a range that has none. */
    public static final long UNBOUNDED = Long.MAX_VALUE;

    private final long min;
    private final long max;
    private final char operator;
    private final long operand;

    /** The allowed values when they are listed one by one, and then the operator plays no part. */
    private final @Nullable IdSet listed;

    private Count(long min, long max, char operator, long operand, @Nullable IdSet listed) {
        this.min = min;
        this.max = max;
        this.operator = operator;
        this.operand = operand;
        this.listed = listed;
    }

    /**
     * Returns the count that allows one value.
     *
     * @throws InputException if it is below 1
     */
    public static Count of(long value) {
        if (value < 1) {
            throw new InputException("a count must be at least 1, not " + value);
        }
        return range(value, value, '+', 1);
    }

    /**
     * Returns the count that allows {@code min} and each value reached from it by the operator, up to {@code max}.
     *
     * @param max inclusive, or {@link #UNBOUNDED}
     * @param operator {@code +}, {@code *} or {@code ^}
     * @throws InputException if RFC 14 forbids the combination
     */
    public static Count range(long min, long max, char operator, long operand) {
        String fault = fault(min, max, operator, operand);
        if (fault != null) {
            throw new InputException(fault);
        }
        Count asWritten = new Count(min, max, operator, operand, null);
        return max == UNBOUNDED ? asWritten : new Count(min, asWritten.largestAtMost(max), operator, operand, null);
    }

    private static @Nullable String fault(long min, long max, char operator, long operand) {
        if (operator != '+' && operator != '*' && operator != '^') {
            return "the operator must be +, * or ^";
        }
        if (min < 1) {
            return "a count must be at least 1, not " + min;
        }
        if (min == UNBOUNDED) {
            return "a count of " + min + " is too large";
        }
        if (max < min) {
            return "the maximum " + max + " is below the minimum " + min;
        }
        int leastOperand = operator == '+' ? 1 : 2;
        if (operand < leastOperand) {
            return "the operand of " + operator + " must be at least " + leastOperand;
        }
        return operator == '^' && min < 2 ? "the minimum of a ^ range must be at least 2" : null;
    }

    /**
     * Reads a count such as {@code 4}, {@code 4,9,16}, {@code 2+} or {@code [1-16:2:*]}.
     *
     * @throws SyntaxException if the text is neither an idset of positive numbers nor an RFC 45 range
     */
    public static Count parse(String text) {
        Cursor in = new Cursor("count", text);
        return text.indexOf(',') >= 0 ? parseList(in) : parseRange(in);
    }

    private static Count parseList(Cursor in) {
        IdSet values = IdSet.parse(in);
        if (values.contains(0)) {
            throw in.error(0, "a count must be at least 1, not 0");
        }
        return new Count(values.rangeStart(0), values.floor(UNBOUNDED), '+', 1, values);
    }

    private static Count parseRange(Cursor in) {
        boolean bracketed = in.accept('[');
        long min = in.number();
        long max = min;
        long operand = 1;
        char operator = '+';
        boolean open = in.accept('+');
        if (open || in.accept('-')) {
            max = open ? UNBOUNDED : in.number();
            if (in.accept(':')) {
                operand = in.number();
                operator = in.accept(':') ? parseOperator(in) : '+';
            }
        }
        if (bracketed) {
            in.expect(']');
        }
        in.expectEnd();
        String fault = fault(min, max, operator, operand);
        if (fault != null) {
            throw in.error(0, fault);
        }
        return range(min, max, operator, operand);
    }

    private static char parseOperator(Cursor in) {
        char operator = in.peek();
        if (!in.accept('+') && !in.accept('*') && !in.accept('^')) {
            throw in.error(in.index(), "the operator must be +, * or ^");
        }
        return operator;
    }

    /** Returns the smallest allowed value. */
    public long min() {
        return min;
    }

    /** Returns the largest allowed value, or {@link #UNBOUNDED}. */
    public long max() {
        return max;
    }

    /** Returns whether exactly one value is allowed. */
    public boolean isFixed() {
        return min == max;
    }

    /** Returns the largest allowed value that is at most {@code limit}, or 0 if there is none. */
    public long largestAtMost(long limit) {
        if (limit < min) {
            return 0;
        }
        long ceiling = Math.min(limit, max);
        if (listed != null) {
            return listed.floor(ceiling);
        }
        if (operator == '+') {
            return ceiling - (ceiling - min) % operand;
        }
        long value = min;
        for (long next = value; next > 0; next = step(value, ceiling)) {
            value = next;
        }
        return value;
    }

    /** Returns the value after {@code value} in a * or ^ range, or 0 if that would pass the ceiling. */
    private long step(long value, long ceiling) {
        long factor = operator == '*' ? operand : value;
        long next = value;
        for (long times = operator == '*' ? 1 : operand - 1; times > 0; times--) {
            if (next > ceiling / factor) {
                return 0;
            }
            next *= factor;
        }
        return next;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Count count
                && min == count.min
                && max == count.max
                && (isFixed() || toString().equals(count.toString()));
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(min) + Long.hashCode(max);
    }

    /** Returns the shortest form that {@link #parse} reads. */
    @Override
    public String toString() {
        if (listed != null) {
            return listed.toString();
        }
        if (isFixed()) {
            return Long.toString(min);
        }
        String span = max == UNBOUNDED ? min + "+" : min + "-" + max;
        if (operator != '+') {
            return span + ":" + operand + ":" + operator;
        }
        return operand == 1 ? span : span + ":" + operand;
    }
}
