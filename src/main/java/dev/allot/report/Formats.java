package dev.allot.report;

import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** How figures are written for people. */
final class Formats {
    /** Any other locale, the root one too, would first have its data loaded. */
    private static final Locale PLAIN = Locale.US;

    private Formats() {}

    static String count(long count) {
        return String.format(PLAIN, "%,d", count);
    }

    static String decimal(double value) {
        return String.format(PLAIN, "%.2f", value);
    }

    static String percent(double share) {
        return String.format(PLAIN, "%.1f%%", 100 * share);
    }

    /** Returns {@code [D-]HH:MM:SS}, as Slurm writes durations. */
    static String duration(double seconds) {
        long whole = Math.round(Math.abs(seconds));
        String clock = String.format(PLAIN, "%02d:%02d:%02d", whole / 3600 % 24, whole / 60 % 60, whole % 60);
        return (seconds < 0 && whole > 0 ? "-" : "") + (whole < 86_400 ? clock : whole / 86_400 + "-" + clock);
    }

    /** Returns a time for a sentence: in hours, unless it is too short for them. {@code beside} is the one compared with it. */
    static String hours(double seconds, double beside) {
        if (seconds >= (beside >= 1800 ? 360 : 1800)) {
            return String.format(PLAIN, "%,.1f h", seconds / 3600);
        }
        return seconds < 60 ? Math.round(seconds) + " s" : String.format(PLAIN, "%.1f min", seconds / 60);
    }

    /** Returns a list such as {@code core 61.0%, gpu 5.2%}. */
    static String shares(Map<String, Double> byType) {
        StringJoiner list = new StringJoiner(", ");
        byType.forEach((type, share) -> list.add(type + " " + percent(share)));
        return list.toString();
    }

    /** Returns a list such as {@code 16 node, 512 GiB memory}. */
    static String amounts(Map<String, Workload.Amount> amounts) {
        StringJoiner list = new StringJoiner(", ");
        amounts.forEach((type, amount) -> list.add(count(amount.total()) + " " + (amount.unit() + " " + type).strip()));
        return list.toString();
    }
}
