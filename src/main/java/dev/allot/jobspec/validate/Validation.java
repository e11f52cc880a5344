package dev.allot.jobspec.validate;

import dev.allot.jobspec.validate.Problem.Severity;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was found in one file.
 *
 * @param satisfiable whether the machine could ever run the job; null when that was not asked or cannot be told
 */
public record Validation(
        String file,
        Validator validator,
        List<Problem> problems,
        @Nullable Boolean satisfiable) {

    /** Returns this verdict with each warning made an error. */
    public Validation strict() {
        return new Validation(
                file, validator, problems.stream().map(Problem::asError).toList(), satisfiable);
    }

    /** Returns this verdict with further problems. */
    public Validation with(List<Problem> more) {
        return new Validation(
                file, validator, Stream.concat(problems.stream(), more.stream()).toList(), satisfiable);
    }

    /** Returns this verdict for a job that the machine could run. */
    public Validation fitting() {
        return new Validation(file, validator, problems, true);
    }

    /** Returns this verdict for a job that the machine could never run. That is a warning: the file is still valid. */
    public Validation neverFitting(String reason) {
        return warned(false, "the machine could never run this job: " + reason);
    }

    /** Returns this verdict with a warning that whether the machine could run the job is not known. */
    public Validation undecided(String reason) {
        return warned(null, "cannot tell whether the machine could run this job: " + reason);
    }

    private Validation warned(@Nullable Boolean fits, String message) {
        List<Problem> all = new ArrayList<>(problems);
        all.add(new Problem(Severity.WARNING, Rule.SATISFIABLE, Location.of(file), "resources", message));
        return new Validation(file, validator, all, fits);
    }

    /** Returns whether no problem is an error. */
    public boolean isValid() {
        return problems.stream().noneMatch(Problem::isError);
    }

    /** Returns one line, such as {@code job.yaml: valid (RFC 14), 1 warning}. */
    public String summary() {
        long errors = problems.stream().filter(Problem::isError).count();
        String line = file + (errors == 0 ? ": valid (" : ": invalid (") + validator.standard() + ")"
                + tally(errors, "error") + tally(problems.size() - errors, "warning");
        if (satisfiable == null) {
            return line;
        }
        return line + (satisfiable ? "; satisfiable: the machine can run it" : "; unsatisfiable on this machine");
    }

    private static String tally(long count, String noun) {
        return count == 0 ? "" : ", " + count + " " + noun + (count == 1 ? "" : "s");
    }

    /** Returns the verdict as maps, lists and scalars, for tools. */
    public Map<String, Object> toData() {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("file", file);
        data.put("valid", isValid());
        if (satisfiable != null) {
            data.put("satisfiable", satisfiable);
        }
        data.put("problems", problems.stream().map(Validation::toData).toList());
        return data;
    }

    private static Map<String, Object> toData(Problem problem) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("severity", problem.severity().word());
        data.put("line", problem.location().line());
        data.put("column", problem.location().column());
        data.put("path", problem.path());
        data.put("rule", problem.rule().id());
        if (problem.rule().rfc() > 0) {
            data.put("rfc", problem.rule().rfc());
        }
        data.put("message", problem.message());
        return data;
    }
}
