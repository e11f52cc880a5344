package dev.allot.cli.repl;

import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;

/** The prompt's commands. Dispatch, help and completion all read this table. */
enum Verb {
    MATCH(
            "m",
            2,
            Verb.ANY,
            "HOW REQUEST [--requires QUERY] [--duration TIME]",
            "Match a jobspec file or a shape. HOW is " + String.join(", ", MatchMode.WORDS) + "."),
    MULTI_MATCH("M", 2, Verb.ANY, "HOW REQUEST...", "Match several requests, until one is refused."),
    WHY(
            "w",
            1,
            Verb.ANY,
            "REQUEST [--requires QUERY] [--duration TIME] | JOBID",
            "Say what keeps a request or a job from starting, and when it could."),
    CANCEL("c", 1, 2, "JOBID [stats]", "Free all that a job holds or has reserved."),
    PARTIAL_CANCEL("pc", 3, 4, "JOBID jgf|rv1exec FILE [stats]", "Free the part of a job that a file names."),
    UPDATE(
            "u",
            6,
            6,
            "allocate|reserve jgf|jgf_shorthand|rv1exec FILE JOBID START DURATION",
            "Book the very resources that a file names."),
    ADVANCE("", 1, 1, "TIME|next", "Move the clock on, or to the next event: jobs end and reservations start."),
    SHOW("", 0, 1, "[PATH]", "Draw how busy the nodes are."),
    FIND("f", 1, Verb.ANY, "EXPRESSION", "List the vertices that meet, say, status=up and sched-now=free."),
    INFO("i", 1, 1, "JOBID", "Print a job's state, start, request and match time, and what it holds or waits for."),
    LIST("l", 0, 0, "", "Print a line for every job that was granted."),
    STAT("s", 0, 1, "", "Print the number of jobs matched and the time taken."),
    SET_STATUS(
            "t",
            2,
            Integer.MAX_VALUE,
            "PATH up|down",
            "Mark a vertex up or down, or all that an expression of find names. Any PATH may have brackets, as in hare[0-3]."),
    GET_STATUS("e", 1, 1, "PATH", "Print whether a vertex is marked up or down."),
    SET_PROPERTY("p", 2, 2, "PATH KEY=VALUE", "Give a vertex a property."),
    GET_PROPERTY("g", 1, 1, "PATH", "Print a vertex's properties."),
    REMOVE_PROPERTY("", 2, 2, "PATH KEY", "Take a property from a vertex."),
    ATTACH("j", 1, 1, "FILE", "Add the vertices of a JGF file to the graph."),
    REMOVE("", 1, 2, "PATH [true] | RANKS [false]", "Take a subtree, or the nodes of some ranks, out of the graph."),
    POLICY("", 0, Verb.ANY, "[NAME]", "Print the match policy, or change it."),
    FORMAT("", 0, 1, "[NAME]", "Print the format of resources, or change it."),
    UNDO("", 0, 0, "", "Take back the last command that changed something."),
    SAVE("", 1, 1, "FILE", "Write the whole state, for 'allot query --restore FILE'."),
    SOURCE("", 1, 1, "FILE", "Run the commands of a file."),
    CAT("a", 1, 1, "FILE", "Print a jobspec file."),
    HELP("h", 0, 1, "[COMMAND]", "Describe the commands, or one of them."),
    QUIT("q", 0, Verb.ANY, "", "Leave.");

    private static final int ANY = Integer.MAX_VALUE;
    private static final Verb[] ALL = values();

    final String word = Choices.word(this).replace('_', '-');
    final String abbreviation;
    final String summary;
    private final int fewestArguments;
    private final int mostArguments;
    private final String arguments;

    Verb(String abbreviation, int fewestArguments, int mostArguments, String arguments, String summary) {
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
