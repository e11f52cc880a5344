package dev.allot.verify;

import dev.allot.verify.Transcript.Step;
import java.util.ArrayList;
import java.util.List;

/** Compares two transcripts command by command, and names each difference after its line in the expected one. */
final class TranscriptComparison {
    private static final int COMMAND_SHOWN = 80;
    private static final int ERROR_SHOWN = 200;

    private final AnswerComparison answers;
    private final String file;
    private final String advice;

    TranscriptComparison(AnswerComparison answers, String file, boolean update) {
        advice = update ? "" : "; --update writes the file";
        this.answers = answers;
        this.file = file;
    }

    Differences between(Transcript got, Transcript expected) {
        if (!expected.hasVersion() && !expected.hasAnswers()) {
            return Differences.of(file + ": no answers were recorded" + advice);
        }
        if (!got.commands().equals(expected.commands())) {
            return new Differences(
                    List.of(file + ": its commands are not those of the case, which every variant runs" + advice),
                    LineDiff.of(
                            file,
                            got.text().lines().toList(),
                            expected.text().lines().toList()));
        }
        List<String> lines = new ArrayList<>();
        if (!expected.hasVersion()) {
            lines.add(file + ":1: the line '" + Transcript.HEADER + "' is missing" + advice);
        }
        List<String> diff = new ArrayList<>();
        for (int i = 0; i < expected.steps().size(); i++) {
            Step mine = got.steps().get(i);
            Step theirs = expected.steps().get(i);
            List<String> differences = mine.printed().equals(theirs.printed()) ? List.of() : compare(mine, theirs);
            if (!differences.isEmpty()) {
                String place = i == 0 ? file : file + ":" + theirs.line();
                differences.forEach(difference -> lines.add(place + ": " + difference));
                String label = i == 0 ? place : place + ": " + Excerpts.excerpt(theirs.command(), 0, COMMAND_SHOWN);
                diff.addAll(LineDiff.of(label, mine.printed(), theirs.printed()));
            }
        }
        if (got.status() != expected.status()) {
            lines.add(file + ": the exit status is " + got.status() + ", expected " + expected.status());
        }
        return new Differences(lines, diff);
    }

    private List<String> compare(Step got, Step expected) {
        List<String> gotOutput = got.printed(Transcript.OUTPUT);
        List<String> expectedOutput = expected.printed(Transcript.OUTPUT);
        List<String> differences = new ArrayList<>(JobRows.differences(gotOutput, expectedOutput));
        if (expectedOutput.isEmpty() && !gotOutput.isEmpty()) {
            differences.add("its answer was not recorded");
        } else if (differences.isEmpty()) {
            differences.addAll(answers.ofCommand(gotOutput, expectedOutput));
        }
        List<String> gotErrors = got.printed(Transcript.ERROR);
        List<String> expectedErrors = expected.printed(Transcript.ERROR);
        if (!gotErrors.equals(expectedErrors)) {
            differences.add((got.failed() || expected.failed() ? "the error " : "the reason ")
                    + Excerpts.contrast(String.join(" ", gotErrors), String.join(" ", expectedErrors), ERROR_SHOWN));
        }
        if (differences.isEmpty() && !marks(got).equals(marks(expected))) {
            differences.add("its answers and errors come in another order");
        }
        return differences;
    }

    /** Returns the mark of each line that is not blank. */
    private static List<Character> marks(Step step) {
        return step.printed().stream()
                .filter(line -> line.length() > 1)
                .map(line -> line.charAt(0))
                .toList();
    }
}
