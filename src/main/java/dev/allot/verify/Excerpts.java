package dev.allot.verify;

import java.util.Arrays;

/** Shortens two long texts to the place where they part. */
final class Excerpts {
    private static final int WIDTH = 70;
    private static final int LEAD = 25;

    private Excerpts() {}

    /** Returns, say, {@code is 'a', expected 'b'}. */
    static String contrast(String got, String expected) {
        int parting = Arrays.mismatch(got.toCharArray(), expected.toCharArray());
        int from = Math.max(got.length(), expected.length()) <= WIDTH ? 0 : Math.max(0, parting - LEAD);
        return (got.isEmpty() ? "is missing" : "is '" + excerpt(got, from) + "'")
                + (expected.isEmpty() ? ", expected none" : ", expected '" + excerpt(expected, from) + "'");
    }

    private static String excerpt(String text, int from) {
        int to = Math.min(text.length(), from + WIDTH);
        return (from > 0 ? "..." : "") + text.substring(from, to) + (to < text.length() ? "..." : "");
    }
}
