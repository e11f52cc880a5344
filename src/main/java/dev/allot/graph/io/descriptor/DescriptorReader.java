package dev.allot.graph.io.descriptor;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.index.Topology;
import dev.allot.graph.io.common.Hosts;
import dev.allot.graph.io.hwloc.NodeTemplate;
import dev.allot.io.Document;
import dev.allot.io.Inputs;
import dev.allot.notation.Hostlist;
import dev.allot.notation.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks a descriptor and counts what it would make, so that one too large is refused before anything is built. */
public final class DescriptorReader {
    private static final List<String> ENTRY_KEYS = List.of(
            "type",
            "count",
            "basename",
            "name",
            "hosts",
            "ids",
            "ranks",
            "size",
            "unit",
            "status",
            "properties",
            "hwloc",
            "with");

    private static final String HOST_PROPERTIES = "host_properties";

    private final Path file;
    private final Function<Path, NodeTemplate> hwlocReader;
    private final Map<Path, NodeTemplate> templates = new HashMap<>();
    private final Numbering numbering = new Numbering();
    private long vertices;

    private DescriptorReader(Path file, Function<Path, NodeTemplate> hwlocReader) {
        this.file = file;
        this.hwlocReader = hwlocReader;
    }

    /** Returns whether a descriptor may have this key at its top. */
    public static boolean isKey(String key) {
        return ENTRY_KEYS.contains(key) || key.equals(HOST_PROPERTIES);
    }

    /** Returns the graph that the descriptor in {@code file} describes. Its hwloc files are looked for beside it. */
    public static ResourceGraph read(Document document, Path file, Function<Path, NodeTemplate> hwlocReader) {
        if (!document.is(Document.Kind.MAPPING)) {
            throw document.error("not a graph: expected a descriptor, JGF, R, GRUG or hwloc XML");
        }
        List<String> topKeys = new ArrayList<>(ENTRY_KEYS);
        topKeys.add(HOST_PROPERTIES);
        DescriptorReader reader = new DescriptorReader(file, hwlocReader);
        Entry root = reader.entry(document.allowOnly(topKeys), 1, false);
        if (root.count() != 1) {
            throw document.error("the top entry is the root, so there can be only one; put it under a cluster");
        }
        Document tags = document.get(HOST_PROPERTIES);
        return new Expander(reader.numbering).expand(root, reader.vertices, tags == null ? Map.of() : tags.entries());
    }

    /** Returns whether an entry that has been read, or any beneath it, has one of these keys. */
    public static boolean usesAny(Document entry, List<String> keys) {
        return keys.stream().anyMatch(key -> entry.get(key) != null)
                || oneOrMany(entry.get("with")).stream().anyMatch(child -> usesAny(child, keys));
    }

    private Entry entry(Document entry, long parents, boolean inNode) {
        String type = entry.require("type").as(Hosts::checkName);
        Hostlist hosts = optional(entry, "hosts", DescriptorReader::hostlist);
        Numbers ids = optional(entry, "ids", value -> Numbers.read(value, Long.MAX_VALUE));
        Numbers ranks = optional(entry, "ranks", value -> Numbers.read(value, Integer.MAX_VALUE));
        List<String> names = new ArrayList<>();
        for (Document name : oneOrMany(entry.get("name"))) {
            names.add(name.as(Hosts::checkName));
        }
        int count = count(entry, hosts, parents);
        long total = parents * count;
        NodeTemplate inside = optional(entry, "hwloc", this::template);
        checkNodeKeys(entry, type, inNode);
        addVertices(entry, total, inside);
        checkSpread(entry, "ids", ids == null ? 1 : ids.size(), total);
        checkSpread(entry, "ranks", ranks == null ? 1 : ranks.size(), total);
        checkSpread(entry, "name", names.size(), total);
        List<Entry> with = new ArrayList<>();
        for (Document child : oneOrMany(entry.get("with"))) {
            with.add(entry(child.allowOnly(ENTRY_KEYS), total, inNode || Topology.isNodeType(type)));
        }
        if (!with.isEmpty() && !inNode) {
            numbering.noteContainer(type);
        }
        Document size = entry.get("size");
        Document unit = entry.get("unit");
        return new Entry(
                type,
                count,
                optional(entry, "basename", value -> value.as(Hosts::checkName)),
                size == null ? 1 : within(size, 0, GraphBuilder.SIZE_LIMIT - 1),
                unit == null ? "" : unit.asString(),
                isUp(entry.get("status")),
                properties(entry.get("properties")),
                hosts,
                names,
                ids,
                ranks,
                inside,
                with,
                entry.location());
    }

