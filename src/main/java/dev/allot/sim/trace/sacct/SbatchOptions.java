package dev.allot.sim.trace.sacct;

import dev.allot.inventory.Gres;
import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import dev.allot.queue.terms.Dependency;
import dev.allot.site.Closure;
import dev.allot.site.Site;
import dev.allot.site.slurm.SlurmValues;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The options of a job that has yet to be submitted, as the row that {@code sacct} would show for it. A log's command
 * lines are read leniently, since Slurm took them; these have not been through Slurm, so each is checked.
 */
final class SbatchOptions {
    /** Stands last, and so is read only if every word before it belongs to an option. */
    private static final String LAST = "last-of-all";

    private static final Map<String, String> SHORT = Map.of(
            "-t", "time", "-A", "account", "-q", "qos", "-J", "job-name", "-o", "output", "-e", "error", "-D", "chdir");
    private static final Set<String> COUNTS =
            Set.of("ntasks", "cpus-per-task", "ntasks-per-node", "cpus-per-gpu", "segment");
    private static final Set<String> MEMORY = Set.of("mem", "mem-per-cpu", "mem-per-gpu");
    private static final Set<String> GPUS = Set.of("gpus", "gpus-per-node", "gpus-per-task");
    private static final Set<String> WORDS = Set.of(
            "partition",
            "account",
            "qos",
            "reservation",
            "constraint",
            "job-name",
            "uid",
            "gres",
            "tres-per-task",
            "licenses",
            "nodelist",
            "exclude",
            "dependency",
            "time",
            "nodes",
            "begin");

    /** Those whose value may be left out, with its form. */
    private static final Map<String, String> OPTIONAL = Map.of("exclusive", "|user", "nice", "(-?\\d{1,10})?");

    /** Those that need no check, since they take no value or have no bearing on a schedule. */
    private static final Set<String> UNCHECKED = Set.of(
            "wckey",
            "signal",
            "open-mode",
            "requeue",
            "no-requeue",
            "output",
            "error",
            "chdir",
            "export",
            "mail-type",
            "mail-user",
            "parsable",
            LAST);

    /** Options whose text may have blanks, and bears on no schedule. */
    private static final Pattern FREE_TEXT =
            Pattern.compile("(?<!\\S)--(?:wrap|comment)[= ](?:'[^']*+'|\"[^\"]*+\"|\\S++)");

    private static final int MOST_NODES_TRIED = 4096;

    private final String text;
    private final SubmitLine line;
    private final Map<String, String> options = new TreeMap<>();

    SbatchOptions(String typed, Site site) {
        String plain = FREE_TEXT
                .matcher(typed)
                .replaceAll("")
                .strip()
                .replaceFirst("^sbatch(\\s+|$)", "")
                .replaceAll("['\"]", "");
        // All the memory of a node leaves none of it to another job.
        text = ("sbatch " + plain).replaceAll("\\s--mem[= ]0[KMGT]?(?!\\S)", " --exclusive");
        line = SubmitLine.of(text + " --" + LAST + "=1", "", 0);
        line.options().forEach((option, value) -> options.put(SHORT.getOrDefault(option, option), value));
        options.forEach(SbatchOptions::check);
        if (!line.has(LAST)) {
            throw new InputException("give only the options of one job, with no script and no blank in a value");
        }
        for (String queue : queues()) {
            if (!site.queues().isEmpty() && !site.queues().containsKey(queue)) {
                throw new InputException(
                        Suggestions.unknown("partition", queue, site.queues().keySet()));
            }
        }
        List<String> reservations =
                site.reservations().stream().map(Closure::name).distinct().toList();
        if (options.containsKey("reservation") && !reservations.contains(option("reservation"))) {
            throw new InputException("the site has no reservation " + InputException.quote(option("reservation"))
                    + Suggestions.hint(option("reservation"), reservations));
        }
        if (line.most("nodes") > 0 && line.most("nodes") < line.count("nodes")) {
            throw new InputException("the range of --nodes ends below its beginning");
        }
        if (Stream.of("ntasks", "nodes").allMatch(line::has) && line.count("ntasks") < line.count("nodes")) {
            throw new InputException("it has fewer tasks than nodes");
        }
    }

    private static void check(String option, String value) {
        String name = option.startsWith("-") ? option : "--" + option;
        List<String> known = Stream.of(COUNTS, MEMORY, GPUS, WORDS, OPTIONAL.keySet(), UNCHECKED)
                .flatMap(Set::stream)
                .filter(each -> !each.equals(LAST))
                .sorted()
                .toList();
        if (UNCHECKED.contains(option) || option.startsWith(" ")) {
            return;
        }
        if (OPTIONAL.containsKey(option)) {
            if (value.matches(OPTIONAL.get(option))) {
                return;
            }
            throw new InputException("a forecast does not take " + InputException.quote(name + "=" + value));
        }
        if (!known.contains(option)) {
            throw new InputException("a forecast does not take " + InputException.quote(name)
                    + Suggestions.hint(
                            name, known.stream().map(each -> "--" + each).toList()));
        }
        if (value.isEmpty()) {
            throw new InputException(name + " needs a value");
        }
        String count = "0*[1-9]\\d{0,7}";
        boolean isWrong = (COUNTS.contains(option) && !value.matches(count))
                || (option.equals("nodes") && !value.matches(count + "(-\\d+)?"))
                || (GPUS.contains(option)
                        && !SlurmValues.list(value).stream().allMatch(each -> each.matches("([^:]+:)?\\d{1,8}")));
        if (isWrong) {
            throw new InputException(name + " must be a count above 0, not " + InputException.quote(value));
        }
        try {
            read(option, value);
        } catch (InputException e) {
            throw new InputException(name + (e.reason().startsWith("must ") ? " " : ": ") + e.reason());
        }
    }

