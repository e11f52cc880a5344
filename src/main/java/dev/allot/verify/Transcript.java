package dev.allot.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Compares what two queries printed, answer by answer, so that a difference is named after its job and does not shift
 * all that follows. An answer is some lines of resources, then {@code INFO} lines between two rules.
 */
final class Transcript {
    private static final Pattern MEASUREMENT =
            Pattern.compile("^INFO: (ELAPSE|.*ORDER (VISIT )?COUNT)=.*\\R", Pattern.MULTILINE);
    private static final String INFO = "INFO: ";
    private static final String RULE = "INFO: ====";
    private static final String JOB = "INFO: JOBID=";

    private Transcript() {}

    private record Answer(List<String> lines) {
        String label(int index) {
            return lines.stream()
                    .filter(line -> line.startsWith(JOB))
                    .map(line -> "job " + line.substring(JOB.length()))
                    .findFirst()
                    .orElse("answer " + (index + 1));
        }

        String verdict() {
            return lines.stream()
                    .filter(line -> line.startsWith(INFO) && !line.startsWith(RULE) && !line.startsWith(JOB))
                    .map(line -> line.substring(INFO.length()))
                    .collect(Collectors.joining(", "));
        }
    }

    /** Drops the lines that count time or visits, which say how an answer was found and not what it is. */
    static String withoutMeasurements(String text) {
        return MEASUREMENT.matcher(text).replaceAll("");
    }

    /** Returns one line for each difference; none if the two agree. */
    static List<String> differences(String gotText, String expectedText, boolean exact) {
        String gotBare = withoutMeasurements(gotText);
        String expectedBare = withoutMeasurements(expectedText);
        if (gotBare.equals(expectedBare)) {
            return List.of();
        }
        List<Answer> got = answers(gotBare);
        List<Answer> expected = answers(expectedBare);
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < Math.max(got.size(), expected.size()); i++) {
            if (i >= got.size()) {
                differences.add(expected.get(i).label(i) + ": missing");
            } else if (i >= expected.size()) {
                differences.add(got.get(i).label(i) + ": not expected");
            } else {
                for (String difference : compare(got.get(i), expected.get(i), exact)) {
                    differences.add(expected.get(i).label(i) + ": " + difference);
                }
            }
        }
        return exact && differences.isEmpty() ? List.of("the line ends or blank lines differ") : differences;
    }

    private static List<Answer> answers(String text) {
        List<Answer> answers = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        int rules = 0;
        for (String line : text.lines().filter(line -> !line.isBlank()).toList()) {
            lines.add(line);
            if (line.startsWith(RULE) && ++rules % 2 == 0) {
                answers.add(new Answer(lines));
                lines = new ArrayList<>();
            }
        }
        if (!lines.isEmpty()) {
            answers.add(new Answer(lines));
        }
        return answers;
    }

    private static List<String> compare(Answer got, Answer expected, boolean exact) {
        if (!got.verdict().equals(expected.verdict())) {
            return List.of("got '" + got.verdict() + "', expected '" + expected.verdict() + "'");
        }
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < Math.max(got.lines.size(), expected.lines.size()); i++) {
            String gotLine = i < got.lines.size() ? got.lines.get(i) : "";
            String expectedLine = i < expected.lines.size() ? expected.lines.get(i) : "";
            if (gotLine.equals(expectedLine)) {
                continue;
            }
            List<String> inMeaning = JsonMeaning.differences(gotLine, expectedLine);
            if (inMeaning == null || (exact && inMeaning.isEmpty())) {
                // One line more or fewer puts the rest of a tree out of step, so only the first is worth telling.
                differences.add("line " + (i + 1) + " " + Excerpts.contrast(gotLine, expectedLine));
                break;
            }
            differences.addAll(inMeaning);
        }
        return differences;
    }
}
