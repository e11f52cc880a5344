package dev.allot.sim.trace.sacct;

import dev.allot.io.Timestamp;
import dev.allot.notation.InputException;
import dev.allot.site.slurm.SlurmValues;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One record of a log, with its values read as Slurm prints them. An absent column reads as a blank. */
record SacctRow(SacctHeader header, List<String> values) {
    /** What a reader of durations and counts returns when there is no value. */
    static final long UNKNOWN = -1;

    private static final Pattern DURATION =
            Pattern.compile("(?:(?:(\\d{1,9})-)?(\\d{1,9}):)?(\\d{1,9}):([0-5]\\d)(?:\\.\\d+)?");

    boolean has(SacctColumn column) {
        return header.has(column);
    }

    /** Returns a row that {@code sacct} could have printed. */
    static SacctRow of(Map<SacctColumn, String> values) {
        return new SacctRow(
                new SacctHeader(
                        values.keySet().stream().map(column -> column.title).toList(), null),
                List.copyOf(values.values()));
    }

    /** Reads a value that decides nothing, and so may have been cut short. */
    String label(SacctColumn column) {
        int index = header.reading(column);
        return index < 0 ? "" : values.get(index).strip();
    }

    /** Reads a value for reports alone, so that its column still counts as having had no effect. */
    String peek(SacctColumn column) {
        return has(column) ? values.get(header.indexOf(column)).strip() : "";
    }

    String text(SacctColumn column) {
        String text = label(column);
        int[] widths = header.widths;
        if (widths != null && text.endsWith("+") && text.length() >= widths[header.indexOf(column)]) {
            throw new InputException("the column " + column.title + " is truncated, to " + InputException.quote(text)
                    + "; export with: " + SacctColumn.EXPORT);
        }
        return text;
    }

    @Nullable
    Timestamp time(SacctColumn column) {
        String text = text(column);
        if (isBlank(text)) {
            return null;
        }
        return Timestamp.parse(text).orElseThrow(() -> {
            String doubt = text.matches("\\d\\d?[/-]\\d\\d?[/-].*") ? ", which leaves no doubt what is the month" : "";
            return mismatch(column, "a time such as 2024-01-31T08:00:00+0100" + doubt, text);
        });
    }

    /** Reads {@code [[D-]HH:]MM:SS} as seconds. */
    long duration(SacctColumn column) {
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

    long count(SacctColumn column) {
        return isBlank(text(column)) ? UNKNOWN : as(column, SlurmValues::count);
    }

    /** Reads the first of these columns that is above 0. */
    long positive(SacctColumn... candidates) {
        for (SacctColumn column : candidates) {
            long count = count(column);
            if (count > 0) {
                return count;
            }
        }
        return UNKNOWN;
    }

    <T> T as(SacctColumn column, Function<String, T> reader) {
        String text = text(column);
        try {
            return reader.apply(text);
        } catch (InputException e) {
            throw new InputException(column.title + (e.reason().startsWith("must ") ? " " : ": ") + e.reason());
        }
    }

    private static long part(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
    }

    private static boolean isBlank(String text) {
        return SlurmValues.isNothing(text)
                || text.equalsIgnoreCase("partition_limit")
                || text.equalsIgnoreCase("invalid");
    }

    private static InputException mismatch(SacctColumn column, String expected, String text) {
        return new InputException(column.title + " must be " + expected + ", not " + InputException.quote(text));
    }
}
