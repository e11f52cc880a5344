package dev.allot.report;

import dev.allot.sim.whatif.Resize;
import dev.allot.sim.whatif.SearchRange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a search found.
 *
 * @param points by rising step
 */
public record Sizing(SearchRange range, FigureTarget target, List<Point> points) {
    /**
     * One step that was tried.
     *
     * @param row its index in the study
     */
    record Point(long step, int row, Figure figure, int lostJobs, Attainment result) {
        String verdict() {
            return lostJobs == 0
                    ? result.words
                    : "loses " + Formats.count(lostJobs) + (lostJobs == 1 ? " job" : " jobs");
        }
    }

    /** Returns the first point from which on every one meets the target. */
    Optional<Point> answer() {
        int first = points.size();
        while (first > 0 && points.get(first - 1).result == Attainment.MET) {
            first--;
        }
        return points.stream().skip(first).findFirst();
    }

    /** Returns the first point that may meet it. */
    Optional<Point> firstPossible() {
        return points.stream().filter(point -> point.result.isPossible()).findFirst();
    }

    /** Returns the point with the lowest figure, of those that lose no job. */
    Optional<Point> best() {
        return points.stream()
                .filter(point -> point.result != Attainment.LOSES_JOBS)
                .min(Comparator.comparingDouble(point -> point.figure.mean()));
    }

    /** Returns the point that a reader most wants to compare with the machine as it is. */
    Point chosen() {
        return answer().or(this::best).orElse(points.get(points.size() - 1));
    }

    /** Returns the points by rising amount or load. */
    List<Point> byValue() {
        return points.stream()
                .sorted(Comparator.comparingDouble(point -> range.valueAt(point.step)))
                .toList();
    }

    String spell(Point point) {
        return range.spell(point.step);
    }

    /** Returns what its values count. */
    String axis() {
        String[] subject = range.subject().split(":", 2);
        String what = switch (subject[0]) {
            case Resize.NEW -> "new " + subject[1] + " nodes";
            case Resize.HOSTS -> "nodes like " + subject[1];
            case Resize.FEATURE -> subject[1] + " nodes";
            case Resize.QUEUE -> "nodes in the queue " + subject[1];
            case "node", "core", "gpu" ->
                subject.length == 1 ? subject[0].replace("gpu", "GPU") + "s" : subject[1] + " GPUs";
            default -> range.subject();
        };
        return range.isChange() && !subject[0].equals(Resize.NEW) ? "change in " + what : what;
    }
}
