package dev.allot.sim.trace.sacct;

import static java.util.Objects.requireNonNullElse;

import dev.allot.notation.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options on a job's command line. Those in its script are not logged. */
record SubmitLine(boolean isKnown, boolean isInteractive, Map<String, String> options) {
    static final SubmitLine UNKNOWN = new SubmitLine(false, false, Map.of());
    private static final String LEFT_OUT = " left out: not modelled";

    /** Stands among the options for any that may follow a text, and so may be a part of that. */
    private static final String AFTER_TEXT = " after text";

    private static final Pattern PARTS = Pattern.compile(" : ", Pattern.LITERAL);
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
            Map.entry('H', "hold"),
            Map.entry('s', "oversubscribe"),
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
            "whole",
            "interactive",
            "multi-prog",
            "no-bell",
            "quit-on-interrupt",
            "stepmgr",
            "consolidate-segments",
            "spread-segments",
            "oom-kill-step",
            "resv-ports",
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
            "mem-per-gpu",
            "tres-per-task",
            "gres",
            "gpus",
            "gpus-per-node",
            "gpus-per-task",
            "nodelist",
            "exclude",
            "constraint",
            "licenses",
            "segment");

    private static final List<String> UNMODELLED = List.of(
            "time-min",
            "deadline",
            "switches",
            "contiguous",
            "prefer",
            "spread-job",
            "oversubscribe",
            "consolidate-segments",
            "spread-segments",
            "bb",
            "bbf");

    /** The other options that are read, and those that are themselves the beginning of another's name. */
    private static final Set<String> OTHERS =
            Set.of("partition", "array", "dependency", "begin", "wrap", "comment", "tasks-per-node", "time");

    private static final NavigableSet<String> NAMES = Stream.of(FLAGS, OF_REQUEST, UNMODELLED, OTHERS)
            .flatMap(Collection::stream)
            .collect(Collectors.toCollection(TreeSet::new));

    /**
     * Reads the options of one part of a heterogeneous job, or with 0, of any other job. The log drops quotes, so only
     * the job's name says where a name of several words ends.
     */
    static SubmitLine of(String logged, String name, int part) {
        String line = name.contains(" ")
                ? logged.replaceFirst("(\\s(?:-J\\s*|--job-name[= ]))" + Pattern.quote(name), "$1name")
                : logged;
        String[] parts = PARTS.split(line, -1);
        String path = BLANKS.split(parts[0].strip(), 2)[0];
        String program = path.substring(path.lastIndexOf('/') + 1);
        if (!List.of("sbatch", "salloc", "srun").contains(program) || part >= parts.length) {
            return UNKNOWN;
        }
        Map<String, String> options = new TreeMap<>();
        Deque<String> words = new ArrayDeque<>(List.of(BLANKS.split(parts[part].strip())));
        if (part == 0) {
            words.remove();
        }
        String last = "";
        while (!last.equals("wrap")
                && !words.isEmpty()
                && words.element().length() > 1
                && words.element().startsWith("-")) {
            last = readOption(words.remove(), words, options);
        }
        if ((last.equals("wrap") || last.equals("comment")) && words.stream().anyMatch(word -> word.startsWith("-"))) {
            options.put(AFTER_TEXT, "");
        }
        return new SubmitLine(true, !program.equals("sbatch"), options);
    }

    /** Returns the name of a long option. */
    private static String readOption(String word, Deque<String> rest, Map<String, String> options) {
        if (word.startsWith("--")) {
            String[] pair = word.substring(2).split("=", 2);
            String name = inFull(pair[0]);
            options.put(name, pair.length > 1 ? pair[1] : FLAGS.contains(name) ? "" : next(rest));
            return name;
        }
        int at = 1;
        for (; at < word.length() && SHORT_FLAGS.indexOf(word.charAt(at)) >= 0; at++) {
            options.put(SHORT.getOrDefault(word.charAt(at), "-" + word.charAt(at)), "");
        }
        if (at < word.length() && Character.isLetter(word.charAt(at))) {
            String value = word.length() > at + 1 ? word.substring(at + 1) : next(rest);
            options.put(SHORT.getOrDefault(word.charAt(at), "-" + word.charAt(at)), value);
        }
        return "";
    }

    /** Slurm takes any beginning of a name that no other shares. */
    private static String inFull(String typed) {
        String first = requireNonNullElse(NAMES.ceiling(typed), "");
        String name = typed.length() > 1 && first.startsWith(typed) ? first : typed;
        return name.equals("tasks-per-node") ? "ntasks-per-node" : name;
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

    /** Reads the most of a range; 0 if it is none. */
    int most(String option) {
        String most = text(option).replaceFirst("^[^-]*-?", "");
        return most.matches("\\d{1,8}") ? Integer.parseInt(most) : 0;
    }

    /** Returns how many tasks it names, if it gets so many nodes. */
    long tasks(long nodes) {
        return has("ntasks")
                ? Math.max(1, count("ntasks"))
                : Math.max(1, nodes) * Math.max(1, count("ntasks-per-node"));
    }

    /** Reads an option that Slurm accepted. A form that allot does not know is taken as not given. */
    <T> Optional<T> read(String option, Function<String, T> reader) {
        try {
            return has(option) ? Optional.of(reader.apply(text(option))) : Optional.empty();
        } catch (InputException unknownForm) {
            return Optional.empty();
        }
    }

    /** Returns just what bears on the request. */
    SubmitLine ofRequest() {
        Map<String, String> kept = new TreeMap<>(options);
        kept.keySet().retainAll(OF_REQUEST);
        return new SubmitLine(isKnown, false, kept);
    }

    /** Returns a text that is equal for lines whose {@link #ofRequest} is. */
    String requestText() {
        StringBuilder text = new StringBuilder();
        options.forEach((option, value) -> {
            if (OF_REQUEST.contains(option)) {
                text.append(option).append('=').append(value).append(' ');
            }
        });
        return text.toString();
    }

    /** Says what of the line has no effect on a replay. */
    List<String> adjustments() {
        List<String> adjustments = new ArrayList<>();
        UNMODELLED.stream().filter(this::has).forEach(option -> adjustments.add("--" + option + LEFT_OUT));
        if (!text("exclusive").matches("|user")) {
            adjustments.add("--exclusive for a label or a block" + LEFT_OUT);
        }
        if (has(AFTER_TEXT)) {
            adjustments.add("options after --wrap or --comment taken as part of its text");
        }
        return adjustments;
    }
}
