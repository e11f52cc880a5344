package dev.allot.io;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Dates and times as logs spell them, in seconds since 1970. One without a zone is taken as it stands on the clock. */
public final class Timestamps {
    private static final Pattern EPOCH = Pattern.compile("\\d{1,18}");
    private static final int DATE_LENGTH = "2024-01-31".length();

    private Timestamps() {}

    /** Returns whether the text begins as a date does, with the year. */
    public static boolean isDate(String text) {
        return text.length() >= DATE_LENGTH && "-/".indexOf(text.charAt(4)) >= 0 && text.charAt(7) == text.charAt(4);
    }

    /** Reads a date with or without a time of day, or a number of seconds. Empty if it is neither, or before 1970. */
    public static OptionalLong parse(String text) {
        if (!isDate(text)) {
            return EPOCH.matcher(text).matches() ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
        }
        String iso = text.replace(' ', 'T').replace('/', '-') + (text.length() == DATE_LENGTH ? "T00:00" : "");
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(iso);
            long seconds = time.isSupported(ChronoField.OFFSET_SECONDS)
                    ? OffsetDateTime.from(time).toEpochSecond()
                    : LocalDateTime.from(time).toEpochSecond(ZoneOffset.UTC);
            return seconds < 0 ? OptionalLong.empty() : OptionalLong.of(seconds);
        } catch (DateTimeException e) {
            return OptionalLong.empty();
        }
    }

    public static String format(long seconds) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
    }
}
