package dev.allot.io;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time as a log spells it.
 *
 * @param clock the seconds since 1970 that the clock showed
 * @param offset null if the text has none, so that it takes a zone to tell the instant
 */
public record Timestamp(long clock, @Nullable ZoneOffset offset) {
    private static final Pattern EPOCH = Pattern.compile("\\d{1,15}");
    private static final Pattern DATE = Pattern.compile("\\d{4}([-/.])\\d\\d?\\1\\d");
    private static final Pattern SPELLING = Pattern.compile(
            "(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)(?:(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?)?"
                    + "(?: ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)(?:\\[[\\w/+-]+])?)?",
            Pattern.CASE_INSENSITIVE);

    /** Returns whether the text begins as a date does, with the year. */
    public static boolean isDate(String text) {
        return DATE.matcher(text).lookingAt();
    }

    /** Reads a date with or without a time and an offset, or seconds since 1970. Empty if it is neither, or before 1970. */
    public static Optional<Timestamp> parse(String text) {
        Matcher parts = SPELLING.matcher(text);
        if (!parts.matches()) {
            return EPOCH.matcher(text).matches()
                    ? Optional.of(new Timestamp(Long.parseLong(text), ZoneOffset.UTC))
                    : Optional.empty();
        }
        try {
            long clock = LocalDateTime.of(
                            part(parts, 1),
                            part(parts, 3),
                            part(parts, 4),
                            part(parts, 5),
                            part(parts, 6),
                            part(parts, 7))
                    .toEpochSecond(ZoneOffset.UTC);
            String offset = parts.group(8);
            return Optional.of(new Timestamp(
                            clock,
                            offset == null
                                    ? null
                                    : Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset)))
                    .filter(time -> clock >= 0);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static int part(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    /** Returns what the clocks of a zone show at an instant. */
    public static Timestamp shownAt(long instant, ZoneId zone) {
        return new Timestamp(
                instant
                        + zone.getRules()
                                .getOffset(Instant.ofEpochSecond(instant))
                                .getTotalSeconds(),
                null);
    }

    /** Returns the seconds since 1970. The zone counts only without an offset; of an hour that it repeats, the first. */
    public long instantIn(ZoneId zone) {
        return offset != null
                ? clock - offset.getTotalSeconds()
                : local().atZone(zone).toEpochSecond();
    }

    public Timestamp plus(long seconds) {
        return new Timestamp(clock + seconds, offset);
    }

    private LocalDateTime local() {
        return LocalDateTime.ofEpochSecond(clock, 0, ZoneOffset.UTC);
    }

    @Override
    public String toString() {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local()) + (offset == null ? "" : offset.getId());
    }
}
