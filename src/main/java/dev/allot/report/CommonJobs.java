package dev.allot.report;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;

/**
 * How the jobs that ran in a row differ from the baseline's, in their first runs. A mean falls when those that would have
 * waited longest never run, so the jobs that both ran are compared by themselves.
 *
 * @param both how many ran in both
 * @param baselineWait the mean wait of those in the baseline, as {@code meanWait} is in the row
 */
record CommonJobs(long onlyInBaseline, long onlyInRow, long both, double baselineWait, double meanWait) {
    /** Is empty if the same jobs ran, or a shard is too old to tell. */
    static Optional<CommonJobs> of(Row baseline, Row row) {
        JobWaits base = baseline.first().jobWaits();
        JobWaits own = row.first().jobWaits();
        if (base.ran() == own.ran() || base.packed().isEmpty() || own.packed().isEmpty()) {
            return Optional.empty();
        }
        Map<String, Long> before = base.unpack();
        LongSummaryStatistics inBaseline = new LongSummaryStatistics();
        LongSummaryStatistics inRow = new LongSummaryStatistics();
        Map<String, Long> after = own.unpack();
        after.forEach((job, wait) -> {
            long earlier = before.getOrDefault(job, JobWaits.REJECTED);
            if (wait >= 0 && earlier >= 0) {
                inBaseline.accept(earlier);
                inRow.accept(wait);
            }
        });
        long both = inRow.getCount();
        return Optional.of(new CommonJobs(
                ran(before) - both, ran(after) - both, both, inBaseline.getAverage(), inRow.getAverage()));
    }

    private static long ran(Map<String, Long> waits) {
        return waits.values().stream().filter(wait -> wait >= 0).count();
    }

    private String change() {
        return Change.between(new double[] {baselineWait}, new double[] {meanWait})
                .format(Unit.SECONDS);
    }

    /** Returns a note for the row of a table. */
    String inBrief() {
        List<String> parts = new ArrayList<>();
        if (onlyInBaseline > 0) {
            parts.add(Formats.count(onlyInBaseline) + " of the baseline's did not run");
        }
        if (onlyInRow > 0) {
            parts.add(Formats.count(onlyInRow) + " ran only here");
        }
        return "Other jobs: " + String.join(", ", parts)
                + (both == 0 ? "" : "; mean wait of the " + Formats.count(both) + " in both: " + change());
    }

    String inWords() {
        String from = Formats.hours(baselineWait, meanWait);
        String to = Formats.hours(meanWait, baselineWait);
        return both == 0
                ? "No job ran in both."
                : "Over the " + Formats.count(both) + " that ran in both, the mean wait "
                        + (from.equals(to)
                                ? "stays at " + to
                                : (meanWait < baselineWait ? "falls" : "rises") + " from " + from + " to " + to + " ("
                                        + change() + ")")
                        + ".";
    }
}
