package dev.allot.match.rules;

/** Arithmetic on non-negative amounts that stops at "more than any machine has" instead of overflowing. */
public final class Amounts {
    public static final long UNLIMITED = Long.MAX_VALUE;

    private Amounts() {}

    public static long plus(long a, long b) {
        long sum = a + b;
        return sum < 0 ? UNLIMITED : sum;
    }

    public static long times(long a, long b) {
        long product = a * b;
        return (a | b) >>> 31 == 0 || (Math.multiplyHigh(a, b) == 0 && product >= 0) ? product : UNLIMITED;
    }

    public static long divideUp(long a, long b) {
        return a / b + (a % b == 0 ? 0 : 1);
    }
}
