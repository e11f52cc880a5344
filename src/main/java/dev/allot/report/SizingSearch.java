package dev.allot.report;

import static java.util.Objects.requireNonNull;

import dev.allot.sim.whatif.Repeats;
import dev.allot.sim.whatif.Resize;
import dev.allot.sim.whatif.SearchRange;
import dev.allot.sim.whatif.Testbed;
import dev.allot.sim.whatif.WhatIf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for the least of something, or the highest load, at which a figure meets a target. */
public final class SizingSearch {
    private static final String RESIZE = "resize";

    private final Trial asItIs;
    private final List<Resize> others;
    private final SearchRange range;
    private final FigureTarget target;
    private final Function<Trial, List<Run>> runner;
    private final NavigableMap<Long, List<Run>> tried = new TreeMap<>();
    private List<Run> baseline = List.of();

    /** For the baseline and for the best end of the range, the jobs that some repeat does not run. */
    private final List<Set<String>> absences = new ArrayList<>();

    /**
     * Prepares a search.
     *
     * @param others the resizes that hold in every row but the baseline
     * @param runner returns the repeats of a trial
     */
    public SizingSearch(
            Trial asItIs,
            List<Resize> others,
            SearchRange range,
            FigureTarget target,
            Function<Trial, List<Run>> runner) {
        this.asItIs = asItIs;
        this.others = others;
        this.range = range;
        this.target = target;
        this.runner = runner;
    }

    public Study run(Repeats repeats, Provenance provenance) {
        // A slip at either end comes to light before any work is done.
        asItIs.whatIf().measured(trialAt(0).testbed().trace());
        Trial best = trialAt(range.lastStep());
        best.whatIf().measured(best.testbed().trace());
        baseline = runner.apply(
                trial(List.of(), range.isLoad() ? 1 : asItIs.whatIf().load()));
        List<Run> atBest = runsOf(best);
        tried.put(range.lastStep(), atBest);
        target.requireIn(Stream.concat(baseline.stream(), atBest.stream()).toList());
        for (List<Run> runs : List.of(baseline, atBest)) {
            absences.add(runs.stream()
                    .flatMap(run -> run.jobWaits().absent(JobWaits.REJECTED, JobWaits.CANCELLED).stream())
                    .collect(Collectors.toSet()));
        }
        if (others.isEmpty()) {
            // It has run already, and the curve should show where the site stands.
            range.stepAsItIs().ifPresent(step -> tried.put(step, baseline));
        }
        Bisection bisection = new Bisection(range.lastStep());
        tried.keySet().forEach(step -> bisection.note(step, point(step, 0).result()));
        for (List<Long> steps = bisection.next(); !steps.isEmpty(); steps = bisection.next()) {
            for (long step : steps) {
                tried.put(step, runsOf(trialAt(step)));
                bisection.note(step, point(step, 0).result());
            }
        }
        return study(repeats, provenance);
    }

    private List<Run> runsOf(Trial trial) {
        return trial.settings().equals(baseline.get(0).settings()) ? baseline : runner.apply(trial);
    }

    private Study study(Repeats repeats, Provenance provenance) {
        List<Run> runs = new ArrayList<>(baseline);
        List<Sizing.Point> points = new ArrayList<>();
        (range.isLoad() ? tried.descendingMap() : tried).forEach((step, row) -> {
            boolean isBaseline = row.get(0).settings().equals(baseline.get(0).settings());
            points.add(point(step, isBaseline ? 0 : runs.size() / repeats.count()));
            runs.addAll(isBaseline ? List.of() : row);
        });
        points.sort(Comparator.comparingLong(Sizing.Point::step));
        return Study.of(runs, repeats, provenance).with(new Sizing(range, target, points));
    }

    private Sizing.Point point(long step, int row) {
        List<Run> runs = requireNonNull(tried.get(step));
        Figure figure = Figure.of(target.samples(runs));
        int lost = lostJobs(runs);
        return new Sizing.Point(step, row, figure, lost, Attainment.of(figure, target, lost));
    }

    /**
     * Counts the jobs that always run in the baseline or at the best end, but are rejected in any of these runs, or give up
     * waiting in all. Those outside the target's group count too, since they make room for it.
     */
    private int lostJobs(List<Run> runs) {
        Set<String> lost = new HashSet<>(runs.get(0).jobWaits().absent(JobWaits.CANCELLED));
        runs.stream().skip(1).forEach(run -> lost.retainAll(run.jobWaits().absent(JobWaits.CANCELLED)));
        runs.forEach(run -> lost.addAll(run.jobWaits().absent(JobWaits.REJECTED)));
        lost.removeIf(job -> absences.stream().allMatch(absent -> absent.contains(job)));
        return lost.size();
    }

    private Trial trialAt(long step) {
        List<Resize> resizes = new ArrayList<>(others);
        range.resizeAt(step).ifPresent(resizes::add);
        return trial(
                Resize.inOrder(resizes),
                range.isLoad() ? range.valueAt(step) : asItIs.whatIf().load());
    }

    private Trial trial(List<Resize> resizes, double load) {
        Testbed testbed = asItIs.testbed();
        for (Resize resize : resizes) {
            testbed = others.contains(resize) ? resize.applyTo(testbed) : resize.applyTo(testbed, "--search " + range);
        }
        Map<String, String> settings = new LinkedHashMap<>();
        if (!range.isLoad() || !others.isEmpty()) {
            settings.put(
                    RESIZE,
                    resizes.isEmpty()
                            ? Label.AS_IS
                            : resizes.stream().map(Resize::toString).collect(Collectors.joining(" ")));
        }
        settings.putAll(asItIs.settings());
        if (range.isLoad()) {
            settings.put(SearchRange.LOAD, WhatIf.spell(load));
        }
        WhatIf jobs = asItIs.whatIf();
        return new Trial(
                testbed, new WhatIf(load, jobs.estimates(), jobs.from(), jobs.to()), asItIs.scenarios(), settings);
    }
}
