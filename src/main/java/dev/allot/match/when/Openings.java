package dev.allot.match.when;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.ChangeLog;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Pool;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.inventory.NodeKind;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import dev.allot.notation.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The runs of nodes in the order in which they first have room for one share and duration. A sweep looks at none before that.
 *
 * <p>The invariant: an opening that is not past holds as long as the node is in the state that it was found in. As long as
 * nothing is released it can only move later, and else no earlier than to a window that meets what has changed. So a plan of
 * many reservations reads each sheet about once.
 */
public final class Openings {
    private static final int NODE_BITS = 31;

    // A node's entry: the complement of its state's stamp, so that 0 is no entry; its opening;
    // and of the last look at it, the calendar's era, the end of its run, and the version.
    private static final int STATE = 0;
    private static final int OPENING = 1;
    private static final int ERA = 2;
    private static final int END = 3;
    private static final int VERSION = 4;
    private static final int ENTRY = 5;

    private static final int SWEEPS_KEPT = 16;

    private final Calendar calendar;
    private final long duration;
    private final long[] entries;
    private final @Nullable Sheet[] sheets;
    private final List<Resumable> sweeps = new ArrayList<>();
    private long sweepsEra;
    private long version = -1;

    /** How far the log of changed nodes had got at the last look; -1 if reservations were in it. */
    private long read = -1;

    private Order order = new Order(0);

    private record Resumable(long total, NodeFilter allowed, StartTimes times) {}

    /** The runs of one moment. Their openings stay lower bounds for as long as bookings and closures are only added. */
    static final class Order {
        /** Each opening, packed with the run's first node. */
        private final long[] runs;

        /** How many nodes there are in a run and in all before it. */
        private final int[] sums;

        int size;

        private Order(int capacity) {
            runs = new long[capacity];
            sums = new int[capacity];
        }

        long time(int index) {
            return index < size ? runs[index] >>> NODE_BITS : Sheet.NEVER;
        }

        int first(int index) {
            return (int) (runs[index] & Integer.MAX_VALUE);
        }

        int end(int index) {
            return first(index) + sums[index] - (index == 0 ? 0 : sums[index - 1]);
        }

        /** Returns the bits of those among so many nodes that have opened by a time. */
        long[] nodesBy(long time, int count) {
            long[] nodes = Bits.none(count);
            for (int index = 0; time(index) <= time; index++) {
                Bits.set(nodes, first(index), end(index));
            }
            return nodes;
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
            pool.append(sorted.time(index), sorted.end(index) - sorted.first(index));
        }
        return pool;
    }

    /** Returns, as a new set, no fewer than the nodes that have room now. */
    public BitSet nodesNow(Gauges<?> gauges) {
        return BitSet.valueOf(
                order(gauges).nodesBy(calendar.now(), calendar.inventory().count()));
    }

    Order order(Gauges<?> gauges) {
        Runs runs = calendar.runs();
        if (version != runs.version() + 1) {
            long last = version;
            version = runs.version() + 1;
            order = sort(runs, gauges, last);
        }
        return order;
    }

    /** Sorts the runs that have changed, and merges them with the others. */
    private Order sort(Runs runs, Gauges<?> gauges, long lastVersion) {
        long[] changed = new long[8];
        int count = 0;
        long[] stale = staleNodes(runs);
        for (int node = Bits.next(stale, 0, runs.count()), end;
                node < runs.count();
                node = Bits.get(stale, end) ? end : Bits.next(stale, end, runs.count())) {
            end = runs.endOfRun(node);
            int entry = ENTRY * node;
            boolean moved = review(runs, gauges, node);
            boolean stands = !moved && entries[entry + END] == end && entries[entry + VERSION] == lastVersion;
            entries[entry + END] = end;
            entries[entry + VERSION] = version;
            stale[node >>> 6] &= stands ? ~(1L << node) : -1L;
            if (!stands && entries[entry + OPENING] < Durations.END_OF_TIME) {
                changed = count < changed.length ? changed : Arrays.copyOf(changed, 4 * count);
                changed[count++] = entries[entry + OPENING] << NODE_BITS | node;
            }
        }
        Arrays.sort(changed, 0, count);
        return merge(changed, count, stale);
    }

    /** Returns the bits of whole runs outside which nothing has changed, not even where a run ends. */
    private long[] staleNodes(Runs runs) {
        ChangeLog log = calendar.nodeChanges();
        long[] stale = Bits.none(runs.count());
        if (read < 0
                || calendar.hasReservations()
                || !log.reachesBackTo(read)
                || log.next() - read > Math.max(1, order.size / 4)) {
            Bits.set(stale, 0, runs.count());
        } else {
            for (long change = read; change < log.next(); change++) {
                int end = log.position(change) + log.length(change);
                Bits.set(
                        stale,
                        runs.startOfRun(Math.max(0, log.position(change) - 1)),
                        end < runs.count() ? runs.endOfRun(end) : end);
            }
        }
        read = calendar.hasReservations() ? -1 : log.next();
        return stale;
    }

    private Order merge(long[] changed, int count, long[] dropped) {
        long[] old = order.runs;
        int[] oldSums = order.sums;
        int oldSize = order.size;
        Order merged = new Order(oldSize + count);
        long[] runs = merged.runs;
        int[] sums = merged.sums;
        int size = 0;
        for (int next = 0, index = 0, oldSum = 0, sum = 0; next <= count; next++) {
            long key = next < count ? changed[next] : Long.MAX_VALUE;
            for (; index < oldSize && old[index] < key; oldSum = oldSums[index++]) {
                if (!Bits.get(dropped, (int) (old[index] & Integer.MAX_VALUE))) {
                    sum += oldSums[index] - oldSum;
                    sums[size] = sum;
                    runs[size++] = old[index];
                }
            }
            if (next < count) {
                int node = (int) (key & Integer.MAX_VALUE);
                sum += (int) entries[ENTRY * node + END] - node;
                sums[size] = sum;
                runs[size++] = key;
            }
        }
        merged.size = size;
        return merged;
    }

    /** Brings a node's opening up to date, and returns whether it has moved. One that is past only bounds the next. */
    private boolean review(Runs runs, Gauges<?> gauges, int node) {
        int entry = ENTRY * node;
        Sheet sheet = runs.sheet(node);
        NodeKind kind = runs.kind(node);
        long opening = entries[entry + OPENING];
        boolean onlyAdded = entries[entry + ERA] == calendar.era();
        entries[entry + ERA] = calendar.era();
        if (entries[entry + STATE] == ~(sheet.stamp() + kind.id)) {
            return false;
        }
        Sheet before = sheets[node];
        long known = onlyAdded ? opening : 0;
        if (!onlyAdded && before != null && entries[entry + STATE] == ~(before.stamp() + kind.id)) {
            known = Math.min(opening, sheet.firstDifference(before) - duration + 1);
        }
        long from = Math.max(calendar.now(), known);
        sheets[node] = sheet;
        entries[entry + STATE] = ~(sheet.stamp() + kind.id);
        entries[entry + OPENING] =
                from < Durations.END_OF_TIME ? gauges.gauge(kind).firstOpening(sheet, from, duration) : from;
        return entries[entry + OPENING] != opening;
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
