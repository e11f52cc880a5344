package dev.allot.graph.io.jgf;

import static dev.allot.notation.InputException.quote;

import dev.allot.graph.GraphBuilder;
import dev.allot.graph.ResourceGraph;
import dev.allot.graph.io.common.Hosts;
import dev.allot.graph.io.common.JsonStream;
import dev.allot.graph.io.common.Problems;
import dev.allot.notation.InputException;
import dev.allot.notation.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.core.JsonToken;

/**
 * Reads the {@code graph} object of a JGF file (RFC 40) into a {@link JgfDocument}.
 *
 * <p>A file may list millions of nodes, so a plain node makes no object: its fields pass through those of this class.
 */
public final class JgfParser {
    private static final long ABSENT = Long.MIN_VALUE;
    private static final int MAX_DECIMAL_DIGITS = 18;

    private static final List<String> NODE_KEYS = List.of(
            "metadata",
            "type",
            "basename",
            "name",
            "unit",
            "id",
            "uniq_id",
            "size",
            "rank",
            "status",
            "paths",
            "properties");
    private static final List<String> EDGE_KEYS = List.of("metadata", "subsystem");

    /** What older Fluxion releases call the edge that leads back from a part to its whole. */
    private static final Set<String> REVERSE_RELATIONS = Set.of("in", "draws_from");

    private static final int REVERSE = -1;

    private final JsonStream json;
    private final Problems problems;
    private final JgfDocument document;
    private final Symbols symbols;
    private final Map<List<Long>, Integer> kindNumbers = new HashMap<>();
    private final Map<Map<String, String>, Integer> propertySetNumbers = new HashMap<>();
    private final long[] lastKindKey = {Symbols.NONE, 0, 0, 0};
    private int lastKind;
    private int pathCount;

    // The node being read.
    private int type;
    private int basename;
    private int name;
    private int unit;
    private long id;
    private long uniqId;
    private long size;
    private int rank;
    private int flags;
    private int propertySet;

    private JgfParser(JsonStream json, Problems problems) {
        this.json = json;
        this.problems = problems;
        document = new JgfDocument(json.source());
        symbols = document.symbols;
        document.subsystems.add(ResourceGraph.CONTAINMENT);
    }

    /** Reads the value at the cursor. */
    public static JgfDocument parse(JsonStream json, Problems problems) {
        JgfParser parser = new JgfParser(json, problems);
        parser.graph();
        return parser.document;
    }

