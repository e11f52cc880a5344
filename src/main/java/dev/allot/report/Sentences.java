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
        List<String> sentences = new ArrayList<>(List.of(writer.ofBaseline()));
        IntStream.range(0, study.rows().size())
                .filter(index -> index != study.baseline())
                .forEach(index -> sentences.add(writer.ofChange(study.rows().get(index))));
        return sentences;
    }

    private String ofBaseline() {
        double wait = mean("mean_wait", baseline);
        double use = mean("utilisation_" + unit, baseline);
        double rejected = mean("rejected", baseline);
        String opening = study.rows().size() > 1 ? "In the baseline (" + baseline.label() + "), " : "";
        int jobs = baseline.first().metrics().jobs();
        if (jobs == 0) {
            return opening + (opening.isEmpty() ? "No" : "no") + " job runs.";
        }
        return opening + Formats.count(jobs) + (jobs == 1 ? " job waits " : " jobs wait ") + Formats.hours(wait, wait)
                + " on average"
                + (Double.isNaN(use)
                        ? ""
                        : ", and " + Formats.percent(use) + " of the " + Nouns.plural(unit) + " are held")
                + (rejected > 0 ? "; " + Unit.COUNT.format(rejected) + " more are rejected." : ".");
    }

    private String ofChange(Row row) {
        if (row.first().metrics().jobs() == 0) {
            return "With " + row.label() + ", no job runs.";
        }
        List<String> parts = new ArrayList<>();
        describe("mean_wait", "the mean wait", row).ifPresent(parts::add);
        if (mean("gpu_job_wait", baseline) > 0 || mean("gpu_job_wait", row) > 0) {
            describe("gpu_job_wait", "that of GPU jobs", row).ifPresent(parts::add);
        }
        describe("utilisation_" + unit, "the share of " + Nouns.plural(unit) + " held", row)
                .ifPresent(parts::add);
        long rejected = Math.round(mean("rejected", row) - mean("rejected", baseline));
        return "With " + row.label() + ", " + String.join("; ", parts) + "."
                + (rejected == 0
                        ? ""
                        : " These are not the same jobs: " + Formats.count(Math.abs(rejected))
                                + (rejected > 0 ? " more" : " fewer") + " are rejected.");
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
        if (from.equals(to)) {
            return "stays at " + to;
        }
        if (change.isWithinNoise()) {
            return "is " + to + " against " + from + ", which is within the noise";
        }
        return (after < before ? "falls" : "rises") + " from " + from + " to " + to
                + (isTime && before > 0 ? " (" + change.format(Unit.SECONDS) + ")" : "");
    }

    private double mean(String key, Row row) {
        return columns.withKey(key).map(column -> column.figure(row).mean()).orElse(Double.NaN);
    }
}
