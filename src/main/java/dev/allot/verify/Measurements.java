package dev.allot.verify;

import java.util.regex.Pattern;

/** The figures of time and effort, which say how an answer was found and not what it is. */
final class Measurements {
    private static final Pattern WHOLE_LINE =
            Pattern.compile("^INFO: (ELAPSE|.*ORDER (VISIT )?COUNT)=.*\\R", Pattern.MULTILINE);

    /** Each alternative is what stands before a figure: in info and list, in stat and -e, and in simulate's JSON. */
    private static final Pattern FIGURE = Pattern.compile(
            "^(INFO: [0-9]+, [A-Z]+, .*, (?=[0-9]+\\.[0-9]{6}$)|INFO: [\\w. ]+ Time: | +\"(?:matches|vertices_visited)\" : )"
                    + "[0-9.]+",
            Pattern.MULTILINE);

    /** What stands before one in an answer of {@code query --json}, which must stay JSON. */
    private static final Pattern IN_JSON = Pattern.compile("(,\"(?:(?:min_|max_|mean_)?seconds|visits)\":)[0-9.]+");

    private Measurements() {}

    /** Drops the lines that hold nothing else, and puts 0 for those in the prompt's JSON. */
    static String withoutLines(String text) {
        return IN_JSON.matcher(WHOLE_LINE.matcher(text).replaceAll("")).replaceAll(figure -> figure.group(1) + 0);
    }

    /** Drops those lines, and puts {@code *} for the figures in others. */
    static String masked(String text) {
        return FIGURE.matcher(withoutLines(text)).replaceAll("$1*");
    }
}
