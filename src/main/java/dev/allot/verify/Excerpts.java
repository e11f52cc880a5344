package dev.allot.verify;

import java.util.Arrays;

/** Shortens two long texts to the place where they part. */
final class Excerpts {
    private static final int WIDTH = 70;
    private static final int LEAD = 25;

    private Excerpts() {}

    /** Returns, say, {@code is 'a', expected 'b'}. */
    static String contrast(String got, String expected) {
        return contrast(got, expected, WIDTH);
    }

    static String contrast(String got, String expected, int width) {
        int parting = Arrays.mismatch(got.toCharArray(), expected.toCharArray());
        int from = Math.max(got.length(), expected.length()) <= width ? 0 : Math.max(0, parting - LEAD);
        return (got.isEmpty() ? "is missing" : "is '" + excerpt(got, from, width) + "'")
                + (expected.isEmpty() ? ", expected none" : ", expected '" + excerpt(expected, from, width) + "'");
    }

    static String excerpt(String text, int from, int width) {
        int to = Math.min(text.length(), from + width);
        // Half a surrogate pair is no character, and the JUnit report could not hold it.
        String part = text.substring(from, to).replaceAll("\\p{Cs}", "");
        return (from > 0 ? "..." : "") + part + (to < text.length() ? "..." : "");
    }
}
