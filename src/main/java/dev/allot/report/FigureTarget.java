package dev.allot.report;

import dev.allot.emit.write.Nouns;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.Suggestions;
import dev.allot.sim.Breakdown;
import dev.allot.sim.JobGroup;
import dev.allot.sim.Metrics;
import dev.allot.sim.Waits;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The most that one figure may be, for all jobs or a group of them.
 *
 * @param key as in JSON and CSV
 * @param grouping one of {@link Breakdown#NAMES}, in which {@code group} is a name; empty for all jobs
 */
public record FigureTarget(String key, double limit, boolean isStrict, String grouping, String group) {
    private static final String SLOWDOWN = "bounded_slowdown";
    private static final String USE = "utilisation_";
    private static final List<String> KEYS =
            List.of("mean_wait", "median_wait", "p95_wait", "max_wait", SLOWDOWN, USE + "TYPE");
    private static final Pattern FORM = Pattern.compile("([^<>=\\s]+)\\s*([<>]=?|=)\\s*(\\S.*)");
    private static final String DECIMAL = "(\\d{1,9}(\\.\\d*)?|\\.\\d+)";

    /** Reads one for all jobs, such as {@code p95_wait<4h}. An equals sign allows the limit itself, and needs no quotes in a shell. */
    public static FigureTarget parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException(
                    "expected a figure and the most that it may be, as in p95_wait=4h or 'p95_wait<4h'");
        }
        if (parts.group(2).startsWith(">")) {
            throw new InputException(
                    "a target is the most that a figure may be, since more nodes and less load lower it");
        }
        String key = parts.group(1).startsWith(USE)
                ? parts.group(1)
                : parts.group(1).toLowerCase(Locale.ROOT).replace('-', '_');
        if (!KEYS.contains(key) && !key.startsWith(USE)) {
            throw new InputException(Suggestions.unknown("figure", parts.group(1), KEYS));
        }
        return new FigureTarget(
                key,
                limit(unitOf(key), parts.group(3).replace(" ", "")),
                parts.group(2).equals("<"),
                "",
                "");
    }

    private static double limit(Unit unit, String text) {
        if (unit == Unit.SECONDS) {
            if (text.matches(DECIMAL) && Double.parseDouble(text) > 0) {
                throw new InputException("give the time a unit, as in " + text + "h or " + text + "m");
            }
            return Durations.parse(text.replaceFirst("min$", "m"));
        }
        double limit = text.matches(DECIMAL + (unit == Unit.SHARE ? "%?" : ""))
                ? Double.parseDouble(text.replace("%", "e-2"))
                : -1;
        if (unit == Unit.SHARE ? limit < 0 || limit > 1 : limit < 1) {
            throw new InputException(InputException.quote(text) + " is not "
                    + (unit == Unit.SHARE ? "a share such as 85%" : "a slowdown of 1 or more"));
        }
        return limit;
    }

    /** Returns it for {@code gpu}, {@code queue:NAME}, {@code account:NAME} or {@code user:NAME}. */
    public FigureTarget among(String jobs) {
        String[] parts = jobs.strip().split("[:=]", 2);
        String kind = parts[0].toLowerCase(Locale.ROOT).replace("partition", "queue");
        if (unit() == Unit.SHARE) {
            throw new InputException(key + " is a figure of the machine, not of some jobs");
        }
        if (parts.length == 1 && kind.matches("gpus?")) {
            return new FigureTarget(key, limit, isStrict, Breakdown.GPU, Breakdown.WITH_GPUS);
        }
        if (parts.length == 1 || parts[1].isEmpty() || !kind.matches("queue|account|user")) {
            throw new InputException("expected gpu, queue:NAME, account:NAME or user:NAME");
        }
        return new FigureTarget(key, limit, isStrict, kind, parts[1]);
    }

    private static Unit unitOf(String key) {
        return key.startsWith(USE) ? Unit.SHARE : key.equals(SLOWDOWN) ? Unit.NUMBER : Unit.SECONDS;
    }

    Unit unit() {
        return unitOf(key);
    }

    boolean admits(double value) {
        return isStrict ? value < limit : value <= limit;
    }

    /** Returns NaN for a run in which none of its jobs ran. */
    double[] samples(List<Run> runs) {
        return runs.stream().map(Run::metrics).mapToDouble(this::valueIn).toArray();
    }

    private double valueIn(Metrics metrics) {
        if (unit() == Unit.SHARE) {
            return metrics.utilisation().getOrDefault(key.substring(USE.length()), Double.NaN);
        }
        if (grouping.isEmpty()) {
            return metrics.jobs() == 0 ? Double.NaN : valueOf(metrics.waits(), metrics.boundedSlowdown());
        }
        return groupsIn(metrics)
                .filter(each -> each.name().equals(group))
                .mapToDouble(each -> valueOf(each.waits(), each.boundedSlowdown()))
                .findFirst()
                .orElse(Double.NaN);
    }

    private Stream<JobGroup> groupsIn(Metrics metrics) {
        return metrics.by().getOrDefault(grouping, List.of()).stream();
    }

    private double valueOf(Waits waits, double slowdown) {
        return switch (key) {
            case "mean_wait" -> waits.mean();
            case "median_wait" -> (double) waits.median();
            case "p95_wait" -> (double) waits.p95();
            case "max_wait" -> (double) waits.max();
            default -> slowdown;
        };
    }

    /** Refuses a target of which none of these runs has the figure, and names what they do have. */
    void requireIn(List<Run> runs) {
        if (Arrays.stream(samples(runs)).allMatch(Double::isNaN)) {
            boolean isUse = unit() == Unit.SHARE;
            List<String> names = runs.stream()
                    .map(Run::metrics)
                    .flatMap(metrics -> isUse
                            ? metrics.utilisation().keySet().stream().map(type -> USE + type)
                            : groupsIn(metrics).map(JobGroup::name))
                    .distinct()
                    .toList();
            throw new InputException(
                    Location.of(isUse ? "--target" : grouping.isEmpty() ? "--search" : "--for"),
                    isUse
                            ? Suggestions.unknown("figure", key, names)
                            : "none of the " + jobsInWords()
                                    + " ran, on the machine as it is or at the best end of the range"
                                    + Suggestions.hint(group, names));
        }
    }

    private String jobsInWords() {
        return grouping.isEmpty()
                ? "jobs"
                : grouping.equals(Breakdown.GPU) ? "GPU jobs" : "jobs of the " + grouping + " " + group;
    }

    /** Returns a name such as {@code p95 wait of GPU jobs}. */
    String title() {
        return unit() == Unit.SHARE
                ? "share of " + Nouns.plural(key.substring(USE.length())) + " held"
                : key.replace('_', ' ') + (grouping.isEmpty() ? "" : " of " + jobsInWords());
    }

    String boundInWords() {
        return (isStrict ? "under " : "at most ") + brief(limit);
    }

    private String brief(double value) {
        return unit() == Unit.SECONDS ? value == 0 ? "0" : Durations.format(Math.round(value)) : unit().format(value);
    }
}
