package dev.allot.calendar;

/**
 * Which positions of one node are held exclusively, over time. It is an array of steps, each a time and the words of
 * bits that hold from then on, and it ends with the time {@link #NEVER}. The first step is at time 0, and says nothing
 * about the past.
 *
 * <p>The idea: a job's cores on a node are one edit, and what is free for a window is one pass of ORs. Arrays are never
 * changed, so all the nodes with one history share one. Neighbouring steps always differ.
 */
public final class Sheet {
    public static final long NEVER = Long.MAX_VALUE;

    /** Steps passed at once in a search by time. Most times asked for are near the start, so halving would be slower. */
    private static final int LEAP = 6;

    private Sheet() {}

    static long[] idle(int words) {
        long[] sheet = new long[words + 2];
        sheet[words + 1] = NEVER;
        return sheet;
    }

    /** Returns the index of the step that is in force at a time. */
    public static int stepAt(long[] sheet, int words, long time) {
        int stride = words + 1;
        int step = 0;
        for (int leap = LEAP * stride; step + leap < sheet.length && sheet[step + leap] <= time; ) {
            step += leap;
        }
        while (sheet[step + stride] <= time) {
            step += stride;
        }
        return step;
    }

    /** Sets {@code held} to the bits that are set at any time from a step until {@code end}; returns the next step. */
    public static int union(long[] sheet, int words, int from, long end, long[] held) {
        int step = from;
        for (int word = 0; word < words; word++) {
            long bits = 0;
            for (step = from; sheet[step] < end; step += words + 1) {
                bits |= sheet[step + 1 + word];
            }
            held[word] = bits;
        }
        return step;
    }

    /** Returns whether any of the bits in one word is set at any time in a half-open interval. */
    static boolean meets(long[] sheet, int words, long start, long end, int word, long bits) {
        for (int step = stepAt(sheet, words, start); sheet[step] < end; step += words + 1) {
            if ((sheet[step + 1 + word] & bits) != 0) {
                return true;
            }
        }
        return false;
    }

    /**
     * Writes the sheet, less its steps before {@code now}, with bits flipped over an interval that starts no earlier.
     *
     * @param into has room for two steps more than the sheet
     * @return the length written
     */
    static int flip(long[] sheet, int words, long now, long start, long end, long[] bits, long[] into) {
        int stride = words + 1;
        int first = stepAt(sheet, words, now);
        int step = stepAt(sheet, words, start);
        int length = step - first + (Math.max(sheet[step], now) < start ? stride : 0);
        System.arraycopy(sheet, first, into, 0, length);
        for (long time = start; time < end; time = sheet[step]) {
            length = append(into, length, time, sheet, step, words, bits, -1L);
            step += stride;
        }
        step -= sheet[step] > end ? stride : 0;
        length = append(into, length, end, sheet, step, words, bits, 0);
        int rest = sheet.length - step - stride;
        System.arraycopy(sheet, step + stride, into, length, rest);
        into[0] = 0;
        return length + rest;
    }

    /** Adds a step unless it is like the one before; {@code flipped} is all ones or zero. */
    private static int append(
            long[] into, int length, long time, long[] sheet, int step, int words, long[] bits, long flipped) {
        boolean differs = length == 0;
        into[length] = time;
        for (int word = 0; word < words; word++) {
            long value = sheet[step + 1 + word] ^ (bits[word] & flipped);
            into[length + 1 + word] = value;
            differs = differs || value != into[length - words + word];
        }
        return differs ? length + words + 1 : length;
    }
}
