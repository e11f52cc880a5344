package dev.allot.match.when;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Gauge;
import dev.allot.calendar.Sheet;
import dev.allot.inventory.NodeKind;
import dev.allot.match.need.NodeShare;
import dev.allot.notation.Durations;
import java.util.HashMap;
import java.util.Map;

/**
 * When each node first has room for one share and duration, from the present on.
 *
 * <p>The invariant: an opening that is not past holds as long as the node is in the state that it was found in. And as long
 * as nothing is released it can only move later, so a plan of many reservations reads each sheet about once.
 */
public final class Openings {
    /** A node's entry: the complement of its state's stamp, so that 0 is no entry; its opening; the calendar's era then. */
    private static final int ENTRY = 3;

    private final Calendar calendar;
    private final long duration;
    private final long[] entries;

    private Openings(Calendar calendar, long duration) {
        this.calendar = calendar;
        this.duration = duration;
        entries = new long[ENTRY * calendar.inventory().count()];
    }

    long find(int node, NodeKind kind, Sheet sheet, Gauge gauge, long now) {
        int entry = ENTRY * node;
        long state = ~(sheet.stamp() + kind.id);
        if (entries[entry] != state) {
            long from = entries[entry + 2] == calendar.era() ? Math.max(now, entries[entry + 1]) : now;
            entries[entry + 1] = from < Durations.END_OF_TIME ? gauge.firstOpening(sheet, from, duration) : from;
            entries[entry] = state;
        }
        entries[entry + 2] = calendar.era();
        return Math.max(now, entries[entry + 1]);
    }

    /** The openings of the shares and durations lately asked for. */
    public static final class Recent {
        private static final int NODES_KEPT = 1 << 20;
        private static final int MOST_KEPT = 1024;

        private final Calendar calendar;
        private final Map<String, Map<Long, Openings>> kept = new HashMap<>();
        private int count;

        public Recent(Calendar calendar) {
            this.calendar = calendar;
        }

        Openings of(NodeShare share, long duration) {
            if (count > Math.min(MOST_KEPT, NODES_KEPT / (calendar.inventory().count() + 1))) {
                kept.clear();
                count = 0;
            }
            Map<Long, Openings> byDuration = kept.computeIfAbsent(share.signature(), unused -> new HashMap<>());
            Openings openings = byDuration.get(duration);
            if (openings == null) {
                openings = new Openings(calendar, duration);
                byDuration.put(duration, openings);
                count++;
            }
            return openings;
        }
    }
}
