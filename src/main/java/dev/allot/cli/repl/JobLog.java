package dev.allot.cli.repl;

import dev.allot.calendar.JobRecords;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the prompt knows of each job, granted or refused, beyond the scheduler's record: its request and its cost. */
final class JobLog {
    /** A duration is below 2^32 seconds. */
    private static final int DURATION_BITS = 32;

    private final List<RequestText> texts = new ArrayList<>();
    private final Map<RequestText, Integer> numbers = new HashMap<>();

    /** The number of a job's request and its duration in one, and its match time. */
    private final JobRecords entries = new JobRecords();

    private Totals totals = new Totals(0, 0, 0, 0);
    private Totals earlierTotals = totals;
    private List<Line> earlierLines = new ArrayList<>(1);

    /** The match times of the jobs that were granted, in nanoseconds. */
    record Totals(long matched, long fastest, long slowest, long sum) {
        long mean() {
            return matched == 0 ? 0 : sum / matched;
        }
    }

    /** Requests are numbered from 1; with 0 the line says that there is no such job. */
    record Line(long id, int request, long duration, long nanos) {}

    /** Some of the log, or all. Part of a stored format. */
    record Extract(Totals totals, List<Line> lines) {}

    JobLog(List<RequestText> known) {
        known.forEach(this::numberOf);
    }

    JobLog() {}

    void add(long jobId, RequestText text, long duration, long nanos) {
        earlierLines.add(line(jobId));
        put(new Line(jobId, numberOf(text), duration, nanos));
    }

    void countGrant(long nanos) {
        long fastest = totals.matched == 0 ? nanos : Math.min(totals.fastest, nanos);
        totals = new Totals(totals.matched + 1, fastest, Math.max(totals.slowest, nanos), totals.sum + nanos);
    }

    private int numberOf(RequestText text) {
        Integer number = numbers.get(text);
        if (number == null) {
            texts.add(text);
            number = texts.size();
            numbers.put(text, number);
        }
        return number;
    }

    private void put(Line line) {
        if (line.request == 0) {
            entries.remove(line.id);
        } else {
            entries.put(line.id, (long) line.request << DURATION_BITS | line.duration, line.nanos);
        }
    }

    Line line(long jobId) {
        long both = entries.first(jobId);
        return new Line(
                jobId, (int) (both >>> DURATION_BITS), both & ((1L << DURATION_BITS) - 1), entries.second(jobId));
    }

    RequestText textOf(Line line) {
        return texts.get(line.request - 1);
    }

    Totals totals() {
        return totals;
    }

    List<RequestText> texts() {
        return texts;
    }

    Extract all() {
        return new Extract(totals, entries.ids().stream().map(this::line).toList());
    }

    /** Returns how what has changed since the last call stood then. */
    Extract takeEarlier() {
        Extract earlier = new Extract(earlierTotals, earlierLines);
        earlierTotals = totals;
        earlierLines = new ArrayList<>(1);
        return earlier;
    }

    void restore(Extract extract) {
        extract.lines.forEach(this::put);
        totals = extract.totals;
        earlierTotals = totals;
    }

    static BigDecimal seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).setScale(6, RoundingMode.HALF_UP);
    }
}
