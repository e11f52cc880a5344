package dev.allot.match.when;

import dev.allot.match.need.NodeShare;
import java.util.HashMap;
import java.util.Map;

/**
 * For each share and duration lately asked for, when each node's sheet first leaves room.
 * <p>The invariant: an opening that is not past holds as long as the node's stamp is the one it was found under. And as
 * long as nothing is released it can only move later, so a plan of many reservations reads each sheet about once.
 */
public final class Openings {
    /** A node's entry: the complement of its stamp, so that 0 is no entry; its opening; and the calendar's era then. */
    static final int ENTRY = 3;

    private static final int NODES_KEPT = 1 << 20;
    private static final int MOST_TABLES = 1024;

    private final int nodes;
    private final Map<String, Map<Long, long[]>> tables = new HashMap<>();
    private int tableCount;

    public Openings(int nodes) {
        this.nodes = nodes;
    }

    /** Returns an entry for each node. */
    long[] table(NodeShare share, long duration) {
        if (tableCount > Math.min(MOST_TABLES, NODES_KEPT / (nodes + 1))) {
            tables.clear();
            tableCount = 0;
        }
        Map<Long, long[]> byDuration = tables.computeIfAbsent(share.signature(), unused -> new HashMap<>());
        long[] table = byDuration.get(duration);
        if (table == null) {
            table = new long[ENTRY * nodes];
            byDuration.put(duration, table);
            tableCount++;
        }
        return table;
    }
}
