package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.allot.io.Timestamp;
import dev.allot.sim.trace.LogZone;
import dev.allot.sim.trace.TraceBuilder;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the times of one log into instants, and finds out what they say of the site's time zone. */
final class LogClock {
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;
    /** The times of a row may be so far from adding up. */
    private static final long SLACK = 60;

    private static final Pattern SOON = Pattern.compile("now(?:\\+(\\d{1,9})(?:([smhdw])[a-z]*)?)?");
    private static final Map<String, Long> UNITS = Map.of("m", 60L, "h", HOUR, "d", DAY, "w", 7 * DAY);
    private static final Pattern TIME_OF_DAY = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?");
    private static final Map<String, String> NAMED_TIMES =
            Map.of("midnight", "0:00", "tomorrow", "0:00", "noon", "12:00", "fika", "15:00", "teatime", "16:00");

    private final TraceBuilder trace;
    private final @Nullable ZoneId given;
    private final ZoneId zone;
    /** By day and offset, an instant that was written with that offset. */
    private final Map<List<Object>, Timestamp> offsetsSeen = new HashMap<>();

    private boolean hasLocalTimes;
    private boolean hasInstants;

    /** Seconds since 1970, or {@link SacctRow#UNKNOWN}. */
    record Times(long submit, long eligible, long start, long end) {}

    LogClock(TraceBuilder trace) {
        this.trace = trace;
        given = trace.context().zone();
        zone = requireNonNullElse(given, ZoneOffset.UTC);
    }

    /**
     * @param elapsed Slurm's own count, or {@link SacctRow#UNKNOWN}. It tells which of a repeated hour is meant.
     * @param mayGoOn whether the job may have run again, which can write that run's Eligible over this one's
     */
    Times read(SacctRow row, long elapsed, boolean mayGoOn) {
        long submit = instant(row, SacctColumn.SUBMIT);
        long start = instant(row, SacctColumn.START);
        long end = instant(row, SacctColumn.END);
        // Clocks go back an hour, at night. What is left of a resized job may start before its Submit at any time.
        boolean startsEarly = start < submit - SLACK && start >= submit - HOUR && submit % DAY < 4 * HOUR;
        boolean jumps =
                start > 0 && (startsEarly || (elapsed > 0 && end > 0 && Math.abs(end - start - elapsed) == HOUR));
        if (jumps && hasLocalTimes && given == null) {
            trace.note("the clocks seem to have changed during the log, which shifts the later jobs by an hour;"
                    + " give its zone with --timezone");
        }
        start = notBefore(Math.max(submit, elapsed < 0 ? 0 : end - elapsed - SLACK), start);
        long eligible = notBefore(submit, instant(row, SacctColumn.ELIGIBLE));
        return new Times(
                submit,
                mayGoOn && start > 0 && eligible > start ? submit : eligible,
                start,
                notBefore(Math.max(submit, start + Math.max(0, elapsed - SLACK)), end));
    }

    private long instant(SacctRow row, SacctColumn column) {
        Timestamp time = row.time(column);
        if (time == null) {
            return SacctRow.UNKNOWN;
        }
        ZoneOffset offset = time.offset();
        hasLocalTimes |= offset == null;
        hasInstants |= offset != null;
        if (offset != null && Timestamp.isDate(row.text(column))) {
            offsetsSeen.putIfAbsent(List.of(time.clock() / DAY, offset), time);
        }
        return time.instantIn(zone);
    }

    /** Returns the zone in which the user of a row's job typed times. */
    ZoneId usersZone(SacctRow row) {
        Timestamp submit = row.time(SacctColumn.SUBMIT);
        return given != null || submit == null ? zone : requireNonNullElse(submit.offset(), zone);
    }