    private static int count(Document entry, @Nullable Hostlist hosts, long parents) {
        Document given = entry.get("count");
        long count = given != null
                ? within(given, 1, GraphBuilder.MAX_VERTICES)
                : hosts == null ? 1 : hosts.size() / parents;
        if (count > GraphBuilder.MAX_VERTICES) {
            throw tooLarge(entry);
        }
        if (hosts != null && (count == 0 || hosts.size() != count * parents)) {
            throw entry.require("hosts")
                    .error("hosts names " + hosts.size() + " nodes, but the entry makes "
                            + (given == null ? "a multiple of " + parents : Long.toString(count * parents)));
        }
        return (int) count;
    }

    private void addVertices(Document entry, long total, @Nullable NodeTemplate inside) {
        vertices += Math.min(total, Integer.MAX_VALUE)
                * (inside == null ? 1 : 1 + inside.parts().size());
        if (vertices > GraphBuilder.MAX_VERTICES) {
            throw tooLarge(entry);
        }
    }

    private static InputException tooLarge(Document entry) {
        return entry.error("the descriptor makes more than " + GraphBuilder.MAX_VERTICES + " vertices");
    }

    private static void checkNodeKeys(Document entry, String type, boolean inNode) {
        for (String key : List.of("hosts", "hwloc")) {
            if (entry.get(key) != null && !Topology.isNodeType(type)) {
                throw entry.require(key).error(quote(key) + " belongs to a node or storage_node, not a " + type);
            }
        }
        if (entry.get("hosts") != null && entry.get("name") != null) {
            throw entry.require("name").error("give either hosts or name, not both");
        }
        if (inNode && Topology.isNodeType(type)) {
            throw entry.error("a " + type + " cannot be inside another node");
        }
    }

    private static void checkSpread(Document entry, String key, long given, long total) {
        if (entry.get(key) != null && (given == 0 || total % given != 0)) {
            throw entry.require(key)
                    .error(quote(key) + " has " + given + " values, which do not divide among " + total + " vertices");
        }
    }

    private NodeTemplate template(Document name) {
        return templates.computeIfAbsent(file.resolveSibling(name.as(Inputs::path)), hwlocReader);
    }

    /** Reads a hostlist, or a list of them. */
    static Hostlist hostlist(Document value) {
        List<String> pieces = new ArrayList<>();
        for (Document piece : oneOrMany(value)) {
            pieces.add(piece.asText());
        }
        try {
            return Hostlist.parse(String.join(",", pieces));
        } catch (InputException e) {
            throw e.at(value.location());
        }
    }

    private static boolean isUp(@Nullable Document status) {
        if (status != null && !List.of("up", "down").contains(status.asText())) {
            throw status.mismatch("up or down");
        }
        return status == null || status.asText().equals("up");
    }

    /** Reads names without values, or a mapping. */
    private static Map<String, String> properties(@Nullable Document value) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (value != null && value.is(Document.Kind.MAPPING)) {
            value.entries()
                    .forEach((key, text) -> properties.put(key, text.is(Document.Kind.NULL) ? "" : text.asText()));
        } else {
            oneOrMany(value).forEach(name -> properties.put(name.asText(), ""));
        }
        return properties;
    }

    private static long within(Document value, long least, long most) {
        if (value.asLong() < least || value.asLong() > most) {
            throw value.mismatch("from " + least + " to " + most);
        }
        return value.asLong();
    }

    private static List<Document> oneOrMany(@Nullable Document value) {
        return value == null ? List.of() : value.is(Document.Kind.LIST) ? value.items() : List.of(value);
    }

    private static <T> @Nullable T optional(Document entry, String key, Function<Document, T> reader) {
        Document value = entry.get(key);
        return value == null ? null : reader.apply(value);
    }
}
