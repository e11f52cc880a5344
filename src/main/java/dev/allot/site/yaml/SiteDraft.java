package dev.allot.site.yaml;

import dev.allot.io.Document;
import dev.allot.notation.Hostlist;
import dev.allot.notation.Location;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site file in the making: nested mappings whose values remember where they were read. */
public final class SiteDraft {
    private final Map<String, Object> top = new LinkedHashMap<>();
    private final Location source;
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<Path> sources = new HashSet<>();

    public SiteDraft(String name, Location source) {
        this.source = source;
        put(List.of("version"), SiteReader.VERSION, source);
        put(List.of("name"), name, source);
    }

    /** Sets a value, which is plain or a {@link Document}; null removes it. Mappings are made on the way. */
    public void put(List<String> path, @Nullable Object value, Location location) {
        if (value == null && !has(path)) {
            return;
        }
        Map<String, Object> mapping = top;
        for (String key : path.subList(0, path.size() - 1)) {
            mapping = open(mapping, key, location);
        }
        String key = path.get(path.size() - 1);
        if (value == null) {
            mapping.remove(key);
        } else {
            mapping.put(key, Document.of(value, location));
        }
    }

    public boolean has(List<String> path) {
        return get(path) != null;
    }

    /** Returns the keys of a mapping; none if the path leads to no mapping. */
    public Set<String> keys(List<String> path) {
        return entriesOf(get(path)).keySet();
    }

    /** Lists a setting as not modelled, or with a null value, no longer. */
    public void unmodelled(String setting, @Nullable String value, Location location) {
        put(List.of("unmodelled", setting), value, location);
    }

    /** Notes where the site differs from what its files seem to say. It is about those files, so no part of this one. */
    public void note(String note) {
        notes.add(note);
    }

    /** Does the same for some hosts, if there are any. */
    public void note(String note, List<String> hosts) {
        if (!hosts.isEmpty()) {
            note(note + ": " + Hostlist.of(hosts));
        }
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Notes that a file is read, and returns whether that is the first time. */
    public boolean addSource(Path file) {
        return sources.add(file.toAbsolutePath().normalize());
    }

    public boolean hasSource(Path file) {
        return sources.contains(file.toAbsolutePath().normalize());
    }

    public Document toDocument() {
        return close(new Draft(top, source));
    }

    /** A mapping that is being changed. */
    private record Draft(Map<String, Object> entries, Location location) {}

    private @Nullable Object get(List<String> path) {
        Object at = new Draft(top, source);
        for (String key : path) {
            at = entriesOf(at).get(key);
        }
        return at;
    }

    private static Map<String, ?> entriesOf(@Nullable Object value) {
        if (value instanceof Draft draft) {
            return draft.entries;
        }
        return value instanceof Document document && document.is(Document.Kind.MAPPING) ? document.entries() : Map.of();
    }

    private static Map<String, Object> open(Map<String, Object> parent, String key, Location location) {
        Object child = parent.get(key);
        if (child instanceof Draft draft) {
            return draft.entries;
        }
        Draft draft = new Draft(
                new LinkedHashMap<>(entriesOf(child)), child instanceof Document old ? old.location() : location);
        parent.put(key, draft);
        return draft.entries;
    }

    private static Document close(Object value) {
        if (!(value instanceof Draft draft)) {
            return (Document) value;
        }
        Map<Document, Document> entries = new LinkedHashMap<>();
        draft.entries.forEach((key, entry) -> {
            Document closed = close(entry);
            entries.put(Document.of(key, closed.keyLocation()), closed);
        });
        return Document.of(entries, draft.location);
    }
}
