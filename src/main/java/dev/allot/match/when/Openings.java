package dev.allot.match.when;

import dev.allot.match.need.NodeShare;
import java.util.HashMap;
import java.util.Map;

/**
 * For each share and duration lately asked for, when each node's sheet first leaves room.
 *
 * <p>The invariant: an opening that is not past holds as long as the node's stamp is the one it was found under.
 */
public final class Openings {
    private static final int NODES_KEPT = 1 << 21;
    private static final int MOST_TABLES = 1024;

    private final int nodes;
    private final Map<String, Map<Long, long[]>> tables = new HashMap<>();
    private int tableCount;

    public Openings(int nodes) {
        this.nodes = nodes;
    }

    /** Returns two numbers for each node: the complement of its stamp, so that 0 is no entry, and its opening. */
    long[] table(NodeShare share, long duration) {
        if (tableCount > Math.min(MOST_TABLES, NODES_KEPT / (nodes + 1))) {
            tables.clear();
            tableCount = 0;
        }
        Map<Long, long[]> byDuration = tables.computeIfAbsent(share.signature(), unused -> new HashMap<>());
        long[] table = byDuration.get(duration);
        if (table == null) {
            table = new long[2 * nodes];
            byDuration.put(duration, table);
            tableCount++;
        }
        return table;
    }
}
