package dev.allot.jobspec;

import dev.allot.io.Document;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.Shape;
import dev.allot.notation.Durations;
import dev.allot.notation.InputException;
import dev.allot.notation.SyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for resources (RFC 14). Immutable, and so safe to share between threads.
 *
 * <p>Reading is strict about what affects a match and lenient about the rest: the version is not looked at, and a task
 * that cannot be read is left out.
 *
 * @param resources all of which must be granted
 * @param duration in seconds; 0 means until the end of time
 * @param constraint what every granted node must meet
 */
public record Jobspec(
        List<Resource> resources,
        List<Task> tasks,
        long duration,
        Constraint constraint,
        @Nullable String queue) {

    /** Copies the lists, and refuses a duration outside 0 to {@link Durations#END_OF_TIME}. */
    public Jobspec {
        resources = List.copyOf(resources);
        tasks = List.copyOf(tasks);
        if (duration < 0 || duration > Durations.END_OF_TIME) {
            throw new InputException("a duration must be from 0 to " + Durations.END_OF_TIME + " seconds");
        }
    }

    /**
     * Reads a JSON or YAML file; {@code -} is standard input.
     *
     * @throws InputException if the file cannot be read, or does not say what to match
     */
    public static Jobspec read(Path file) {
        return JobspecReader.read(Document.read(file));
    }

    /**
     * Reads JSON or YAML text, which messages call {@code sourceName}.
     *
     * @throws InputException if the text does not say what to match
     */
    public static Jobspec parse(String text, String sourceName) {
        return JobspecReader.read(Document.parse(text, sourceName));
    }

    /**
     * Returns the request of an RFC 46 shape such as {@code node=2/slot/core=4}, with duration 0 and one task for each
     * instance of each innermost slot. The shape need not have a slot, and one of several slots may go without a label.
     *
     * @throws SyntaxException if the text is no shape
     */
    public static Jobspec ofShape(String shape) {
        return JobspecReader.read(Shape.parseLeniently(shape));
    }

    /** Returns this request with another duration, in seconds. */
    public Jobspec withDuration(long seconds) {
        return new Jobspec(resources, tasks, seconds, constraint, queue);
    }

    /** Returns this request with a constraint that must hold as well as its own. */
    public Jobspec requiring(Constraint also) {
        return new Jobspec(resources, tasks, duration, Constraint.allOf(List.of(constraint, also)), queue);
    }
}
