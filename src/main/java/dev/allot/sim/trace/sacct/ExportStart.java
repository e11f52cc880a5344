package dev.allot.sim.trace.sacct;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * Tells from a log's rows when its export began.
 *
 * <p>The idea: {@code sacct -S} returns the jobs that ended then or later. So the log is whole from just before its first
 * end, and of the time before that it has only the survivors. Job ids count up, so those show as ids with gaps between
 * them. A log without such gaps is whole from its first submission.
 */
final class ExportStart {
    private ExportStart() {}

    /** Returns the last second before the first end, unless the log gives no cause to begin there. */
    static OptionalLong of(List<LoggedRun> rows, long latest) {
        long moment = rows.stream()
                .filter(row -> !row.isUnfinished())
                .mapToLong(row -> row.over() - 1)
                .min()
                .orElse(latest);
        // If no job waited and none names its nodes, there is no state that a replay would not reach by itself.
        boolean showsState = rows.stream()
                .anyMatch(row -> !row.hosts().isEmpty()
                        || row.firstStart() > Math.max(row.job().submit(), row.eligible()));
        return showsState && lacksIds(rows, moment) ? OptionalLong.of(moment) : OptionalLong.empty();
    }

    private static boolean lacksIds(List<LoggedRun> rows, long moment) {
        LongSummaryStatistics early = rows.stream()
                .filter(row -> row.job().submit() <= moment)
                .flatMapToLong(row -> number(row.job().id()))
                .summaryStatistics();
        LongPredicate isEarly = number -> early.getMin() <= number && number <= early.getMax();
        long seen = rows.stream()
                .flatMapToLong(row -> LongStream.concat(number(row.job().id()), number(row.rawId())))
                .filter(isEarly)
                .distinct()
                .count();
        // A part has an id of its own, as has a task once it starts. Only JobIDRaw shows them.
        long unseen = rows.stream()
                .filter(row -> row.rawId().isEmpty() && row.job().submit() <= moment)
                .filter(row -> !row.job().terms().group().isEmpty()
                        || (!row.job().terms().array().isEmpty() && row.ran() && row.firstStart() <= moment))
                .count();
        return early.getCount() > 0 && seen + unseen <= early.getMax() - early.getMin();
    }

    private static LongStream number(String id) {
        int digits = 0;
        while (digits < Math.min(id.length(), 18) && id.charAt(digits) >= '0' && id.charAt(digits) <= '9') {
            digits++;
        }
        return digits == 0 ? LongStream.empty() : LongStream.of(Long.parseLong(id, 0, digits, 10));
    }
}
