package dev.allot.site.load;

import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.io.JsonWriter;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.notation.Durations;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import dev.allot.site.Limits;
import dev.allot.site.yaml.SiteDraft;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.dataformat.toml.TomlMapper;

/** Translates a Flux instance's configuration: its queues and policy (RFC 33), and its resources. */
public final class FluxQueues {
    private static final Map<String, String> SIZES =
            Map.of("nnodes", Limits.NODE, "ncores", Limits.CPU, "ngpus", Limits.GPU);

    /** The settings outside the policy that bear on when a job starts. */
    private static final Pattern OF_SCHEDULING = Pattern.compile(
            "sched.*|accounting\\..*|fake-resources\\..*|ingest\\.frobnicator\\..*|job-manager\\.(plugins|housekeeping|prolog|epilog).*");

    private final SiteDraft draft;
    private final FluxResources resources;

    private FluxQueues(SiteDraft draft) {
        this.draft = draft;
        resources = new FluxResources(draft);
    }

    /** Reads TOML files, of which a later one's tables add to an earlier one's. */
    static SiteDraft read(List<Path> files) {
        Map<String, Document> tables = new LinkedHashMap<>();
        files.forEach(
                file -> parse(file).entries().forEach((key, table) -> tables.merge(key, table, FluxQueues::merged)));
        Location source = Location.of(files.get(0).toString());
        if (Stream.of("queues", "policy", "resource").noneMatch(tables::containsKey)) {
            throw new InputException(
                    source, "there is no table [queues] or [policy], nor [resource], so no rules to replay");
        }
        return of(Document.of(tables, source));
    }

    /** Translates a configuration that is already a tree. */
    public static SiteDraft of(Document config) {
        FluxQueues reader = new FluxQueues(new SiteDraft("flux", config.location()));
        Document resource = config.get("resource");
        if (resource != null) {
            reader.resources.read(resource, config.get("bootstrap"));
        }
        config.entries().forEach((key, table) -> {
            switch (key) {
                case "policy" -> reader.policy(table, List.of("queue_defaults"), "policy");
                case "queues" -> table.entries().forEach((name, queue) -> reader.queue(name, queue, table));
                case "resource" ->
                    reader.unmodelled(key, table, name -> !FluxResources.UNDERSTOOD.contains(name.split("\\.", -1)[1]));
                default -> reader.unmodelled(key, table, OF_SCHEDULING.asMatchPredicate());
            }
        });
        return reader.draft;
    }

    private static Document merged(Document earlier, Document later) {
        if (!earlier.is(Document.Kind.MAPPING) || !later.is(Document.Kind.MAPPING)) {
            return later;
        }
        Map<String, Document> both = new LinkedHashMap<>(earlier.entries());
        later.entries().forEach((key, value) -> both.merge(key, value, FluxQueues::merged));
        return Document.of(both, earlier.location());
    }

    private static Document parse(Path file) {
        String text = Inputs.readString(file, Document.MAX_BYTES);
        try {
            return placed(
                    new TomlMapper().readValue(text, Object.class), text.lines().toList(), file, 0);
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
            throw new InputException(new Location(file.toString(), line, 0), "bad TOML: " + e.getOriginalMessage());
        }
    }

    /** The library keeps no places, so a key is placed where it is first spelt from its table's line on. */
    private static Document placed(@Nullable Object value, List<String> lines, Path file, int line) {
        Location location = new Location(file.toString(), line + 1, 0);
        if (!(value instanceof Map<?, ?> table)) {
            return Document.of(value, location);
        }
        Map<Document, Document> entries = new LinkedHashMap<>();
        table.forEach((key, entry) -> {
            Pattern spelt = Pattern.compile("^[^#]*(?<![\\w-])" + Pattern.quote(key.toString()) + "[\"']?\\s*[.=\\]]");
            int at = IntStream.range(line, lines.size())
                    .filter(i -> spelt.matcher(lines.get(i)).find())
                    .findFirst()
                    .orElse(line);
            Document document = placed(entry, lines, file, at);
            entries.put(Document.of(key, document.location()), document);
        });
        return Document.of(entries, location);
    }

    private void queue(String name, Document queue, Document all) {
        queue.allowOnly(List.of("hosts", "requires", "policy", "parent"));
        List<String> path = List.of("queues", name);
        draft.put(path, Map.of(), queue.location());
        Document parent = queue.get("parent");
        if (parent != null) {
            Document backing = all.get(parent.asString());
            if (backing == null || backing.get("parent") != null) {
                throw parent.mismatch("a queue that has no parent itself");
            }
            queue(name, backing, all);
        }
        queue.entries().forEach((key, value) -> {
            switch (key) {
                case "hosts" -> put(path, "nodes", hosts(value), value);
                case "requires" -> put(path, "requires", requirement(value), value);
                case "policy" -> policy(value, path, "queues." + name + ".policy");
                default -> {}
            }
        });
    }

    private static @Nullable String hosts(Document list) {
        return list.asString().equals("all")
                ? null
                : list.as(Hostlist::parseAsSpelt).toString();
    }

    private @Nullable String requirement(Document properties) {
        List<Constraint> each = properties.items().stream()
                .map(item -> item.as(resources::having))
                .toList();
        return each.isEmpty() ? null : Constraint.allOf(each).toString();
    }

    private void policy(Document value, List<String> queue, String key) {
        if (value.is(Document.Kind.MAPPING)) {
            value.entries().forEach((name, inner) -> policy(inner, queue, key + "." + name));
            return;
        }
        String setting = key.substring(key.lastIndexOf("policy.") + "policy.".length());
        String size = SIZES.get(setting.replaceFirst("^limits\\.job-size\\.(min|max)\\.", ""));
        if (size != null && setting.startsWith("limits.")) {
            put(
                    queue,
                    (setting.contains(".min.") ? "min." : "max.") + size,
                    value.asLong() < 0 ? unlimited(setting) : value,
                    value);
        } else if (setting.equals("limits.duration")) {
            put(queue, "max.time", isForever(value) ? Durations.END_OF_TIME : value, value);
        } else if (setting.equals("jobspec.defaults.system.duration")) {
            put(queue, "default_time", isForever(value) ? 0 : value, value);
        } else if (key.equals("policy.jobspec.defaults.system.queue")) {
            put(List.of(), "default_queue", value, value);
        } else {
            unmodelled(key, value, any -> true);
        }
    }

    /** A queue may lift a bound that the instance sets. */
    private static Object unlimited(String setting) {
        return setting.contains(".min.") ? 0 : Integer.MAX_VALUE;
    }

    private static boolean isForever(Document duration) {
        return duration.as(Durations::parseLimit) == 0;
    }

    private void unmodelled(String key, Document value, Predicate<String> matters) {
        if (value.is(Document.Kind.MAPPING)) {
            value.entries().forEach((name, inner) -> unmodelled(key + "." + name, inner, matters));
        } else if (matters.test(key)) {
            draft.unmodelled(
                    key, value.is(Document.Kind.LIST) ? JsonWriter.excerpt(value) : value.asText(), value.location());
        }
    }

    private void put(List<String> queue, String key, @Nullable Object value, Document from) {
        draft.put(Stream.concat(queue.stream(), Stream.of(key.split("\\.", -1))).toList(), value, from.location());
    }
}
