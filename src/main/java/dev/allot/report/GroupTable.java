package dev.allot.report;

import static java.util.Objects.requireNonNull;

import dev.allot.sim.Breakdown;
import dev.allot.sim.JobGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * A row's figures for each group of its jobs.
 *
 * @param lines each begins with the group's name
 */
record GroupTable(List<String> header, List<List<String>> lines) {
    /** Takes one of {@link Breakdown#NAMES}. There are no lines if the jobs give it no meaning. */
    static GroupTable of(Row row, String grouping) {
        return of(row, grouping, false);
    }

    /** Puts first the groups whose mean wait is longest, if {@code byWait}. */
    static GroupTable of(Row row, String grouping, boolean byWait) {
        List<JobGroup> groups = groupsOf(row.first(), grouping);
        List<String> types = groups.isEmpty()
                ? List.of()
                : groups.get(0).held().keySet().stream()
                        .filter(Set.of("node", "core", "gpu")::contains)
                        .toList();
        boolean isRecorded = row.first().metrics().recorded().jobs() > 0;
        List<String> header = new ArrayList<>(
                List.of(grouping.replace('_', ' '), "jobs", "mean wait", "p95 wait", "bounded slowdown"));
        types.forEach(type -> header.addAll(List.of(type + " hours held", type + " hours requested")));
        if (isRecorded) {
            header.add("recorded mean wait");
        }
        Map<String, List<JobGroup>> repeats = row.repeats().stream()
                .flatMap(run -> groupsOf(run, grouping).stream())
                .collect(Collectors.groupingBy(JobGroup::name));
        return new GroupTable(
                header,
                groups.stream()
                        .map(group -> requireNonNull(repeats.get(group.name())))
                        .sorted(Comparator.comparingDouble(runs -> byWait
                                ? -runs.stream()
                                        .mapToDouble(group -> group.waits().mean())
                                        .average()
                                        .orElse(0)
                                : 0))
                        .map(runs -> line(runs, types, isRecorded))
                        .toList());
    }

    private static List<JobGroup> groupsOf(Run run, String grouping) {
        return run.metrics().by().getOrDefault(grouping, List.of());
    }

    private static List<String> line(List<JobGroup> repeats, List<String> types, boolean isRecorded) {
        JobGroup first = repeats.get(0);
        List<String> line =
                new ArrayList<>(List.of(first.name().isEmpty() ? "(none)" : first.name(), Formats.count(first.jobs())));
        line.add(figure(repeats, group -> group.waits().mean()).format(Unit.SECONDS));
        line.add(figure(repeats, group -> group.waits().p95()).format(Unit.SECONDS));
        line.add(figure(repeats, JobGroup::boundedSlowdown).format(Unit.NUMBER));
        for (String type : types) {
            line.add(hours(figure(repeats, group -> group.held().getOrDefault(type, 0.0))));
            line.add(hours(figure(repeats, group -> group.requested().getOrDefault(type, 0.0))));
        }
        if (isRecorded) {
            line.add(
                    first.recorded().jobs() == 0
                            ? "-"
                            : Formats.duration(first.recorded().mean()));
        }
        return line;
    }

    private static String hours(Figure seconds) {
        return String.format(Locale.ROOT, "%,.1f", seconds.mean() / 3600);
    }

    private static Figure figure(List<JobGroup> repeats, ToDoubleFunction<JobGroup> value) {
        return Figure.of(repeats.stream().mapToDouble(value).toArray());
    }
}
