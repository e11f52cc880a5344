package dev.allot.report;

import dev.allot.emit.write.Nouns;
import dev.allot.sim.Metrics;
import dev.allot.sim.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Results as text for a terminal. */
public final class TextReport {
    private static final int REJECTIONS_SHOWN = 5;
    private static final int UNMODELLED_SHOWN = 20;

    private TextReport() {}

    /** Returns the summary of one run. */
    public static String summary(Workload workload, Run run) {
        Metrics metrics = run.metrics();
        Waits waits = metrics.waits();
        List<List<String>> rows = facts(workload);
        rows.add(
                List.of("Policies", "match " + run.policy() + ", queue " + run.queue() + ", a pass per " + run.pass()));
        rows.add(List.of(
                "Reservations",
                run.queue().equals("slurm")
                        ? "of whole nodes"
                        : run.reservations().equals("pinned") ? "pinned to named resources" : "hold an amount"));
        rows.add(List.of(
                "Jobs",
                Formats.count(metrics.jobs()) + " ran, " + Formats.count(metrics.rejected()) + " rejected"
                        + (metrics.cancelled() == 0
                                ? ""
                                : ", " + Formats.count(metrics.cancelled()) + " cancelled while waiting")));
        rows.addAll(rejections(run));
        rows.add(List.of(
                "Wait",
                "mean " + Formats.duration(waits.mean()) + ", median " + Formats.duration((double) waits.median())
                        + ", 95th percentile " + Formats.duration((double) waits.p95()) + ", maximum "
                        + Formats.duration((double) waits.max())));
        rows.add(List.of("Bounded slowdown", Formats.decimal(metrics.boundedSlowdown())));
        rows.add(List.of("Makespan", Formats.duration((double) metrics.makespan())));
        rows.add(List.of("Utilisation", Formats.shares(metrics.utilisation())));
        if (metrics.preemptions() > 0) {
            rows.add(List.of(
                    "Work lost",
                    Formats.decimal(metrics.lostHours()) + " " + metrics.lostType() + "-hours, in "
                            + Formats.count(metrics.preemptions()) + " preempted runs"));
        }
        rows.addAll(spans(metrics));
        rows.add(List.of("Backfilled", Formats.percent(metrics.backfilled())));
        rows.add(List.of("Fragmentation", Formats.shares(metrics.fragmentation())));
        if (workload.machine().containsKey("gpu")) {
            rows.add(List.of("Stranded GPUs", Formats.percent(metrics.strandedGpus())));
            rows.add(List.of("GPU jobs' wait", "mean " + Formats.duration(metrics.gpuJobWait())));
        }
        if (run.spanCost() > 0) {
            rows.addAll(spanCost(run));
            rows.add(List.of("Jobs lengthened", Formats.count(metrics.lengthened())));
        }
        if (run.cost().gaveUp() > 0) {
            rows.add(List.of("Searches abandoned", Formats.count(run.cost().gaveUp())));
            rows.add(List.of(
                    "Undecided jobs",
                    Formats.count(run.cost().undecidedJobs())
                            + ", each given a start known to fit, maybe not the earliest"));
        }
        return Tables.layOut(rows, 2);
    }

    private static List<List<String>> spans(Metrics metrics) {
        StringJoiner spanned = new StringJoiner(", ").add(Formats.decimal(metrics.nodesPerJob()) + " nodes");
        StringJoiner least = new StringJoiner(", ");
        if (metrics.racksPerJob() > 0) {
            spanned.add(Formats.decimal(metrics.racksPerJob()) + " racks");
        }
        metrics.spans().forEach((level, span) -> {
            if (!level.equals("rack")) {
                spanned.add(Formats.decimal(span.mean()) + " " + Nouns.plural(level));
            }
            least.add(Formats.decimal(span.least()) + " " + Nouns.plural(level));
        });
        List<String> first = List.of("Spanned per job", spanned.toString());
        return metrics.spans().isEmpty() ? List.of(first) : List.of(first, List.of("Least possible", least.toString()));
    }

