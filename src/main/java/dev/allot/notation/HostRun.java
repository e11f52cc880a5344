package dev.allot.notation;

import org.jspecify.annotations.Nullable;

/**
 * Hosts that differ only in a consecutive number, or one host without a number.
 *
 * @param width the number is padded with zeros to this many digits; 0 when the prefix is the whole name
 */
record HostRun(String prefix, long first, long last, int width, String suffix) {

    /** Returns the run of one host, whose trailing digits are its number. */
    static HostRun of(String host) {
        int start = host.length();
        while (start > 0 && Cursor.isDigit(host.charAt(start - 1))) {
            start--;
        }
        int width = host.length() - start;
        if (width == 0 || width > Cursor.MAX_DIGITS) {
            return new HostRun(host, 0, 0, 0, "");
        }
        long number = Long.parseLong(host, start, host.length(), 10);
        return new HostRun(host.substring(0, start), number, number, width, "");
    }

    long size() {
        return last - first + 1;
    }

    /** Returns the hosts in a half-open range of offsets. */
    HostRun part(long from, long to) {
        return new HostRun(
                prefix, first + from, first + to - 1, width == 0 ? 0 : spelledLength(first + from, width), suffix);
    }

    String host(long offset) {
        return width == 0 ? prefix : prefix + spell(first + offset) + suffix;
    }

    boolean contains(String host) {
        if (width == 0) {
            return host.equals(prefix);
        }
        int start = prefix.length();
        int end = host.length() - suffix.length();
        if (end - start < width || end - start > Cursor.MAX_DIGITS) {
            return false;
        }
        long number = 0;
        for (int i = start; i < end; i++) {
            if (!Cursor.isDigit(host.charAt(i))) {
                return false;
            }
            number = number * 10 + (host.charAt(i) - '0');
        }
        return number >= first
                && number <= last
                && end - start == spelledLength(number, width)
                && host.startsWith(prefix)
                && host.endsWith(suffix);
    }

    /** Returns this run extended by {@code next}, or null if one run cannot spell the hosts of both. */
    @Nullable
    HostRun join(HostRun next) {
        if (last + 1 != next.first || !sameStem(next) || !next.readsTheSameAt(width)) {
            return null;
        }
        return new HostRun(prefix, first, next.last, width, suffix);
    }

    /** Returns whether both runs are numbered and have the same prefix and suffix. */
    boolean sameStem(HostRun other) {
        return width > 0 && other.width > 0 && prefix.equals(other.prefix) && suffix.equals(other.suffix);
    }

    /** Returns the width that this run imposes on the rest of a bracket that it opens, or 0 if it has no padding. */
    int padding() {
        return readsTheSameAt(1) ? 0 : width;
    }

    /** Returns whether the run keeps its names after an opening run with this {@link #padding}. */
    boolean survivesPadding(int padding) {
        return padding() > 0 || spelledLength(first, width) >= padding;
    }

    /** Returns the numbers as they stand in brackets, such as {@code 08-12}. */
    String numbers() {
        return first == last ? spell(first) : spell(first) + "-" + spell(last);
    }

    private boolean readsTheSameAt(int otherWidth) {
        return spelledLength(first, width) == spelledLength(first, otherWidth);
    }

    private String spell(long number) {
        String digits = Long.toString(number);
        return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
    }

    private static int spelledLength(long number, int width) {
        int digits = 1;
        for (long rest = number / 10; rest > 0; rest /= 10) {
            digits++;
        }
        return Math.max(digits, width);
    }
}
