package dev.allot.io;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
            "(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)(?:(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?"
                    + "(?:\\h?([AP])M)?)?(?: ?([A-Z]{1,4}|[+-]\\d\\d(?::?\\d\\d)?)(?:\\[[\\w/+-]+])?)?",
            Pattern.CASE_INSENSITIVE);

    /** The other orders that leave no doubt which is the day. */
    private static final List<Pattern> YEAR_LATER = Stream.of(
                    "(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4})(?<rest>.*)",
                    "(?<day>\\d\\d?)\\.?[ -](?<month>[a-z]{3,9})\\.?[ -](?<year>\\d{4})(?<rest>.*)",
                    "(?<month>[a-z]{3,9})\\.? +(?<day>\\d\\d?),? (?<year>\\d{4})(?<rest>.*)",
                    "(?<month>[a-z]{3,9}) +(?<day>\\d\\d?)(?<rest> .+) (?<year>\\d{4})")
            .map(order ->
                    Pattern.compile("(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + order, Pattern.CASE_INSENSITIVE))
            .toList();

    /** The common names of offsets, by their hours. CST, IST and BST each stand for several, and are left out. */
    private static final Map<Integer, List<String>> ZONES = Map.of(
            -7, List.of("PDT", "MST"),
            -8, List.of("PST"),
            -6, List.of("MDT"),
            -5, List.of("EST"),
            -4, List.of("EDT"),
            0, List.of("Z", "UTC", "GMT", "WET"),
            1, List.of("CET", "WEST"),
            2, List.of("CEST", "EET"),
            3, List.of("EEST"),
            9, List.of("JST", "KST"));

    /** Returns whether the text begins as a date does. */
    public static boolean isDate(String text) {
        return DATE.matcher(yearFirst(text)).lookingAt();
    }

    private static String yearFirst(String text) {
        if (DATE.matcher(text).lookingAt()) {
            return text;
        }
        return YEAR_LATER.stream()
                .map(order -> order.matcher(text))
                .filter(Matcher::matches)
                .findFirst()
                .map(date -> date.group("year") + "-" + month(date.group("month")) + "-" + date.group("day")
                        + date.group("rest"))
                .orElse(text);
    }

    private static String month(String text) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(month -> Integer.toString(month.getValue()))
                .orElse(text);
    }

    /** Reads a date with or without a time and an offset, or seconds since 1970. Empty if it is neither, or before 1970. */
    public static Optional<Timestamp> parse(String text) {
        if (EPOCH.matcher(text).matches()) {
            return Optional.of(new Timestamp(Long.parseLong(text), ZoneOffset.UTC));
        }
        Matcher parts = SPELLING.matcher(yearFirst(text));
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            long clock = LocalDateTime.of(
                            part(parts, 1),
                            part(parts, 3),
                            part(parts, 4),
                            hour(part(parts, 5), parts.group(8)),
                            part(parts, 6),
                            part(parts, 7))
                    .toEpochSecond(ZoneOffset.UTC);
            String offset = parts.group(9);
            return Optional.of(new Timestamp(clock, offset == null ? null : offset(offset)))
                    .filter(time -> clock >= 0);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static int hour(int shown, @Nullable String half) {
        return half == null
                ? shown
                : ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(shown) % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
    }

    private static ZoneOffset offset(String text) {
        return ZONES.entrySet().stream()
                .filter(zone -> zone.getValue().contains(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(zone -> ZoneOffset.ofHours(zone.getKey()))
                .orElseGet(() -> ZoneOffset.of(text));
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
