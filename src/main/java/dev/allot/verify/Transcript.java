package dev.allot.verify;

import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Commands with all that they printed, in order. In the file each printed line has a mark, so that none can be taken
 * for a command, and a plain script is a transcript that has yet to be recorded.
 *
 * @param hasVersion whether the file says which version of the format it is in
 * @param steps what was printed before any command, then each command
 * @param closingComments those after the last command
 * @param status the exit status
 */
record Transcript(boolean hasVersion, List<Step> steps, List<String> closingComments, int status) {
    static final int MAX_BYTES = 1 << 28;
    static final String HEADER = "# allot transcript 1";
    static final char OUTPUT = '|';
    static final char ERROR = '!';
    static final String FAILED_COMMAND = "error: ";

    private static final String PROMPT = "allot>";
    private static final Pattern STATUS = Pattern.compile("(?i)=\\s*exit\\s+status\\s+([0-9]{1,3})");
    private static final Pattern VERSION =
            Pattern.compile("(?i)#\\s*allot\\s+transcript\\s+(?:version\\s+|v)?([0-9]\\S*)");

    /**
     * One command.
     *
     * @param comments the comments and blank lines before it
     * @param line where it stands in its file
     * @param printed each line with its mark
     */
    record Step(List<String> comments, String command, int line, List<String> printed) {
        /** Returns the lines that bear a mark, without it. */
        List<String> printed(char mark) {
            return printed.stream()
                    .filter(text -> text.charAt(0) == mark)
                    .map(text -> text.substring(Math.min(2, text.length())))
                    .toList();
        }

        boolean failed() {
            return printed(ERROR).stream().anyMatch(text -> text.startsWith(FAILED_COMMAND));
        }

        private List<String> lines() {
            List<String> lines = new ArrayList<>(command.isEmpty() ? List.of() : List.of(PROMPT + " " + command));
            lines.addAll(printed);
            return lines;
        }
    }

    /** Returns a printed line as it is stored. It has no trailing blanks, since editors remove them. */
    static String marked(char mark, String text) {
        return (mark + " " + text).stripTrailing();
    }

    static Transcript parse(String text, String name) {
        return read(text, name, true);
    }

    /** Reads a file that holds commands alone. */
    static Transcript ofScript(String text, String name) {
        return read(text, name, false);
    }

    private static Transcript read(String text, String name, boolean hasMarks) {
        boolean hasVersion = false;
        List<Step> steps = new ArrayList<>(List.of(new Step(List.of(), "", 0, new ArrayList<>())));
        List<String> comments = new ArrayList<>();
        int number = 0;
        int status = 0;
        for (String typed : text.lines().toList()) {
            number++;
            String line = typed.strip();
            if (hasMarks && line.regionMatches(true, 0, PROMPT, 0, PROMPT.length())) {
                line = line.substring(PROMPT.length()).strip();
            } else if (hasMarks && isPrinted(line)) {
                String rest = line.substring(line.startsWith(" ", 1) ? 2 : 1);
                steps.get(steps.size() - 1).printed.add(marked(line.charAt(0), rest));
                comments.removeIf(String::isEmpty);
                continue;
            } else if (hasMarks && line.startsWith("=")) {
                status = status(line, new Location(name, number, 0));
                continue;
            }
            if (isVersion(line, new Location(name, number, 0))) {
                hasVersion = true;
            } else if (line.isEmpty() || line.startsWith("#")) {
                comments.add(line);
            } else {
                steps.add(new Step(comments, line, number, new ArrayList<>()));
                comments = new ArrayList<>();
            }
        }
        while (!comments.isEmpty() && comments.get(comments.size() - 1).isEmpty()) {
            comments.remove(comments.size() - 1);
        }
        return new Transcript(hasVersion, steps, comments, status);
    }

    private static boolean isPrinted(String line) {
        return !line.isEmpty() && (line.charAt(0) == OUTPUT || line.charAt(0) == ERROR);
    }

    private static int status(String line, Location where) {
        Matcher status = STATUS.matcher(line);
        if (!status.matches()) {
            throw new InputException(where, "a line that starts with = must be such as '= exit status 1'");
        }
        return Integer.parseInt(status.group(1));
    }

    private static boolean isVersion(String line, Location where) {
        Matcher version = VERSION.matcher(line);
        if (version.matches() && !version.group(1).equals("1")) {
            throw new InputException(
                    where,
                    "a transcript of version " + InputException.quote(version.group(1))
                            + "; this allot reads version 1");
        }
        return version.matches();
    }

    List<String> commands() {
        return steps.stream().skip(1).map(Step::command).toList();
    }

    boolean hasAnswers() {
        return steps.stream().anyMatch(step -> !step.printed.isEmpty());
    }

    /** Returns the same commands and comments, with other lines printed at each step. */
    Transcript answeredBy(List<List<String>> printed, int exitStatus) {
        List<Step> answered = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            answered.add(new Step(step.comments, step.command, step.line, printed.get(i)));
        }
        return new Transcript(true, answered, closingComments, exitStatus);
    }

    String text() {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        // With no command to stand before, comments head the file.
        boolean isOneStep = steps.size() == 1;
        lines.addAll(isOneStep ? closingComments : List.of());
        for (Step step : steps) {
            lines.addAll(step.comments);
            lines.addAll(step.lines());
        }
        lines.addAll(isOneStep ? List.of() : closingComments);
        if (status != 0) {
            lines.add("= exit status " + status);
        }
        return String.join("\n", lines) + "\n";
    }
}
