package dev.allot.match.when;

import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import java.util.List;
import dev.allot.calendar.Pool;
import dev.allot.notation.Durations;
import java.util.HashMap;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import java.util.Map;
import dev.allot.calendar.Gauges;
import java.util.Arrays;
import dev.allot.calendar.Calendar;
/**
 * The runs of nodes in the order in which they first have room for one share and duration. A sweep looks at none before that.
 *
 * <p>The invariant: an opening that is not past holds as long as the node is in the state that it was found in. As long as
 * nothing is released it can only move later,
 
 * and after a release no earlier than to a window that meets what has changed. So a
 * plan of many reservations reads each sheet about once.
 */
public final class Openings {
    private static final int NODE_BITS = 31;

    /** A node's entry: the complement of its state's stamp, so that 0 is no entry; its opening; the calendar's era then. */
    private static final int ENTRY = 3;

private static final int SWEEPS_KEPT = 16;

    private final Calendar calendar;
    private final long duration;
    private final long[] entries;
    private final @Nullable Sheet[] sheets;
private final List<Resumable> sweeps = new ArrayList<>();
private long sweepsEra;
private long version = -1;
    private Order order = new Order(0);

    private record Resumable(long total, NodeFilter allowed, StartTimes times) {}

/** The runs of one moment. Their openings stay lower bounds for as long as bookings and closures are only added. */
    static final class Order {
        /** Each opening, packed with the run's first node. */
        private long[] runs;

        private int[] ends = {};

        /** How many nodes there are in a run and in all before it. */
        private int[] sums = {};

        int size;

        private Order(int capacity) {
            runs = new long[capacity + 4];
        }

        long time(int index) {
            return index < size ? runs[index] >>> NODE_BITS : Sheet.NEVER;
        }

        int first(int index) {
            return (int) (runs[index] & Integer.MAX_VALUE);
        }

        int end(int index) {
            return ends[index];
        }

        long firstWith(int nodes) {
            int found = Arrays.binarySearch(sums, 0, size, nodes);
            return time(found < 0 ? ~found : found);
        }
    }

    private Openings(Calendar calendar, long duration) {
        this.calendar = calendar;
        this.duration = duration;
        entries = new long[ENTRY * calendar.inventory().count()];
        sheets = new Sheet[calendar.inventory().count()];
    }

    /**
     * Returns a sweep for an entry with this share.
     *
     * @param resumes whether the caller sweeps from the present and stops at the first start, so that the next like request can
     *     go on from there while nothing is released
     */
    public StartTimes startTimes(Need need, NodeFilter allowed, boolean resumes) {
        if (sweepsEra != calendar.era()) {
            sweepsEra = calendar.era();
            sweeps.clear();
        }
        long total = need.leastShares();
        for (int i = 0; resumes && i < sweeps.size(); i++) {
            if (sweeps.get(i).total == total && sweeps.get(i).allowed.isSameAs(allowed)) {
                return sweeps.get(i).times;
            }
        }
        int nodes = need.share().isOnePerNode() ? (int) Math.min(total, Integer.MAX_VALUE) : 1;
        StartTimes times = StartTimes.ofNodes(calendar.runs(), need.share(), this, allowed, total, nodes, duration);
        if (resumes && sweeps.size() < SWEEPS_KEPT) {
            sweeps.add(new Resumable(total, allowed, times));
        }
        return times;
    }

    /** Returns no fewer than how many nodes have room at each time. */
    public Pool nodesOverTime(Gauges<?> gauges) {
        Order sorted = order(gauges);
        Pool pool = new Pool(0);
        pool.advanceTo(calendar.now());
        for (int index = 0; index < sorted.size; index++) {
            pool.add(sorted.time(index), sorted.end(index) - sorted.first(index));
        }
        return pool;
    }

    Order order(Gauges<?> gauges) {
        Runs runs = calendar.runs();
        if (version != runs.version()) {
            version = runs.version();
            order = sort(runs, gauges);
        }
        return order;
    }

    private Order sort(Runs runs, Gauges<?> gauges) {
        Order sorted = new Order(order.size);
        for (int node = 0; node < runs.count(); node = runs.endOfRun(node)) {
            long opening = find(runs, gauges, node);
            if (opening < Durations.END_OF_TIME) {
                if (sorted.size == sorted.runs.length) {
                    sorted.runs = Arrays.copyOf(sorted.runs, 2 * sorted.size);
                }
                sorted.runs[sorted.size++] = opening << NODE_BITS | node;
            }
        }
        Arrays.sort(sorted.runs, 0, sorted.size);
        sorted.ends = new int[sorted.size];
        sorted.sums = new int[sorted.size];
        for (int index = 0, sum = 0; index < sorted.size; index++) {
            sorted.ends[index] = runs.endOfRun(sorted.first(index));
            sum += sorted.ends[index] - sorted.first(index);
            sorted.sums[index] = sum;
        }
        return sorted;
    }

    private long find(Runs runs, Gauges<?> gauges, int node) {
        int entry = ENTRY * node;
        long now = calendar.now();
        Sheet sheet = runs.sheet(node);
        long state = ~(sheet.stamp() + runs.kind(node).id);
        if (entries[entry] != state) {
            Sheet before = sheets[node];
            long known = 0;
            if (entries[entry + 2] == calendar.era()) {
                known = entries[entry + 1];
            } else if (before != null && entries[entry] == ~(before.stamp() + runs.kind(node).id)) {
                known = Math.min(entries[entry + 1], sheet.firstDifference(before) - duration + 1);
            }
            long from = Math.max(now, known);
            sheets[node] = sheet;
            entries[entry + 1] = from < Durations.END_OF_TIME
                    ? gauges.gauge(runs.kind(node)).firstOpening(sheet, from, duration)
                    : from;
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

        /** Returns openings that serve this duration, and any longer one. */
        public Openings of(Gauges<?> share, long duration) {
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