    private void graph() {
        Location start = json.location();
        boolean hasNodes = false;
        boolean hasEdges = false;
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (key.equals("nodes")) {
                hasNodes = true;
                json.beginArray();
                while (json.nextItem()) {
                    node();
                }
            } else if (key.equals("edges")) {
                hasEdges = true;
                json.beginArray();
                while (json.nextItem()) {
                    edge();
                }
            } else {
                json.skip();
            }
        }
        if (!hasNodes || !hasEdges) {
            throw new InputException(start, "the graph has no " + quote(hasNodes ? "edges" : "nodes"));
        }
    }

    private void node() {
        int line = json.line();
        int node = document.nodeCount();
        int pathsBefore = pathCount;
        long key = ABSENT;
        type = Symbols.NONE;
        json.beginObject();
        for (String field = json.nextKey(); field != null; field = json.nextKey()) {
            switch (field) {
                case "id" -> key = nodeKey();
                case "metadata" -> metadata();
                default -> problems.skip(json, field, NODE_KEYS);
            }
        }
        if (key == ABSENT || type == Symbols.NONE || pathCount == pathsBefore) {
            throw fault(line, "a node needs " + (key == ABSENT ? "an id" : "metadata with a type and paths"));
        }
        if (document.nodes.add(key) == node) {
            store(node, key, line);
        } else {
            problems.error(
                    new Location(json.source(), line, 0), "two nodes have the id " + quote(document.keyText(key)));
            pathCount = pathsBefore;
        }
    }

    private void metadata() {
        basename = Symbols.NONE;
        name = Symbols.NONE;
        unit = Symbols.NONE;
        id = ABSENT;
        uniqId = ABSENT;
        size = 1;
        rank = -1;
        flags = 0;
        propertySet = 0;
        json.beginObject();
        for (String field = json.nextKey(); field != null; field = json.nextKey()) {
            switch (field) {
                case "type" -> type = symbol();
                case "basename" -> basename = symbol();
                case "name" -> name = symbol();
                case "unit" -> unit = symbol();
                case "id" -> id = json.number(-1, Long.MAX_VALUE);
                case "uniq_id" -> uniqId = json.number(-1, Long.MAX_VALUE);
                case "size" -> size = json.number(0, GraphBuilder.SIZE_LIMIT - 1);
                case "rank" -> rank = (int) json.number(-1, Integer.MAX_VALUE);
                case "status" -> flags |= json.number(0, 1) == 1 ? JgfDocument.DOWN : 0;
                case "exclusive" -> flags |= json.bool() ? JgfDocument.EXCLUSIVE : 0;
                case "ephemeral" -> ephemeral();
                case "paths" -> paths();
                case "properties" -> properties();
                default -> problems.skip(json, field, NODE_KEYS);
            }
        }
    }

    /** Anyone may note anything here, so only what allot writes is read. */
    private void ephemeral() {
        if (!json.is(JsonToken.START_OBJECT)) {
            json.skip();
            return;
        }
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (key.equals("use") && json.is(JsonToken.VALUE_STRING)) {
                flags |= json.string().equals("shared") ? JgfDocument.SHARED : 0;
            } else {
                json.skip();
            }
        }
    }

    private void store(int node, long key, int line) {
        if (uniqId < 0) {
            uniqId = key >= 0 ? key : node;
        }
        if (id == ABSENT) {
            id = defaultId(line);
        }
        // An id of -1 is spelled out in a JGF node's default name, and left out of the graph's.
        if (name == Symbols.NONE && id == -1) {
            name = symbols.of(symbols.text(basename == Symbols.NONE ? type : basename) + id);
        }
        document.nodeLine.set(node, line);
        document.kind.set(node, kind(line));
        document.id.set(node, id);
        document.uniqIdOffset.set(node, uniqId - node);
        document.rank.set(node, rank);
        document.nameSymbol.set(node, name);
        document.flags.set(node, flags);
        document.propertySet.set(node, propertySet);
        document.firstPath.set(node + 1, pathCount);
    }

    private long defaultId(int line) {
        try {
            boolean host = name != Symbols.NONE && symbols.text(type).equals("node");
            long suffix = host ? Hosts.id(symbols.text(name)) : -1;
            return suffix >= 0 ? suffix : uniqId;
        } catch (InputException e) {
            throw fault(line, e.reason());
        }
    }

    private int kind(int line) {
        long[] key = lastKindKey;
        if (key[0] != type || key[1] != basename || key[2] != unit || key[3] != size) {
            key[0] = type;
            key[1] = basename;
            key[2] = unit;
            key[3] = size;
            Integer known = kindNumbers.putIfAbsent(List.of(key[0], key[1], key[2], key[3]), document.kinds.size());
            lastKind = known != null ? known : newKind(line);
        }
        return lastKind;
    }

    private int newKind(int line) {
        if (symbols.text(type).isEmpty()) {
            throw fault(line, "a node's type must not be empty");
        }
        document.kinds.add(new JgfDocument.Kind(
                symbols.text(type),
                symbols.text(basename == Symbols.NONE ? type : basename),
                unit == Symbols.NONE ? "" : symbols.text(unit),
                size));
        return document.kinds.size() - 1;
    }

    private void paths() {
        json.beginObject();
        for (String subsystem = json.nextKey(); subsystem != null; subsystem = json.nextKey()) {
            char[] text = json.chars();
            int start = json.start();
            int end = json.end();
            if (start == end || text[start] != '/') {
                throw json.mismatch("a path that starts with a slash");
            }
            document.pathSubsystem.set(pathCount, subsystemNumber(subsystem));
            document.path.set(pathCount++, document.trie.add(text, start, end));
        }
    }

    private void properties() {
        if (json.is(JsonToken.VALUE_NULL)) {
            return;
        }
        Map<String, String> values = new TreeMap<>();
        json.beginObject();
        for (String key = json.nextKey(); key != null; key = json.nextKey()) {
            if (values.put(key, json.string()) != null) {
                throw json.repeated(key);
            }
        }
        Integer known = propertySetNumbers.putIfAbsent(values, document.propertySets.size());
        propertySet = known != null ? known : document.propertySets.size();
        if (known == null) {
            document.propertySets.add(values);
        }
    }

    private void edge() {
        int line = json.line();
        long source = ABSENT;
        long target = ABSENT;
        int subsystem = 0;
        json.beginObject();
        for (String field = json.nextKey(); field != null; field = json.nextKey()) {
            switch (field) {
                case "source" -> source = nodeKey();
                case "target" -> target = nodeKey();
                case "metadata" -> subsystem = edgeSubsystem();
                default -> problems.skip(json, field, EDGE_KEYS);
            }
        }
        if (source == ABSENT || target == ABSENT) {
            throw fault(line, "an edge needs a source and a target");
        }
        if (subsystem == REVERSE) {
            return;
        }
        int edge = document.edgeCount++;
        document.edgeLine.set(edge, line);
        document.edgeSourceKey.set(edge, source);
        document.edgeTargetKey.set(edge, target);
        document.edgeSubsystem.set(edge, subsystem);
    }

    private int edgeSubsystem() {
        int subsystem = 0;
        json.beginObject();
        for (String field = json.nextKey(); field != null; field = json.nextKey()) {
            if (field.equals("subsystem")) {
                subsystem = subsystemNumber(symbols.text(symbol()));
            } else if (field.equals("name") && json.is(JsonToken.START_OBJECT)) {
                subsystem = relation();
            } else {
                problems.skip(json, field, EDGE_KEYS);
            }
        }
        return subsystem;
    }

    /** Reads the older form of an edge's subsystem, such as {@code {"power": "supplies_to"}}. */
    private int relation() {
        json.beginObject();
        String subsystem = json.nextKey();
        if (subsystem == null) {
            return 0;
        }
        int number = REVERSE_RELATIONS.contains(json.string()) ? REVERSE : subsystemNumber(subsystem);
        for (String other = json.nextKey(); other != null; other = json.nextKey()) {
            problems.warn(json.location(), "an edge is in one subsystem, so this is not in " + quote(other));
            json.skip();
        }
        return number;
    }

    private int subsystemNumber(String subsystem) {
        int number = document.subsystems.indexOf(subsystem);
        if (number >= 0) {
            return number;
        }
        if (document.subsystems.size() == GraphBuilder.MAX_SUBSYSTEMS) {
            throw json.fault("a graph may have at most " + GraphBuilder.MAX_SUBSYSTEMS + " subsystems");
        }
        document.subsystems.add(subsystem);
        return document.subsystems.size() - 1;
    }

    /** Returns the key in {@link JgfDocument#nodes} for the id at the cursor. */
    private long nodeKey() {
        if (json.is(JsonToken.VALUE_NUMBER_INT)) {
            return json.number(0, Long.MAX_VALUE);
        }
        char[] text = json.chars();
        int start = json.start();
        int end = json.end();
        boolean decimal = end > start && end - start <= MAX_DECIMAL_DIGITS && (text[start] != '0' || end == start + 1);
        long value = 0;
        for (int i = start; decimal && i < end; i++) {
            decimal = text[i] >= '0' && text[i] <= '9';
            value = value * 10 + text[i] - '0';
        }
        return decimal ? value : -symbols.of(text, start, end);
    }

    private int symbol() {
        return symbols.of(json.chars(), json.start(), json.end());
    }

    private InputException fault(int line, String cause) {
        return new InputException(new Location(json.source(), line, 0), cause);
    }
}