    private static Object read(String option, String value) {
        return switch (option) {
            case "mem", "mem-per-cpu", "mem-per-gpu" -> SlurmValues.mebibytes(value);
            case "gres", "tres-per-task" -> SlurmValues.devices(value);
            case "licenses" -> SlurmValues.licences(value);
            case "nodelist", "exclude" -> SlurmValues.hosts(value);
            case "dependency" -> Dependency.parse(value);
            case "time" -> SlurmValues.isNothing(value) ? 0 : SlurmValues.seconds(value);
            default -> value;
        };
    }

    private String option(String name) {
        return options.getOrDefault(name, "");
    }

    List<String> queues() {
        return SlurmValues.list(option("partition"));
    }

    void requireDependenciesAmong(List<LoggedRun> rows) {
        for (Dependency each : line.read("dependency", Dependency::parse).orElse(List.of())) {
            if (!each.job().isEmpty() && rows.stream().flatMap(LoggedRun::names).noneMatch(each.job()::equals)) {
                throw new InputException("the snapshot has no job " + InputException.quote(each.job()));
            }
        }
    }

    /** Returns the time from which it may start. */
    long begin(long now, ZoneId zone) {
        String typed = options.getOrDefault("begin", "now");
        OptionalLong time = LogClock.begin(typed, now, zone);
        if (time.isEmpty() || typed.matches("\\d+")) {
            throw new InputException(
                    "--begin must be a date, or as in 18:00 or now+2hours, not " + InputException.quote(typed));
        }
        return Math.max(now, time.getAsLong());
    }

    /** A job that only counts its GPUs gets the fewest nodes on which it {@code fits}. */
    SacctRow row(Predicate<SacctRow> fits) {
        long perNode = Math.max(1, line.count("ntasks-per-node"));
        long named =
                line.read("nodelist", SlurmValues::hosts).map(Hostlist::size).orElse(1L);
        long nodes = line.has("nodes")
                ? line.count("nodes")
                : Math.max(named, line.has("ntasks-per-node") ? (line.count("ntasks") + perNode - 1) / perNode : 1);
        long gpus = gpusIn(counts(1, 1));
        return LongStream.rangeClosed(
                        nodes, line.has("gpus") && !line.has("nodes") ? Math.min(gpus, MOST_NODES_TRIED) : 0)
                .mapToObj(this::rowOn)
                .filter(fits)
                .findFirst()
                .orElseGet(() -> rowOn(nodes));
    }

    private Map<String, Long> counts(long cpus, long nodes) {
        SacctRow bare = SacctRow.of(Map.of(SacctColumn.REQ_TRES, "cpu=" + cpus + ",node=" + nodes));
        return JobTotals.of(bare, line, false, false, false).held().counts();
    }

    private static long gpusIn(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .filter(each -> Gres.kindOf(each.getKey()).equals(Gres.GPU))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    private SacctRow rowOn(long nodes) {
        long tasks = Math.max(nodes, line.tasks(nodes));
        Map<String, Long> counts = counts(tasks, nodes);
        long gpus = gpusIn(counts);
        long cpus = Math.max(tasks * Math.max(1, line.count("cpus-per-task")), gpus * line.count("cpus-per-gpu"));
        StringBuilder asked = new StringBuilder("cpu=" + cpus + ",node=" + nodes);
        counts.forEach((name, amount) -> asked.append("," + name + "=" + amount));
        long seconds = SlurmValues.isNothing(option("time")) ? 0 : SlurmValues.seconds(option("time"));
        if (seconds >= Durations.END_OF_TIME / 2) {
            throw new InputException("--time must be under 50 years");
        }
        return SacctRow.of(Map.of(
                SacctColumn.JOB_NAME, option("job-name"),
                SacctColumn.USER, option("uid"),
                SacctColumn.ACCOUNT, option("account"),
                SacctColumn.PARTITION, option("partition"),
                SacctColumn.QOS, option("qos"),
                SacctColumn.RESERVATION, option("reservation"),
                SacctColumn.TIMELIMIT_RAW,
                        seconds == 0 && options.containsKey("time")
                                ? SacctLog.UNLIMITED
                                : Long.toString((seconds + 59) / 60),
                SacctColumn.REQ_TRES, asked.toString(),
                SacctColumn.SUBMIT_LINE, text));
    }
}
