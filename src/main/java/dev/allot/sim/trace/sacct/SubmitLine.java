package dev.allot.sim.trace.sacct;

import dev.allot.notation.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The options on a job's command line. Those in its script are not logged. */
record SubmitLine(boolean isKnown, boolean isInteractive, Map<String, String> options) {
    private static final SubmitLine UNKNOWN = new SubmitLine(false, false, Map.of());
    private static final String LEFT_OUT = " left out: not modelled";

    /** Stands among the options for any that may follow a text of several words. */
    private static final String AFTER_TEXT = " after text";

    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private static final Map<Character, String> SHORT = Map.ofEntries(
            Map.entry('N', "nodes"),
            Map.entry('n', "ntasks"),
            Map.entry('c', "cpus-per-task"),
            Map.entry('p', "partition"),
            Map.entry('a', "array"),
            Map.entry('d', "dependency"),
            Map.entry('b', "begin"),
            Map.entry('w', "nodelist"),
            Map.entry('x', "exclude"),
            Map.entry('G', "gpus"),
            Map.entry('L', "licenses"),
            Map.entry('C', "constraint"));

    private static final String SHORT_FLAGS = "EhHIkKlOQsuvVWXZ";

    /** The long options that take no value, or one only after {@code =}. */
    private static final Set<String> FLAGS = Set.of(
            "exclusive",
            "requeue",
            "no-requeue",
            "nice",
            "hold",
            "parsable",
            "wait",
            "quiet",
            "verbose",
            "contiguous",
            "overcommit",
            "oversubscribe",
            "spread-job",
            "use-min-nodes",
            "no-kill",
            "reboot",
            "ignore-pbs",
            "get-user-env",
            "propagate",
            "pty",
            "x11",
            "label",
            "unbuffered",
            "overlap",
            "exact",
            "immediate",
            "preserve-env",
            "no-shell",
            "kill-on-bad-exit",
            "bell");

    /** What bears on the resources that a job asks for. */
    private static final Set<String> OF_REQUEST = Set.of(
            "nodes",
            "ntasks",
            "cpus-per-task",
            "ntasks-per-node",
            "exclusive",
            "mem",
            "mem-per-cpu",
            "gres",
            "gpus",
            "gpus-per-node",
            "gpus-per-task",
            "nodelist",
            "exclude",
            "constraint");

    private static final List<String> UNMODELLED = List.of(
            "time-min",
            "deadline",
            "licenses",
            "switches",
            "contiguous",
            "prefer",
            "spread-job",
            "oversubscribe",
            "bb",
            "bbf");

    /**
     * Reads the options of one part of a heterogeneous job, or with 0, of any other job. The log drops quotes, so only
     * the job's name says where a name of several words ends.
     */
    static SubmitLine of(String logged, String name, int part) {
        String line = name.contains(" ")
                ? logged.replaceFirst("(\\s(?:-J\\s*|--job-name[= ]))" + Pattern.quote(name), "$1name")
                : logged;
        String[] parts = line.split(" : ", -1);
        String program = BLANKS.split(parts[0].strip(), 2)[0].replaceFirst(".*/", "");
        if (!List.of("sbatch", "salloc", "srun").contains(program) || part >= parts.length) {
            return UNKNOWN;
        }
        Map<String, String> options = new TreeMap<>();
        Deque<String> words = new ArrayDeque<>(List.of(BLANKS.split(parts[part].strip())));
        if (part == 0) {
            words.remove();
        }
        String last = "";
        while (!words.isEmpty()
                && words.element().length() > 1
                && words.element().startsWith("-")) {
            last = words.remove();
            readOption(last, words, options);
        }
        if (last.matches("--(wrap|comment)\\b.*") && words.stream().anyMatch(word -> word.startsWith("-"))) {
            options.put(AFTER_TEXT, "");
        }
        return new SubmitLine(true, !program.equals("sbatch"), options);
    }

    private static void readOption(String word, Deque<String> rest, Map<String, String> options) {
        if (word.startsWith("--")) {
            String[] pair = word.substring(2).split("=", 2);
            String name = pair[0].startsWith("dep")
                    ? "dependency"
                    : pair[0].equals("tasks-per-node") ? "ntasks-per-node" : pair[0];
            options.put(name, pair.length > 1 ? pair[1] : FLAGS.contains(name) ? "" : next(rest));
        } else if (word.equals("-H")) {
            options.put("hold", "");
        } else if (SHORT_FLAGS.indexOf(word.charAt(1)) < 0) {
            String value = word.length() > 2 ? word.substring(2) : next(rest);
            options.put(SHORT.getOrDefault(word.charAt(1), word.substring(0, 2)), value);
        }
    }

    private static String next(Deque<String> words) {
        return words.isEmpty() || words.element().startsWith("-") ? "" : words.remove();
    }

    boolean has(String option) {
        return options.containsKey(option);
    }

    String text(String option) {
        return options.getOrDefault(option, "");
    }

    /** Reads a count, or the least of a range; 0 if there is none that can be read. */
    int count(String option) {
        String least = text(option).replaceFirst("-.*", "");
        return least.matches("\\d{1,8}") ? Integer.parseInt(least) : 0;
    }

    /** Reads an option that Slurm accepted. A form that allot does not know is taken as not given. */
    <T> Optional<T> read(String option, Function<String, T> reader) {
        try {
            return has(option) ? Optional.of(reader.apply(text(option))) : Optional.empty();
        } catch (InputException unknownForm) {
            return Optional.empty();
        }
    }

    /** Returns just what bears on the request, so that like jobs have equal lines. */
    SubmitLine ofRequest() {
        Map<String, String> kept = new TreeMap<>(options);
        kept.keySet().retainAll(OF_REQUEST);
        return new SubmitLine(isKnown, false, kept);
    }

    /** Says what of the line has no effect on a replay. */
    List<String> adjustments() {
        List<String> adjustments = new ArrayList<>();
        UNMODELLED.stream().filter(this::has).forEach(option -> adjustments.add("--" + option + LEFT_OUT));
        if (!text("exclusive").isEmpty()) {
            adjustments.add("--exclusive for a user or a label" + LEFT_OUT);
        }
        if (has(AFTER_TEXT)) {
            adjustments.add("options after --wrap or --comment taken as part of its text");
        }
        return adjustments;
    }
}
