package dev.allot.sim.trace;

import static dev.allot.notation.InputException.quote;

import dev.allot.notation.InputException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of {@code sacct -P}, with its values read as Slurm prints them. An absent column reads as a blank. */
final class SacctRow {
    /** What a reader of times, durations and counts returns when there is no value. */
    static final long UNKNOWN = -1;

    private static final Set<String> BLANKS =
            Set.of("", "unknown", "none", "n/a", "unlimited", "partition_limit", "invalid");
    private static final Pattern DURATION =
            Pattern.compile("(?:(?:(\\d{1,9})-)?(\\d{1,9}):)?(\\d{1,9}):([0-5]\\d)(?:\\.\\d+)?");
    private static final Pattern COUNT = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?)(K?)");
    private static final Pattern EPOCH = Pattern.compile("\\d{1,18}");

    private final Map<String, Integer> columns;
    private final List<String> values;

    /** Pairs values with the columns, whose names are in lower case. */
    SacctRow(Map<String, Integer> columns, List<String> values) {
        this.columns = columns;
        this.values = values;
    }

    static String key(String column) {
        return column.strip().toLowerCase(Locale.ROOT);
    }

    boolean has(String column) {
        return columns.containsKey(key(column));
    }

    String text(String column) {
        Integer index = columns.get(key(column));
        return index == null ? "" : values.get(index).strip();
    }

    /** Reads a time as seconds since 1970. One without a zone is taken as it stands on the wall clock. */
    long time(String column) {
        String text = text(column);
        if (isBlank(text)) {
            return UNKNOWN;
        }
        if (EPOCH.matcher(text).matches()) {
            return Long.parseLong(text);
        }
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            long seconds = time instanceof OffsetDateTime zoned
                    ? zoned.toEpochSecond()
                    : ((LocalDateTime) time).toEpochSecond(ZoneOffset.UTC);
            if (seconds < 0) {
                throw mismatch(column, "a time after 1970", text);
            }
            return seconds;
        } catch (DateTimeException e) {
            throw mismatch(column, "a time such as 2024-01-31T08:00:00", text);
        }
    }

    /** Reads {@code [[D-]HH:]MM:SS} as seconds. */
    long duration(String column) {
        String text = text(column);
        if (isBlank(text)) {
            return UNKNOWN;
        }
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            throw mismatch(column, "a duration such as 1-12:00:00", text);
        }
        return ((part(parts, 1) * 24 + part(parts, 2)) * 60 + part(parts, 3)) * 60 + part(parts, 4);
    }

    /** Reads the first of these columns that is above 0. Slurm may shorten 2048 to {@code 2K}. */
    long positive(String... candidates) {
        for (String column : candidates) {
            long count = isBlank(text(column)) ? UNKNOWN : count(column, text(column));
            if (count > 0) {
                return count;
            }
        }
        return UNKNOWN;
    }

    /** Reads one entry of a list such as {@code cpu=8,gres/gpu=2}, or else the sum of its kinds, as in {@code gres/gpu:a100}. */
    long tres(String column, String name) {
        long kinds = 0;
        for (String entry : text(column).split(",", -1)) {
            String[] pair = entry.strip().split("=", 2);
            if (pair.length < 2 && !entry.isEmpty()) {
                throw mismatch(column, "a list such as cpu=8,node=1", text(column));
            }
            if (pair[0].equals(name)) {
                return count(column, pair[1]);
            }
            kinds += pair[0].startsWith(name + ":") ? count(column, pair[1]) : 0;
        }
        return kinds;
    }

    private static long count(String column, String text) {
        Matcher parts = COUNT.matcher(text);
        if (parts.matches()) {
            BigDecimal count = new BigDecimal(parts.group(1))
                    .multiply(BigDecimal.valueOf(parts.group(2).isEmpty() ? 1 : 1024));
            if (count.stripTrailingZeros().scale() <= 0) {
                return count.longValue();
            }
        }
        throw mismatch(column, "a whole number (use sacct --noconvert)", text);
    }

    private static long part(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
    }

    private static boolean isBlank(String text) {
        return BLANKS.contains(key(text));
    }

    private static InputException mismatch(String column, String expected, String text) {
        return new InputException(column + " must be " + expected + ", not " + quote(text));
    }
}
