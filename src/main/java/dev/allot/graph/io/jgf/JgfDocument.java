package dev.allot.graph.io.jgf;

import dev.allot.graph.Vertex;
import dev.allot.notation.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The nodes and edges of a JGF file as it lists them, with defaults applied and nothing yet cross-checked.
 *
 * <p>Edges may come before nodes and children before parents, so the whole file is held before it is used. It is held
 * in columns of numbers, about 50 bytes a node, with each distinct piece of text stored once.
 */
public final class JgfDocument {
    static final int DOWN = 1;
    static final int EXCLUSIVE = 2;
    static final int SHARED = 4;

    /** What alike nodes share. */
    record Kind(String type, String basename, String unit, long size) {}

    final String source;
    final Symbols symbols = new Symbols();
    final PathTrie trie = new PathTrie(symbols);
    final List<Kind> kinds = new ArrayList<>();
    final List<Map<String, String>> propertySets = new ArrayList<>(List.of(Map.of()));
    final List<String> subsystems = new ArrayList<>();

    /** Numbers the nodes by their JGF ids. A decimal id is its own key; any other is minus its symbol. */
    final KeyNumbers nodes = new KeyNumbers();

    final IntColumn nodeLine = new IntColumn();
    final IntColumn kind = new IntColumn();
    final LongColumn id = new LongColumn();
    final LongColumn uniqIdOffset = new LongColumn();
    final IntColumn rank = new IntColumn();
    final IntColumn nameSymbol = new IntColumn();
    final IntColumn flags = new IntColumn();
    final IntColumn propertySet = new IntColumn();

    /** The paths of node n are the entries from {@code firstPath[n]} up to {@code firstPath[n + 1]}. */
    final IntColumn firstPath = new IntColumn();

    final IntColumn pathSubsystem = new IntColumn();
    final IntColumn path = new IntColumn();

    final IntColumn edgeLine = new IntColumn();
    final LongColumn edgeSourceKey = new LongColumn();
    final LongColumn edgeTargetKey = new LongColumn();
    final IntColumn edgeSubsystem = new IntColumn();
    int edgeCount;

    JgfDocument(String source) {
        this.source = source;
    }

    int nodeCount() {
        return nodes.count();
    }

    Kind kindOf(int node) {
        return kinds.get(kind.get(node));
    }

    String name(int node) {
        int symbol = nameSymbol.get(node);
        return symbol != Symbols.NONE
                ? symbols.text(symbol)
                : Vertex.defaultName(kindOf(node).basename(), id.get(node));
    }

    boolean has(int node, int flag) {
        return (flags.get(node) & flag) != 0;
    }

    /** Returns the entry for a node's path in a subsystem, or -1. */
    int pathEntry(int node, int subsystem) {
        for (int entry = firstPath.get(node); entry < firstPath.get(node + 1); entry++) {
            if (pathSubsystem.get(entry) == subsystem) {
                return entry;
            }
        }
        return -1;
    }

    String subsystemOf(int entry) {
        return subsystems.get(pathSubsystem.get(entry));
    }

    String pathText(int entry) {
        return trie.text(path.get(entry));
    }

    String keyText(long key) {
        return key < 0 ? symbols.text((int) -key) : Long.toString(key);
    }

    Location nodeLocation(int node) {
        return new Location(source, nodeLine.get(node), 0);
    }

    Location edgeLocation(int edge) {
        return new Location(source, edgeLine.get(edge), 0);
    }
}
