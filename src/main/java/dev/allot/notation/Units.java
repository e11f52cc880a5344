package dev.allot.notation;

import java.math.BigInteger;

/** The units of pools: B, kB (or KB) to PB in powers of 1000, KiB to PiB in powers of 1024, and W, kW (or KW), MW. */
public final class Units {
    private Units() {}

    /**
     * Converts a non-negative amount, rounding up. Equal names always convert, known or not.
     *
     * @throws InputException if the units do not convert, or the result overflows
     */
    public static long convert(long amount, String from, String to) {
        if (from.equals(to)) {
            return amount;
        }
        if (!convertible(from, to)) {
            throw new InputException(
                    "unit " + InputException.quote(from) + " does not convert to " + InputException.quote(to));
        }
        BigInteger converted = BigInteger.valueOf(amount)
                .multiply(BigInteger.valueOf(sizeOf(from)))
                .add(BigInteger.valueOf(sizeOf(to) - 1))
                .divide(BigInteger.valueOf(sizeOf(to)));
        if (converted.bitLength() >= Long.SIZE) {
            throw new InputException(amount + " " + from + " is too large to count in " + to);
        }
        return converted.longValue();
    }

    /** Returns whether two units are the same, or both measure bytes, or both measure power. */
    public static boolean convertible(String from, String to) {
        return from.equals(to) || (knownSize(from) > 0 && knownSize(to) > 0 && from.endsWith("W") == to.endsWith("W"));
    }

    /** Returns the size of a unit in bytes or watts, or 1 if it is unknown. */
    public static long sizeOf(String unit) {
        return Math.max(1, knownSize(unit));
    }

    private static long knownSize(String unit) {
        return switch (unit) {
            case "B", "W" -> 1;
            case "kB", "KB", "kW", "KW" -> 1_000;
            case "MB", "MW" -> 1_000_000;
            case "GB" -> 1_000_000_000;
            case "TB" -> 1_000_000_000_000L;
            case "PB" -> 1_000_000_000_000_000L;
            case "KiB" -> 1L << 10;
            case "MiB" -> 1L << 20;
            case "GiB" -> 1L << 30;
            case "TiB" -> 1L << 40;
            case "PiB" -> 1L << 50;
            default -> 0;
        };
    }
}
