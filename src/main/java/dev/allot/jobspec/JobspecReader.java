package dev.allot.jobspec;

import dev.allot.io.Document;
import dev.allot.io.Document.Kind;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.jobspec.io.ConstraintReader;
import dev.allot.jobspec.io.PerResource;
import dev.allot.jobspec.io.Quantities;
import dev.allot.jobspec.io.Shape;
import dev.allot.jobspec.io.Vocabulary;
import dev.allot.notation.IdSet;
import dev.allot.notation.InputException;
import dev.allot.notation.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a jobspec for matching. It stops at the first fault that could change a match, and lets the others pass. */
final class JobspecReader {
    private JobspecReader() {}

    static Jobspec read(Document top) {
        if (!top.is(Kind.MAPPING)) {
            throw top.mismatch("a jobspec, which is a mapping with 'resources' and 'attributes'");
        }
        top.allowOnly(Vocabulary.TOP_KEYS);
        List<Resource> resources = request(top.require("resources"), false);
        // Without this key, a file that was cut short would ask for all time and no constraints.
        Document attributes = top.require("attributes");
        Document system = attributes.is(Kind.NULL)
                ? null
                : attributes.allowOnly(Vocabulary.ATTRIBUTE_KEYS).get("system");
        Map<String, Document> settings = system == null || system.is(Kind.NULL) ? Map.of() : system.entries();
        Document duration = settings.get("duration");
        Document constraints = settings.get("constraints");
        return new Jobspec(
                resources,
                countedByShell(tasks(top.get("tasks")), settings.get("shell")),
                duration == null ? 0 : Quantities.duration(duration),
                constraints == null ? Constraint.ALWAYS : ConstraintReader.read(constraints),
                text(settings.get("queue")));
    }

    static Jobspec read(Shape shape) {
        List<Task> tasks = new ArrayList<>();
        for (String label : shape.taskSlots()) {
            tasks.add(new Task(Shape.DEFAULT_COMMAND, label, Task.Per.SLOT, 1, null, false));
        }
        try {
            return new Jobspec(request(shape.resources(), true), tasks, 0, Constraint.ALWAYS, null);
        } catch (InputException e) {
            throw shape.withCaret(e);
        }
    }

    private static List<Resource> request(Document list, boolean extraKeys) {
        List<Resource> resources = resources(list, extraKeys);
        if (resources.isEmpty()) {
            throw list.error("'resources' must ask for at least one resource");
        }
        return resources;
    }

    private static List<Resource> resources(Document list, boolean extraKeys) {
        List<Resource> resources = new ArrayList<>();
        for (Document entry : list.items()) {
            if (extraKeys) {
                refuseMisspeltKeys(entry);
            } else {
                entry.allowOnly(Vocabulary.RESOURCE_KEYS);
            }
            if (!Vocabulary.asksForNoGpus(entry)) {
                resources.add(resource(entry, extraKeys));
            }
        }
        return resources;
    }

    /** RFC 46 lets a shape carry any key, but to pass over {@code exclusve} would change the match. */
    private static void refuseMisspeltKeys(Document entry) {
        entry.entries().forEach((key, value) -> {
            Optional<String> meant = Suggestions.nearest(key, Vocabulary.RESOURCE_KEYS);
            if (meant.isPresent() && !meant.get().equals(key)) {
                throw new InputException(
                        value.keyLocation(), Suggestions.unknown("key", key, Vocabulary.RESOURCE_KEYS));
            }
        });
    }

    private static Resource resource(Document entry, boolean extraKeys) {
        Document exclusive = entry.get("exclusive");
        Document id = entry.get("id");
        Document with = entry.get("with");
        Resource resource = new Resource(
                entry.require("type").asText(),
                Quantities.count(entry.require("count")),
                text(entry.get("unit")),
                exclusive == null ? null : flag(exclusive),
                text(entry.get("label")),
                id == null ? null : id.as(IdSet::parse),
                with == null ? List.of() : resources(with, extraKeys));
        if (resource.isSlot() && resource.with().isEmpty()) {
            throw entry.error("a slot must hold at least one resource under 'with'");
        }
        if (resource.type().equals(Vocabulary.SLOT) && resource.label() == null) {
            throw entry.error("a slot must have a 'label'");
        }
        return resource;
    }

    /** Fluxion takes "true" in quotes too. */
    private static boolean flag(Document value) {
        boolean quoted = value.is(Kind.STRING) && List.of("true", "false").contains(value.asString());
        return quoted ? Boolean.parseBoolean(value.asString()) : value.asBoolean();
    }

    private static @Nullable String text(@Nullable Document value) {
        return value == null || value.is(Kind.NULL) ? null : value.asText();
    }

    private static List<Task> tasks(@Nullable Document list) {
        List<Task> tasks = new ArrayList<>();
        if (list != null && list.is(Kind.LIST)) {
            for (Document entry : list.items()) {
                Task task = readableTask(entry);
                if (task != null) {
                    tasks.add(task);
                }
            }
        }
        return tasks;
    }

    /** The Flux job shell runs the first task, as often as its own option says. */
    private static List<Task> countedByShell(List<Task> tasks, @Nullable Document shell) {
        Document option = child(child(shell, "options"), PerResource.KEY);
        if (option == null || tasks.isEmpty()) {
            return tasks;
        }
        try {
            PerResource each = PerResource.read(option);
            Task task = tasks.get(0);
            tasks.set(0, new Task(task.command(), task.slot(), Task.Per.RESOURCE, each.count(), each.type(), true));
            return tasks;
        } catch (InputException notNeededForMatching) {
            return tasks.subList(1, tasks.size());
        }
    }

    private static @Nullable Document child(@Nullable Document parent, String key) {
        return parent != null && parent.is(Kind.MAPPING) ? parent.get(key) : null;
    }

    private static @Nullable Task readableTask(Document entry) {
        try {
            return task(entry);
        } catch (InputException notNeededForMatching) {
            return null;
        }
    }

    private static Task task(Document entry) {
        List<String> command = new ArrayList<>();
        for (Document word : entry.require("command").items()) {
            command.add(word.asText());
        }
        String slot = entry.require("slot").asText();
        Document count = entry.require("count");
        Document perSlot = count.get("per_slot");
        if (perSlot != null) {
            return new Task(command, slot, Task.Per.SLOT, Quantities.positive(perSlot), null, false);
        }
        Document perResource = count.get("per_resource");
        if (perResource != null) {
            long each = Quantities.positive(perResource.require("count"));
            return new Task(
                    command,
                    slot,
                    Task.Per.RESOURCE,
                    each,
                    perResource.require("type").asText(),
                    false);
        }
        return new Task(command, slot, Task.Per.TOTAL, Quantities.positive(count.require("total")), null, false);
    }
}
