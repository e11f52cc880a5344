package dev.allot.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Compares what two queries printed, answer by answer, so that a difference is named after its job and does not shift
 * all that follows. An answer is some lines of resources, then {@code INFO} lines between two rules.
 */
final class AnswerComparison {
    private static final String INFO = "INFO: ";
    private static final String RULE = "INFO: ====";
    private static final String JOB = "INFO: JOBID=";

    private final boolean exact;
    private final Supplier<RankHosts> machineHosts;

    /** Takes whether JSON is compared as text, and where to learn the hosts that an {@code R_lite} alone does not name. */
    AnswerComparison(boolean exact, Supplier<RankHosts> machineHosts) {
        this.exact = exact;
        this.machineHosts = RankHosts.once(machineHosts);
    }

    private record Answer(List<String> lines) {
        static final Answer NONE = new Answer(List.of());

        Optional<String> job() {
            return lines.stream()
                    .filter(line -> line.startsWith(JOB) && line.indexOf(' ', JOB.length()) < 0)
                    .map(line -> "job " + line.substring(JOB.length()))
                    .findFirst();
        }

        /** Returns nothing for what has no rules, such as a list of jobs. */
        String verdict() {
            return lines.stream()
                    .dropWhile(line -> !line.startsWith(RULE))
                    .filter(line -> line.startsWith(INFO) && !line.startsWith(RULE) && !line.startsWith(JOB))
                    .map(line -> line.substring(INFO.length()))
                    .collect(Collectors.joining(", "));
        }

        List<String> resources() {
            return lines.stream().filter(line -> !line.startsWith(INFO)).toList();
        }
    }

    /** Compares all the answers of a script. */
    Differences ofScript(String gotText, String expectedText) {
        String gotBare = Measurements.withoutLines(gotText);
        String expectedBare = Measurements.withoutLines(expectedText);
        if (gotBare.equals(expectedBare)) {
            return Differences.NONE;
        }
        List<Answer> got = answers(gotBare.lines().toList());
        List<Answer> expected = answers(expectedBare.lines().toList());
        List<String> lines = new ArrayList<>();
        List<String> diff = new ArrayList<>();
        for (int i = 0; i < Math.max(got.size(), expected.size()); i++) {
            Answer mine = at(got, i);
            Answer theirs = at(expected, i);
            List<String> differences = compare(mine, theirs);
            if (!differences.isEmpty()) {
                String label = theirs.job().or(mine::job).orElse("answer " + (i + 1));
                differences.forEach(difference -> lines.add(label + ": " + difference));
                diff.addAll(LineDiff.of(label, mine.lines, theirs.lines));
            }
        }
        return exact && lines.isEmpty()
                ? Differences.of("the line ends or blank lines differ")
                : new Differences(lines, diff);
    }

    /** Compares what one command printed, and returns a line for each difference. */
    List<String> ofCommand(List<String> gotLines, List<String> expectedLines) {
        List<Answer> got = answers(gotLines);
        List<Answer> expected = answers(expectedLines);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < Math.max(got.size(), expected.size()); i++) {
            Optional<String> job = at(expected, i).job().or(at(got, i)::job);
            for (String difference : compare(at(got, i), at(expected, i))) {
                lines.add(job.orElse("the answer") + ": " + difference);
            }
        }
        return lines;
    }

    private static Answer at(List<Answer> answers, int index) {
        return index < answers.size() ? answers.get(index) : Answer.NONE;
    }

    private static List<Answer> answers(List<String> printed) {
        List<Answer> answers = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        int rules = 0;
        for (String line : printed.stream().filter(line -> !line.isBlank()).toList()) {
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

    private List<String> compare(Answer got, Answer expected) {
        if (got.equals(expected)) {
            return List.of();
        }
        if (got.lines.isEmpty() || expected.lines.isEmpty()) {
            return List.of(got.lines.isEmpty() ? "missing" : "not expected");
        }
        if (got.verdict().equals(expected.verdict())) {
            return compareLines(got.lines, expected.lines);
        }
        List<String> differences = new ArrayList<>();
        differences.add("got '" + got.verdict() + "', expected '" + expected.verdict() + "'");
        if (!got.resources().isEmpty() && !expected.resources().isEmpty()) {
            differences.addAll(compareLines(got.resources(), expected.resources()));
        }
        return differences;
    }

    private List<String> compareLines(List<String> got, List<String> expected) {
        List<String> differences = new ArrayList<>(TreeLines.differences(got, expected));
        if (!differences.isEmpty()) {
            return differences;
        }
        for (int i = 0; i < Math.max(got.size(), expected.size()); i++) {
            String gotLine = i < got.size() ? got.get(i) : "";
            String expectedLine = i < expected.size() ? expected.get(i) : "";
            if (gotLine.equals(expectedLine)) {
                continue;
            }
            List<String> inMeaning = JsonMeaning.differences(gotLine, expectedLine, machineHosts);
            if (inMeaning == null || (exact && inMeaning.isEmpty())) {
                // One line more or fewer puts the rest out of step, so only the first is worth telling.
                differences.add("line " + (i + 1) + " " + Excerpts.contrast(gotLine, expectedLine));
                break;
            }
            differences.addAll(inMeaning);
        }
        return differences;
    }
}
