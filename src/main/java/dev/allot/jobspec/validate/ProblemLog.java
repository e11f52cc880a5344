package dev.allot.jobspec.validate;

import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The problems of one document. */
final class ProblemLog {
    /** Errors and warnings are capped apart, so that a flood of warnings cannot hide an error. */
    private static final int MAX_OF_A_SEVERITY = 1000;

    private final List<Problem> problems = new ArrayList<>();
    private int errors;
    private int warnings;

    void add(Problem problem) {
        int seen = problem.isError() ? ++errors : ++warnings;
        if (seen <= MAX_OF_A_SEVERITY) {
            problems.add(problem);
        }
    }

    /** Returns the problems in the order of the file. */
    List<Problem> sorted(Location document) {
        List<Problem> sorted = new ArrayList<>(problems);
        sorted.sort(
                Comparator.comparingInt((Problem problem) -> problem.location().line())
                        .thenComparingInt(problem -> problem.location().column()));
        int dropped = errors + warnings - problems.size();
        if (dropped > 0) {
            sorted.add(new Problem(
                    Severity.WARNING, Rule.TOO_MANY, document, Problem.ROOT, dropped + " more problems are not shown"));
        }
        return sorted;
    }
}
