package dev.allot.match.when;

import dev.allot.calendar.Gauge;
import dev.allot.calendar.Gauges;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.inventory.NodeKind;
import dev.allot.match.need.NodeFilter;
import dev.allot.notation.Durations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The one search for the earliest start: a sweep over the calendar, in place of a search at each time.
 *
 * <p>The idea: each run of nodes and each other vertex is a {@link Supply}, which feeds a tree of {@link Gate}s with what it
 * has free for the request's duration. As the start moves on, only the supplies that change are measured again. The
 * invariant: every time at which the request fits is let through. Where entries compete, others may be too.
 *
 * <p>It only moves forward, and is good until the calendar changes.
 */
public final class StartTimes {
    private static final int INDEX_BITS = 31;

    /** Open while the request may fit. */
    final Gate gate = new Gate(null, 1, 1);

    final long duration;
    private final long from;
    private final Runs runs;
    private Supply[] supplies = new Supply[16];
    private int count;

    /** A binary heap of when supplies next change, each packed with the supply's index. */
    private long[] changes = new long[16];

    private int changing;
    private long visits;

    /** Hears of a half-open range of nodes, each of which gives so much. */
    public interface Givers {
        void give(int first, int end, long each);
    }

    StartTimes(Runs runs, long from, long duration) {
        this.runs = runs;
        this.from = from;
        this.duration = duration;
    }

    /** Starts a sweep for so much in all, from at least so many of the allowed nodes. */
    public static StartTimes onNodes(
            Runs runs, Gauges<?> gauges, NodeFilter allowed, long total, int nodes, long from, long duration) {
        StartTimes times = new StartTimes(runs, from, duration);
        Gate.Inlet givers = times.gate.inlet(nodes);
        times.addNodes(gauges, allowed, 0, runs.count(), times.gate.inlet(total), givers, null);
        return times;
    }

    /** Returns the first start from this one on that counts allow, or {@link Sheet#NEVER} if there is none by a time. */
    public long firstFrom(long start, long until) {
        long last = Math.min(until, Durations.END_OF_TIME - 1);
        for (long time = start; time <= last; time = nextChange()) {
            while (nextChange() <= time) {
                Supply supply = supplies[(int) (changes[0] & Integer.MAX_VALUE)];
                supply.moveTo(time, duration);
                visits++;
                boolean isSettled = supply.until >= Durations.END_OF_TIME;
                sink(isSettled ? changes[--changing] : supply.until << INDEX_BITS | (changes[0] & Integer.MAX_VALUE));
            }
            if (gate.sets() > 0) {
                return time;
            }
        }
        return Sheet.NEVER;
    }

    /** Returns the next start at which some supply may change, or {@link Sheet#NEVER}. */
    public long nextChange() {
        return changing == 0 ? Sheet.NEVER : changes[0] >>> INDEX_BITS;
    }

    /** Tells in order the nodes that give anything at the start last found, to a request that is one count by node. */
    public void forEachGiver(Givers givers) {
        for (int index = 0; index < count; index++) {
            if (supplies[index] instanceof Supply.OfNodes nodes && nodes.amount > 0) {
                givers.give(nodes.first, nodes.end, nodes.amount);
            }
        }
    }

    /** Returns how often a supply has been looked at. */
    public long visits() {
        return visits;
    }

    /** Feeds an inlet with what the allowed nodes of a half-open range give, and any other with how many of them do. */
    void addNodes(
            Gauges<?> gauges,
            NodeFilter allowed,
            int first,
            int end,
            Gate.Inlet outlet,
            Gate.@Nullable Inlet givers,
            @Nullable Openings known) {
        for (int node = allowed.next(first, end), last = node, next; node < end; node = allowed.next(next, end)) {
            last = last > node ? last : allowed.nextForbidden(node, end);
            next = Math.min(last, runs.endOfRun(node));
            NodeKind kind = runs.kind(node);
            Gauge gauge = gauges.gauge(kind);
            Sheet sheet = runs.sheet(node);
            long opening = known == null
                    ? gauge.firstOpening(sheet, from, duration)
                    : known.find(node, kind, sheet, gauge, from);
            visits++;
            if (opening < Durations.END_OF_TIME) {
                add(new Supply.OfNodes(outlet, givers, node, next, gauge, sheet, opening));
            }
        }
    }

    /** Feeds an inlet with {@code weight} for all that a vertex's own load leaves of a limit, or once if anything. */
    void addVertex(Gate.Inlet outlet, long weight, Sheet sheet, long limit, boolean allOrNothing) {
        if (sheet.isIdle()) {
            outlet.add(allOrNothing ? weight : weight * limit);
        } else if (count > 0
                && supplies[count - 1] instanceof Supply.OfVertices last
                && last.isLike(outlet, sheet, limit, allOrNothing)) {
            last.weight += weight;
        } else {
            add(new Supply.OfVertices(outlet, weight, sheet, limit, allOrNothing, from));
        }
    }

    private void add(Supply supply) {
        if (count == supplies.length) {
            supplies = Arrays.copyOf(supplies, 4 * count);
            changes = Arrays.copyOf(changes, 4 * count);
        }
        long change = supply.until << INDEX_BITS | count;
        supplies[count++] = supply;
        int hole = changing++;
        for (; hole > 0 && changes[(hole - 1) / 2] > change; hole = (hole - 1) / 2) {
            changes[hole] = changes[(hole - 1) / 2];
        }
        changes[hole] = change;
    }

    /** Puts a change in place of the first. */
    private void sink(long change) {
        long[] heap = changes;
        int hole = 0;
        for (int child = 1; child < changing; child = 2 * hole + 1) {
            child += child + 1 < changing && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= change) {
                break;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        heap[hole] = change;
    }
}
