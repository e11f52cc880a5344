package dev.allot.jobspec.io;

import dev.allot.io.Document;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.notation.SyntaxException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An RFC 46 shape, expanded.
 *
 * @param resources the jobspec's resources list; each value is placed at its column of {@code text}
 * @param taskSlots the labels of the slots that hold no other slot
 */
public record Shape(String text, Document resources, List<String> taskSlots) {
    /** What the tasks of a shape run when no command is given. */
    public static final List<String> DEFAULT_COMMAND = List.of("true");

    /** Expands a shape, or throws a {@link SyntaxException}. */
    public static Shape parse(String text) {
        return new ShapeParser(text, false).shape();
    }

    /** Expands a shape that is only to be matched, in which one of several slots may go without a label. */
    public static Shape parseLeniently(String text) {
        return new ShapeParser(text, true).shape();
    }

    /** Returns a fault found in {@link #resources} as one that points into the text. */
    public SyntaxException withCaret(InputException fault) {
        return new SyntaxException("shape", text, Math.max(0, fault.location().column() - 1), fault.reason());
    }

    /** Returns a whole jobspec that runs {@code command} once in each instance of each task slot. */
    public Document toJobspec(int version, List<String> command, long duration, Constraint constraint) {
        List<Object> tasks = new ArrayList<>();
        for (String label : taskSlots) {
            Map<String, Object> task = new LinkedHashMap<>();
            task.put("command", command);
            task.put("slot", label);
            task.put("count", Map.of("per_slot", 1));
            tasks.add(task);
        }
        Map<String, Object> system = new LinkedHashMap<>();
        system.put("duration", duration);
        if (!constraint.isAlways()) {
            system.put("constraints", constraint.toRfc31());
        }
        Map<String, Object> jobspec = new LinkedHashMap<>();
        jobspec.put("version", version);
        jobspec.put("resources", resources);
        jobspec.put("tasks", tasks);
        jobspec.put("attributes", Map.of("system", system));
        return Document.of(jobspec, Location.NONE);
    }
}