    /** Reads the {@code --begin} of a job that is submitted at {@code now}. */
    static OptionalLong begin(String typed, long now, ZoneId zone) {
        String text = typed.toLowerCase(Locale.ROOT);
        Matcher soon = SOON.matcher(text);
        if (soon.matches()) {
            long unit = UNITS.getOrDefault(requireNonNullElse(soon.group(2), ""), 1L);
            return OptionalLong.of(now + unit * Long.parseLong(requireNonNullElse(soon.group(1), "0")));
        }
        Matcher ofDay = TIME_OF_DAY.matcher(NAMED_TIMES.getOrDefault(text, text));
        if (ofDay.matches()) {
            ZonedDateTime today = Instant.ofEpochSecond(now)
                    .atZone(zone)
                    .with(LocalTime.of(
                            Integer.parseInt(ofDay.group(1)),
                            Integer.parseInt(ofDay.group(2)),
                            Integer.parseInt(requireNonNullElse(ofDay.group(3), "0"))));
            return OptionalLong.of(
                    today.plusDays(today.toEpochSecond() < now ? 1 : 0).toEpochSecond());
        }
        return Timestamp.parse(typed).stream()
                .mapToLong(time -> time.instantIn(zone))
                .findFirst();
    }

    /** Moves a time to the second of a repeated hour if the first is too early. */
    private long notBefore(long earliest, long time) {
        ZoneOffsetTransition change = time < earliest && hasLocalTimes ? repeating(time) : null;
        return change == null ? time : time - change.getDuration().toSeconds();
    }

    /** Returns the change of the clocks after which they show this instant's time again, if there is one. */
    private @Nullable ZoneOffsetTransition repeating(long time) {
        ZoneOffsetTransition next = zone.getRules().nextTransition(Instant.ofEpochSecond(time));
        return next != null && time >= next.toEpochSecond() + next.getDuration().toSeconds() ? next : null;
    }

    /**
     * Takes runs in the order of their ids. Those grow with time, so where the submit times within a repeated hour step
     * back furthest, the clocks did.
     */
    void settleRepeatedHours(List<LoggedRun> runs) {
        Map<ZoneOffsetTransition, List<Integer>> byChange = new HashMap<>();
        for (int i = 0; hasLocalTimes && i < runs.size(); i++) {
            ZoneOffsetTransition change = repeating(runs.get(i).job().submit());
            if (change != null) {
                byChange.computeIfAbsent(change, same -> new ArrayList<>()).add(i);
            }
        }
        byChange.forEach((change, places) -> {
            IntToLongFunction submit = i -> runs.get(places.get(i)).job().submit();
            int firstAfter = IntStream.range(1, places.size())
                    .filter(i -> submit.applyAsLong(i) < submit.applyAsLong(i - 1) - LoggedJobs.LEEWAY)
                    .boxed()
                    .min(Comparator.comparingLong(i -> submit.applyAsLong(i) - submit.applyAsLong(i - 1)))
                    .orElse(places.size());
            if (firstAfter == places.size()) {
                places.forEach(
                        place -> trace.adjust("submitted in an hour that the clocks repeat; the first is taken"));
            }
            for (int place : places.subList(firstAfter, places.size())) {
                runs.set(place, runs.get(place).retimed(time -> notBefore(change.toEpochSecond(), time)));
            }
        });
    }

    /** Returns a zone that agrees with the log's offsets, if it has any. */
    LogZone finish() {
        if (hasLocalTimes && hasInstants && given == null) {
            trace.note("some of the log's times have no zone, and are taken as UTC; give it with --timezone");
        }
        if (offsetsSeen.isEmpty()) {
            return new LogZone(zone, hasLocalTimes ? LogZone.Source.LOCAL_TIMES : LogZone.Source.INSTANTS);
        }
        List<Timestamp> seen = offsetsSeen.values().stream()
                .sorted(Comparator.comparingLong(time -> time.instantIn(zone)))
                .toList();
        ZoneId first = requireNonNull(seen.get(0).offset());
        ZoneId agreeing = Stream.concat(
                        Stream.of(first),
                        ZoneId.getAvailableZoneIds().stream().sorted().map(ZoneId::of))
                .filter(each -> seen.stream()
                        .allMatch(time ->
                                Timestamp.shownAt(time.instantIn(zone), each).clock() == time.clock()))
                .findFirst()
                .orElse(first);
        return new LogZone(agreeing, LogZone.Source.OFFSETS);
    }
}