    /** Returns a label and value pair if placement costs time. */
    private static List<List<String>> spanCost(Run run) {
        String rule = "a run is " + Formats.percent(run.spanCost())
                + " longer for each level spanned beyond the least possible";
        return run.spanCost() > 0 ? List.of(List.of("Placement cost", rule)) : List.of();
    }

    /** Returns one table with a row for each run. */
    public static String comparison(Workload workload, List<Run> runs) {
        List<String> upper = new ArrayList<>(List.of("", "", ""));
        List<String> lower = new ArrayList<>(List.of("policy", "queue", "reserves"));
        int labels = lower.size();
        List<Column> columns = Column.all(workload, runs, true);
        for (Column column : columns) {
            // Titles break at their first space, to keep the table narrow.
            int space = column.title().indexOf(' ');
            upper.add(column.title().substring(0, Math.max(0, space)));
            lower.add(column.title().substring(space + 1));
        }
        List<List<String>> rows = new ArrayList<>(List.of(upper, lower));
        for (Run run : runs) {
            List<String> row = new ArrayList<>(List.of(run.policy(), run.queue(), run.reservations()));
            columns.forEach(column -> row.add(column.cell(run)));
            rows.add(row);
        }
        return Tables.layOut(commonFacts(workload, runs.get(0)), 2) + "\n" + Tables.layOut(rows, labels);
    }

    /** Returns label and value pairs for what the runs of a comparison share, given one of them. */
    static List<List<String>> commonFacts(Workload workload, Run run) {
        List<List<String>> rows = facts(workload);
        rows.addAll(spanCost(run));
        rows.addAll(rejections(run));
        return rows;
    }

    /** Returns label and value pairs that describe the workload. */
    private static List<List<String>> facts(Workload workload) {
        List<List<String>> rows = new ArrayList<>();
        long skipped =
                workload.skipped().values().stream().mapToLong(count -> count).sum();
        rows.add(List.of(
                "Trace",
                workload.trace() + ": " + Formats.count(workload.kept()) + " jobs, " + Formats.count(skipped)
                        + " skipped"));
        workload.skipped().forEach((why, count) -> rows.add(tally("Skipped", count, why)));
        workload.adjusted().forEach((what, count) -> rows.add(tally("Adjusted", count, what)));
        if (!workload.unused().isEmpty()) {
            rows.add(List.of("Unused in the log", String.join(", ", workload.unused())));
        }
        workload.notes().forEach(note -> rows.add(List.of("Note", note)));
        rows.add(List.of("Machine", Formats.amounts(workload.machine())));
        if (!workload.site().isEmpty()) {
            rows.add(List.of("Site", workload.site()));
        }
        workload.unmodelled().stream()
                .limit(UNMODELLED_SHOWN)
                .forEach(setting -> rows.add(List.of("Not modelled", setting)));
        if (workload.unmodelled().size() > UNMODELLED_SHOWN) {
            rows.add(List.of(
                    "Not modelled",
                    "and " + (workload.unmodelled().size() - UNMODELLED_SHOWN) + " more; see 'allot site'"));
        }
        return rows;
    }

    /** Returns label and value pairs for the commonest reasons that jobs were rejected. */
    private static List<List<String>> rejections(Run run) {
        Map<String, Integer> rejections = run.metrics().rejections();
        List<List<String>> rows = new ArrayList<>();
        rejections.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(REJECTIONS_SHOWN)
                .forEach(entry -> rows.add(tally("Rejected", entry.getValue(), entry.getKey())));
        if (rejections.size() > REJECTIONS_SHOWN) {
            rows.add(List.of("Rejected", "and " + (rejections.size() - REJECTIONS_SHOWN) + " more kinds; see --json"));
        }
        return rows;
    }

    private static List<String> tally(String label, int count, String what) {
        return List.of(label, Formats.count(count) + ": " + what);
    }
}
