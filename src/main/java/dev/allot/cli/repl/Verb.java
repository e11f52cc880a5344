package dev.allot.cli.repl;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;

/** The prompt's commands. Dispatch, help and completion all read this table. */
enum Verb {
    MATCH(
            "match",
            "m",
            2,
            Integer.MAX_VALUE,
            "HOW REQUEST [--requires QUERY] [--duration TIME]",
            "Match a jobspec file or a shape. HOW is " + MatchMode.WORDS + "."),
    MULTI_MATCH(
            "multi-match",
            "M",
            2,
            Integer.MAX_VALUE,
            "HOW REQUEST...",
            "Match several requests, until one is refused."),
    WHY(
            "why",
            "w",
            1,
            Integer.MAX_VALUE,
            "REQUEST [--requires QUERY] [--duration TIME] | JOBID",
            "Say what keeps a request or a job from starting, and when it could."),
    CANCEL("cancel", "c", 1, 2, "JOBID [stats]", "Free all that a job holds or has reserved."),
    PARTIAL_CANCEL(
            "partial-cancel",
            "pc",
            3,
            4,
            "JOBID jgf|rv1exec FILE [stats]",
            "Free the part of a job that a file names."),
    UPDATE(
            "update",
            "u",
            6,
            6,
            "allocate|reserve jgf|jgf_shorthand|rv1exec FILE JOBID START DURATION",
            "Book the very resources that a file names."),
    ADVANCE(
            "advance",
            "",
            1,
            1,
            "TIME|next",
            "Move the clock on, or to the next event: jobs end and reservations start."),
    SHOW("show", "", 0, 1, "[PATH]", "Draw how busy the nodes are."),
    FIND(
            "find",
            "f",
            1,
            Integer.MAX_VALUE,
            "EXPRESSION",
            "List the vertices that meet, say, status=up and sched-now=free."),
    INFO(
            "info",
            "i",
            1,
            1,
            "JOBID",
            "Print a job's state, start, request and match time, and what it holds or waits for."),
    LIST("list", "l", 0, 0, "", "Print a line for every job that was granted."),
    STAT("stat", "s", 0, 1, "", "Print the number of jobs matched and the time taken."),
    SET_STATUS(
            "set-status",
            "t",
            2,
            2,
            "PATH up|down",
            "Mark a vertex up or down. Any PATH may be a hostlist, as in hare[0-3]."),
    GET_STATUS("get-status", "e", 1, 1, "PATH", "Print whether a vertex is marked up or down."),
    SET_PROPERTY("set-property", "p", 2, 2, "PATH KEY=VALUE", "Give a vertex a property."),
    GET_PROPERTY("get-property", "g", 1, 1, "PATH", "Print a vertex's properties."),
    REMOVE_PROPERTY("remove-property", "", 2, 2, "PATH KEY", "Take a property from a vertex."),
    ATTACH("attach", "j", 1, 1, "FILE", "Add the vertices of a JGF file to the graph."),
    REMOVE(
            "remove",
            "",
            1,
            2,
            "PATH [true] | RANKS [false]",
            "Take a subtree, or the nodes of some ranks, out of the graph."),
    POLICY("policy", "", 0, Integer.MAX_VALUE, "[NAME]", "Print the match policy, or change it."),
    FORMAT("format", "", 0, 1, "[NAME]", "Print the format of resources, or change it."),
    UNDO("undo", "", 0, 0, "", "Take back the last command that changed something."),
    SAVE("save", "", 1, 1, "FILE", "Write the whole state, for 'allot query --restore FILE'."),
    SOURCE("source", "", 1, 1, "FILE", "Run the commands of a file."),
    CAT("cat", "a", 1, 1, "FILE", "Print a jobspec file."),
    HELP("help", "h", 0, 1, "[COMMAND]", "Describe the commands, or one of them."),
    QUIT("quit", "q", 0, Integer.MAX_VALUE, "", "Leave.");

    private static final Verb[] ALL = values();

    final String word;
    final String abbreviation;
    final String summary;
    private final int fewestArguments;
    private final int mostArguments;
    private final String arguments;

    Verb(String word, String abbreviation, int fewestArguments, int mostArguments, String arguments, String summary) {
        this.word = word;
        this.abbreviation = abbreviation;
        this.fewestArguments = fewestArguments;
        this.mostArguments = mostArguments;
        this.arguments = arguments;
        this.summary = summary;
    }

    static Verb named(String typed) {
        for (Verb verb : ALL) {
            if (verb.word.equals(typed) || (verb.abbreviation.equals(typed) && !typed.isEmpty())) {
                return verb;
            }
        }
        throw new InputException("unknown command '" + typed + "'" + Suggestions.hint(typed, words()) + "; try 'help'");
    }

    static List<String> words() {
        List<String> words = new ArrayList<>();
        for (Verb verb : ALL) {
            words.add(verb.word);
        }
        return words;
    }

    /** Returns whether {@code undo} takes it back even if it happened to change nothing in the scheduler. */
    boolean alwaysCountsAsChange(List<String> given) {
        return this == ADVANCE || (this == FORMAT && !given.isEmpty());
    }

    String usage() {
        return arguments.isEmpty() ? word : word + " " + arguments;
    }

    void checkArgumentCount(int count) {
        if (count < fewestArguments || count > mostArguments) {
            throw misuse();
        }
    }

    InputException misuse() {
        return new InputException("usage: " + usage());
    }
}
