package dev.allot.report;

import dev.allot.notation.Durations;
import dev.allot.sim.whatif.Repeats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Label and value pairs that say what was replayed, on what, and what a reader should beware of. */
final class Facts {
    private static final int REJECTIONS_SHOWN = 5;
    private static final int UNMODELLED_SHOWN = 20;

    private Facts() {}

    /** A fact that holds for only some rows names them. */
    static List<List<String>> of(Study study) {
        Map<List<String>, List<Label>> holders = new LinkedHashMap<>();
        for (Row row : study.rows()) {
            Stream.of(ofWorkload(row), spanCost(row.first()), rejections(row.first()))
                    .flatMap(List::stream)
                    .distinct()
                    .forEach(fact -> holders.computeIfAbsent(fact, fresh -> new ArrayList<>())
                            .add(row.label()));
        }
        List<String> order =
                holders.keySet().stream().map(fact -> fact.get(0)).distinct().toList();
        List<List<String>> facts = new ArrayList<>();
        holders.forEach((fact, labels) -> facts.add(
                labels.size() == study.rows().size()
                        ? fact
                        : List.of(fact.get(0), fact.get(1) + " (" + name(labels, study.labels()) + ")")));
        facts.sort(Comparator.comparingInt(fact -> order.indexOf(fact.get(0))));
        if (study.isRepeated()) {
            Repeats repeats = study.repeats();
            facts.add(List.of(
                    "Repeats",
                    repeats.count() + " runs, all but the first with submit times shifted by up to "
                            + Durations.format(repeats.jitter()) + " (seed " + repeats.seed()
                            + "); ± is the 95% interval of the mean"));
        }
        return facts;
    }

    /** Names rows by the settings that they alone share, or else one by one. */
    private static String name(List<Label> some, List<Label> all) {
        Label first = some.get(0);
        List<String> shared = first.settings().keySet().stream()
                .filter(key -> some.stream()
                                .map(label -> label.settings().get(key))
                                .distinct()
                                .count()
                        == 1)
                .toList();
        return all.stream()
                                .filter(label -> label.only(shared).equals(first.only(shared)))
                                .count()
                        == some.size()
                ? first.only(shared).toString()
                : some.stream().map(Label::toString).collect(Collectors.joining("; "));
    }

    static List<List<String>> ofWorkload(Row row) {
        Workload workload = row.first().workload();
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
        if (!row.common().settings().isEmpty()) {
            rows.add(List.of("What if", row.common().toString()));
        }
        return rows;
    }

    static List<List<String>> spanCost(Run run) {
        String rule = "a run is " + Formats.percent(run.spanCost())
                + " longer for each level spanned beyond the least possible";
        return run.spanCost() > 0 ? List.of(List.of("Placement cost", rule)) : List.of();
    }

    /** Returns the commonest reasons that jobs were rejected. */
    static List<List<String>> rejections(Run run) {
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

    static List<String> tally(String label, int count, String what) {
        return List.of(label, Formats.count(count) + ": " + what);
    }
}
