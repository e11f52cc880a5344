package dev.allot.report;

import dev.allot.emit.write.Nouns;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Says in plain sentences what a study found. */
final class Sentences {
    private final Study study;
    private final Columns columns;
    private final Row baseline;

    /** The type whose use stands for the machine's. */
    private final String unit;

    private Sentences(Study study) {
        this.study = study;
        columns = new Columns(study);
        baseline = study.baselineRow();
        Set<String> types = baseline.first().workload().machine().keySet();
        unit = types.contains("core") ? "core" : types.stream().findFirst().orElse("node");
    }

    /** Returns a sentence on the baseline, and then one on each other row. */
    static List<String> of(Study study) {
        Sentences writer = new Sentences(study);
        List<String> sentences = new ArrayList<>(List.of(writer.ofBaseline() + writer.ofEveryRow()));
        IntStream.range(0, study.rows().size())
                .filter(index -> index != study.baseline())
                .forEach(index -> sentences.add(writer.ofChange(study.rows().get(index))));
        return sentences;
    }

    private String ofBaseline() {
        double wait = mean("mean_wait", baseline);
        double use = mean("utilisation_" + unit, baseline);
        double rejected = mean("rejected", baseline);
        Label settings = new Label(baseline.first().settings());
        String opening = study.rows().size() > 1
                ? "In the baseline (" + baseline.label() + "), "
                : settings.settings().isEmpty() ? "" : "With " + settings.inWords() + ", ";
        int jobs = baseline.first().metrics().jobs();
        if (jobs == 0) {
            return opening + (opening.isEmpty() ? "No" : "no") + " job runs.";
        }
        return opening + Formats.count(jobs) + (jobs == 1 ? " job waits " : " jobs wait ") + Formats.hours(wait, wait)
                + " on average"
                + (Double.isNaN(use)
                        ? ""
                        : ", and " + Formats.percent(use) + " of the " + Nouns.plural(unit) + " are held")
                + (rejected > 0 ? "; " + are(Math.round(rejected), "more", "rejected.") : ".");
    }

    private String ofEveryRow() {
        Label common = baseline.common();
        return study.rows().size() == 1 || common.settings().isEmpty()
                ? ""
                : " Every row has " + common.inWords() + ".";
    }

    private String ofChange(Row row) {
        String opening = "With " + row.label().unlike(baseline.label()).inWords() + ", ";
        if (row.first().metrics().jobs() == 0) {
            return opening + "no job runs.";
        }
        List<String> parts = new ArrayList<>();
        describe("mean_wait", "the mean wait", row).ifPresent(parts::add);
        if (mean("gpu_job_wait", baseline) > 0 || mean("gpu_job_wait", row) > 0) {
            describe("gpu_job_wait", "that of GPU jobs", row).ifPresent(parts::add);
        }
        describe("utilisation_" + unit, "the share of " + Nouns.plural(unit) + " held", row)
                .ifPresent(parts::add);
        return opening + String.join("; ", parts) + "." + ofOtherJobs(row);
    }

    /** A mean falls when the jobs that would have waited longest never run. */
    private String ofOtherJobs(Row row) {
        List<String> parts = new ArrayList<>();
        for (String fate : List.of("rejected", "cancelled")) {
            long more = Math.round(mean(fate, row) - mean(fate, baseline));
            if (more != 0) {
                parts.add(are(Math.abs(more), more > 0 ? "more" : "fewer", fate));
            }
        }
        Optional<CommonJobs> common = study.commonJobs(row);
        return parts.isEmpty() && common.isEmpty()
                ? ""
                : " These are not the same jobs" + (parts.isEmpty() ? "" : ": " + String.join(", and ", parts)) + "."
                        + common.map(jobs -> " " + jobs.inWords()).orElse("");
    }

    private static String are(long count, String which, String what) {
        return Formats.count(count) + " " + which + (count == 1 ? " is " : " are ") + what;
    }

    private Optional<String> describe(String key, String subject, Row row) {
        return columns.withKey(key)
                .filter(column -> column.change(baseline, row).difference().isKnown())
                .map(column -> subject + " " + movement(column, row));
    }

    private String movement(Column column, Row row) {
        Change change = column.change(baseline, row);
        double before = change.base();
        double after = column.figure(row).mean();
        boolean isTime = column.unit() == Unit.SECONDS;
        String from = isTime ? Formats.hours(before, after) : Formats.percent(before);
        String to = isTime ? Formats.hours(after, before) : Formats.percent(after);
        String verb = after < before ? "falls" : "rises";
        if (from.equals(to)) {
            double by = Math.abs(after - before);
            boolean isHiddenByRounding = isTime && before >= 1 && by >= before / 100 && !change.isWithinNoise();
            return isHiddenByRounding ? verb + " by " + Formats.percent(by / before) + ", to " + to : "stays at " + to;
        }
        if (change.isWithinNoise()) {
            return "is " + to + " against " + from + ", which is within the noise";
        }
        return verb + " from " + from + " to " + to
                + (isTime && before > 0 ? " (" + change.format(Unit.SECONDS) + ")" : "");
    }

    private double mean(String key, Row row) {
        return columns.withKey(key).map(column -> column.figure(row).mean()).orElse(Double.NaN);
    }
}
