package dev.allot.report;

import dev.allot.emit.write.Nouns;
import dev.allot.sim.Metrics;
import dev.allot.sim.RecordedWaits;
import dev.allot.sim.Waits;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The summary of a study of one row, for a terminal. */
public final class TextReport {
    private TextReport() {}

    /** Takes the groupings to break it down by. */
    public static String summary(Study study, List<String> groupings) {
        List<List<String>> rows = study.isRepeated() ? ofRepeats(study) : ofOneRun(study.baselineRow());
        return TextComparison.titleOf(study) + Tables.layOut(rows, 2) + TextComparison.breakdowns(study, groupings);
    }

    private static List<List<String>> ofRepeats(Study study) {
        List<List<String>> rows = Facts.of(study);
        Row row = study.baselineRow();
        rows.add(policies(row.first()));
        for (Column column : new Columns(study).byTopic()) {
            if (column.topic() != Column.Topic.COST) {
                rows.add(List.of(
                        column.title().substring(0, 1).toUpperCase(Locale.ROOT)
                                + column.title().substring(1),
                        column.cell(row)));
            }
        }
        return rows;
    }

    private static List<String> policies(Run run) {
        return List.of("Policies", "match " + run.policy() + ", queue " + run.queue() + ", a pass per " + run.pass());
    }

    private static List<List<String>> ofOneRun(Row row) {
        Run run = row.first();
        Metrics metrics = run.metrics();
        Waits waits = metrics.waits();
        List<List<String>> rows = Facts.ofWorkload(row);
        rows.add(policies(run));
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
        rows.addAll(Facts.rejections(run));
        rows.add(List.of("Wait", distribution(waits.mean(), waits.median(), waits.p95(), waits.max())));
        rows.addAll(recorded(metrics));
        rows.add(List.of("Bounded slowdown", Formats.decimal(metrics.boundedSlowdown())));
        rows.add(List.of("Makespan", Formats.duration((double) metrics.makespan())));
        rows.add(List.of("Utilisation", Formats.shares(metrics.utilisation())));
        rows.add(List.of("Requested", Formats.shares(metrics.requested())));
        if (metrics.preemptions() > 0) {
            rows.add(List.of(
                    "Work lost",
                    Formats.decimal(metrics.lostHours()) + " " + metrics.lostType() + "-hours, in "
                            + Formats.count(metrics.preemptions()) + " preempted runs"));
        }
        rows.addAll(spans(metrics));
        rows.add(List.of("Backfilled", Formats.percent(metrics.backfilled())));
        rows.add(List.of("Fragmentation", Formats.shares(metrics.fragmentation())));
        if (run.workload().machine().containsKey("gpu")) {
            rows.add(List.of("Stranded GPUs", Formats.percent(metrics.strandedGpus())));
            rows.add(List.of("GPU jobs' wait", "mean " + Formats.duration(metrics.gpuJobWait())));
        }
        if (run.spanCost() > 0) {
            rows.addAll(Facts.spanCost(run));
            rows.add(List.of("Jobs lengthened", Formats.count(metrics.lengthened())));
        }
        if (run.cost().gaveUp() > 0) {
            rows.add(List.of("Searches abandoned", Formats.count(run.cost().gaveUp())));
            rows.add(List.of(
                    "Undecided jobs",
                    Formats.count(run.cost().undecidedJobs())
                            + ", each given a start known to fit, maybe not the earliest"));
        }
        return rows;
    }

    private static String distribution(double mean, long median, long p95, long max) {
        return "mean " + Formats.duration(mean) + ", median " + Formats.duration((double) median) + ", 95th percentile "
                + Formats.duration((double) p95) + ", maximum " + Formats.duration((double) max);
    }

    private static List<List<String>> recorded(Metrics metrics) {
        RecordedWaits recorded = metrics.recorded();
        Double correlation = recorded.correlation();
        String some = recorded.jobs() == metrics.jobs()
                ? ""
                : ", over the " + Formats.count(recorded.jobs()) + " jobs with a recorded start";
        return recorded.jobs() == 0
                ? List.of()
                : List.of(
                        List.of(
                                "Recorded wait",
                                distribution(recorded.mean(), recorded.median(), recorded.p95(), recorded.max())),
                        List.of(
                                "Wait error",
                                "bias " + (recorded.bias() >= 0.5 ? "+" : "") + Formats.duration(recorded.bias())
                                        + ", mean absolute error " + Formats.duration(recorded.meanAbsoluteError())
                                        + (correlation == null ? "" : ", correlation " + Formats.decimal(correlation))
                                        + some));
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
}
