package dev.allot.calendar;

/** Bit sets as bare words, for the inner loops that combine them a word at a time. */
public final class Bits {
    private Bits() {}

    /** Returns the words for so many bits, and for one more. */
    public static long[] none(int bits) {
        return new long[bits / Long.SIZE + 1];
    }

    /** Returns the first set bit in a half-open range, or else the range's end. */
    public static int next(long[] words, int from, int to) {
        for (int word = from >>> 6; word << 6 < to; word++) {
            long found = word << 6 < from ? words[word] & (-1L << from) : words[word];
            if (found != 0) {
                return Math.min(to, (word << 6) + Long.numberOfTrailingZeros(found));
            }
        }
        return to;
    }

    /** Returns the first clear bit in a half-open range, or else the range's end. */
    public static int nextClear(long[] words, int from, int to) {
        for (int word = from >>> 6; word << 6 < to; word++) {
            long found = word << 6 < from ? ~words[word] & (-1L << from) : ~words[word];
            if (found != 0) {
                return Math.min(to, (word << 6) + Long.numberOfTrailingZeros(found));
            }
        }
        return to;
    }

    public static boolean get(long[] words, int bit) {
        return (words[bit >>> 6] & (1L << bit)) != 0;
    }

    /** Sets a half-open range of bits. */
    public static void set(long[] words, int from, int to) {
        if (from >= to) {
            return;
        }
        int last = (to - 1) >>> 6;
        long bits = -1L << from;
        for (int word = from >>> 6; word < last; word++, bits = -1L) {
            words[word] |= bits;
        }
        words[last] |= bits & (-1L >>> -to);
    }

    /** Returns those bits of one word that lie in a half-open range. */
    public static long range(int word, int from, int to) {
        int low = from - (word << 6);
        int high = to - (word << 6);
        if (low >= Long.SIZE || high <= 0) {
            return 0;
        }
        return (low <= 0 ? -1L : -1L << low) & (high >= Long.SIZE ? -1L : ~(-1L << high));
    }

    /** Returns the 64 bits from any bit on. The array has a word to spare at its end. */
    public static long wordAt(long[] words, int bit) {
        return words[bit >>> 6] >>> bit | words[(bit >>> 6) + 1] << 1 << ~bit;
    }

    /** Returns the 64 bits from any bit downward, that one lowest. */
    public static long downFrom(long[] words, int bit) {
        long bits = words[bit >>> 6] << ~bit | (bit < Long.SIZE ? 0 : words[(bit >>> 6) - 1] >>> 1 >>> bit);
        return bits == 0 ? 0 : Long.reverse(bits);
    }

    /** Flips some of the 64 bits from any bit on. The array has a word to spare at its end. */
    public static void flipAt(long[] words, int bit, long bits) {
        words[bit >>> 6] ^= bits << bit;
        words[(bit >>> 6) + 1] ^= bits >>> 1 >>> ~bit;
    }

    public static long count(long[] words) {
        long count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** Counts the set bits in a half-open range that is not empty. */
    public static int count(long[] words, int from, int to) {
        int last = (to - 1) >>> 6;
        long bits = words[from >>> 6] & (-1L << from);
        int count = 0;
        for (int word = from >>> 6; word < last; bits = words[++word]) {
            count += Long.bitCount(bits);
        }
        return count + Long.bitCount(bits & (-1L >>> -to));
    }
}
