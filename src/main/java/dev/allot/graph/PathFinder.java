package dev.allot.graph;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds vertices by path without an index of all paths.
 *
 * <p>Every path is a stored one (a root's, at least) followed by segments that each go down one edge, so a look-up
 * walks down from the stored prefixes. A vertex with many children gets a table of them on first use. Thread-safe.
 */
final class PathFinder {
    private static final int[] NONE = {};
    private static final int MOST_CHILDREN_TO_SCAN = 128;

    private final Structure structure;
    private final Map<Long, Map<String, int[]>> childTables = new ConcurrentHashMap<>();

    PathFinder(Structure structure) {
        this.structure = structure;
    }

    int[] find(String path) {
        int[] found = NONE;
        for (int s = 0; s < structure.subsystems.size(); s++) {
            for (int v : findIn(s, path)) {
                found = with(found, v);
            }
        }
        for (int v : structure.storedPaths.getOrDefault(path, NONE)) {
            found = structure.removed.get(v) ? found : with(found, v);
        }
        Arrays.sort(found);
        return found;
    }

    private int[] findIn(int s, String path) {
        Subsystem subsystem = structure.subsystems.get(s);
        int[] reached = NONE;
        int start = 0;
        while (start <= path.length()) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            int[] next = NONE;
            for (int parent : reached) {
                next = addChildren(next, parent, s, path.substring(start, end));
            }
            String prefix = path.substring(0, end);
            for (int v : structure.storedPaths.getOrDefault(prefix, NONE)) {
                if (!structure.removed.get(v) && prefix.equals(subsystem.path(v, structure.vertices))) {
                    next = with(next, v);
                }
            }
            reached = next;
            start = end + 1;
        }
        return reached;
    }

    private int[] addChildren(int[] found, int parent, int s, String segment) {
        int[] result = found;
        int degree = structure.outgoing.degree(parent);
        if (degree > MOST_CHILDREN_TO_SCAN) {
            Map<String, int[]> table = childTables.computeIfAbsent((long) s << 32 | parent, key -> index(parent, s));
            for (int child : table.getOrDefault(segment, NONE)) {
                result = with(result, child);
            }
            return result;
        }
        Subsystem subsystem = structure.subsystems.get(s);
        for (int i = 0; i < degree; i++) {
            int child = structure.edges.target(structure.outgoing.edge(parent, i));
            if (subsystem.parent(child) == parent && subsystem.hasSegment(child, segment, structure.vertices)) {
                result = with(result, child);
            }
        }
        return result;
    }

    private Map<String, int[]> index(int parent, int s) {
        Subsystem subsystem = structure.subsystems.get(s);
        Map<String, int[]> table = new HashMap<>();
        for (int i = 0; i < structure.outgoing.degree(parent); i++) {
            int child = structure.edges.target(structure.outgoing.edge(parent, i));
            if (subsystem.parent(child) == parent) {
                record(table, subsystem.segment(child, structure.vertices), child);
            }
        }
        return table;
    }

    /** Adds {@code v} to the vertices under {@code key}, leaving the old array as it was. */
    static void record(Map<String, int[]> table, String key, int v) {
        table.put(key, with(table.getOrDefault(key, NONE), v));
    }

    private static int[] with(int[] vertices, int v) {
        for (int known : vertices) {
            if (known == v) {
                return vertices;
            }
        }
        int[] more = Arrays.copyOf(vertices, vertices.length + 1);
        more[vertices.length] = v;
        return more;
    }
}
