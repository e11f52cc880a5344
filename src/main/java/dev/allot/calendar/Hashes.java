package dev.allot.calendar;

/** 64-bit hashes, long enough that equal hashes are taken for equal states. */
public final class Hashes {
    private Hashes() {}

    /** Combines two values with SplitMix64's finaliser. */
    public static long mix(long a, long b) {
        return scramble(scramble(a + 0x9E3779B97F4A7C15L) + b);
    }

    private static long scramble(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
