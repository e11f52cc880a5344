package dev.allot.match.when;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Gauges;
import dev.allot.calendar.Runs;
import dev.allot.calendar.Sheet;
import dev.allot.match.need.NodeFilter;
import dev.allot.notation.Durations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one search for the earliest start: a sweep over the calendar, in place of a search at each time.
 *
 * <p>The idea: each run of nodes and each other vertex is a {@link Supply}, which feeds a tree of {@link Gate}s with what it
 * has free for the request's duration. As the start moves on, only the supplies that change are measured again. The
 * invariant: every time at which the request fits is let through. Where entries compete, others may be too.
 *
 * <p>It only moves forward, and is good until the calendar changes. One for a count of nodes outlasts bookings and closures that
 * are added: they only take away, so a supply that is out of date says too much, and is renewed before it is counted on.
 */
public final class StartTimes implements NodeStarts {
    private static final int INDEX_BITS = 31;

    /** Open while the request may fit. */
    final Gate gate = new Gate(null, 1, 1);

    private final long duration;
    private final Runs runs;
    private final NodeFilter allowed;

    // A binary heap of the supplies, by when they next change.
    private Supply[] supplies = new Supply[8];
    private long[] changes = new long[8];
    private int changing;

    private Supply.@Nullable OfVertices lastVertices;
    private long time;
    private long visits;
    private @Nullable NodeCount nodeCount;

    /** A request for so much in all, from at least so many nodes. */
    private final class NodeCount {
        private final Supply.Outlets outlets;
        private final Openings.Order order;
        private final long total;
        private final int nodes;

        /** The supplies that give anything, and some that no longer do. */
        private final List<Supply.OfNodes> giving = new ArrayList<>();

        private int entered;

        NodeCount(Gauges<?> gauges, Openings.Order order, long total, int nodes) {
            this.order = order;
            this.total = total;
            this.nodes = nodes;
            outlets = new Supply.Outlets(gauges, gate.inlet(total), gate.inlet(nodes), giving);
        }

        /** Adds the runs that may have room by now: all, or until there are enough. */
        void enter(boolean all) {
            for (; order.time(entered) <= time && (all || gate.sets() == 0); entered++) {
                addNodes(outlets, order.first(entered), order.end(entered));
            }
        }

        /** Renews the givers that are out of date: all, or until enough are found that are not.  */
        void confirm(boolean all) {
            long missing = total;
            int nodesMissing = nodes;

            for (int i = giving.size() - 1;
                    i >= 0 && (all || (gate.sets() > 0 && (missing > 0 || nodesMissing > 0)));
                    i--) {
                Supply.OfNodes supply = giving.get(i);
                if (supply.amount > 0 && supply.isOutdated(runs)) {
                    renew(supply);
                }
                missing -= supply.amount * (supply.end - supply.first);
                nodesMissing -= supply.amount > 0 ? supply.end - supply.first : 0;
                if (supply.amount == 0) {
                    supply.isListed = false;
                    giving.set(i, giving.get(giving.size() - 1));
                    giving.remove(giving.size() - 1);
                }
            }
        }
    }

    StartTimes(Runs runs, NodeFilter allowed, long from, long duration) {
        this.runs = runs;
        this.allowed = allowed;
        this.duration = duration;
        time = from;
    }

    /** Starts a sweep of the calendar's runs, or of a plan on them, for so much in all from at least so many nodes. */
    public static StartTimes ofNodes(
            Runs runs, Gauges<?> gauges, Openings openings, NodeFilter allowed, long total, int nodes, long duration) {
        Openings.Order order = openings.order(gauges);
        StartTimes times = new StartTimes(runs, allowed, order.firstWith(nodes), duration);
        times.nodeCount = times.new NodeCount(gauges, order, total, nodes);
        return times;
    }

    @Override
    public long firstFrom(long start, long until) {
        long last = Math.min(until, Durations.END_OF_TIME - 1);
        for (long next = Math.max(start, time); next <= last; next = nextChange()) {
            time = next;
            catchUp();
            if (nodeCount != null) {
                nodeCount.enter(false);
                nodeCount.confirm(false);
            }
            if (gate.sets() > 0) {
                return time;
            }
        }
        return Sheet.NEVER;
    }

    private void catchUp() {
        while (changing > 0 && changes[0] <= time) {
            Supply supply = supplies[0];
            if (supply.until == Sheet.NEVER) {
                removeFirst();
            } else if (nodeCount != null && supply instanceof Supply.OfNodes nodes && nodes.isOutdated(runs)) {
                removeFirst();
                renew(nodes);
            } else if (measure(supply)) {
                sink(supply, supply.until);
            } else {
                removeFirst();
            }
        }
    }

    /** Returns whether the supply changes again. */
    private boolean measure(Supply supply) {
        supply.moveTo(time, duration);
        visits++;
        return supply.until < Durations.END_OF_TIME;
    }

    private void renew(Supply.OfNodes supply) {
        supply.withdraw();
        addNodes(supply.outlets, supply.first, supply.end);
    }

    @Override
    public long nextChange() {
        long next = changing == 0 ? Sheet.NEVER : changes[0];
        return Math.max(time, nodeCount == null ? next : Math.min(next, nodeCount.order.time(nodeCount.entered)));
    }

    /** Only a sweep {@link #ofNodes} can tell. */
    @Override
    public void forEachGiver(Givers givers) {
        NodeCount all = requireNonNull(nodeCount);
        all.enter(true);
        all.confirm(true);
        long[] keys = new long[all.giving.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (long) all.giving.get(i).first << INDEX_BITS | i;
        }
        Arrays.sort(keys);
        for (long key : keys) {
            Supply.OfNodes supply = all.giving.get((int) (key & Integer.MAX_VALUE));
            givers.give(supply.first, supply.end, supply.amount);
        }
    }

    /** Returns how often a supply has been measured since the last call. */
    public long takeVisits() {
        long taken = visits;
        visits = 0;
        return taken;
    }

    /** Adds what the allowed nodes of a half-open range give. */
    void addNodes(Supply.Outlets outlets, int first, int end) {
        for (int node = allowed.next(first, end), last = node, next; node < end; node = allowed.next(next, end)) {
            last = last > node ? last : allowed.nextForbidden(node, end);
            next = node + 1 == last ? last : Math.min(last, runs.endOfRun(node));
            add(new Supply.OfNodes(outlets, node, next, runs));
        }
    }

    /** Feeds an inlet with {@code weight} for all that a vertex's own load leaves of a limit, or once if anything. */
    void addVertex(Gate.Inlet outlet, long weight, Sheet sheet, long limit, boolean allOrNothing) {
        if (sheet.isIdle()) {
            outlet.add(allOrNothing ? weight : weight * limit);
        } else if (lastVertices == null || !lastVertices.absorbs(outlet, weight, sheet, limit, allOrNothing)) {
            lastVertices = new Supply.OfVertices(outlet, weight, sheet, limit, allOrNothing);
            add(lastVertices);
        }
    }

    private void add(Supply supply) {
        if (!measure(supply)) {
            return;
        }
        if (changing == supplies.length) {
            supplies = Arrays.copyOf(supplies, 4 * changing);
            changes = Arrays.copyOf(changes, 4 * changing);
        }
        int hole = changing++;
        for (; hole > 0 && changes[(hole - 1) >> 1] > supply.until; hole = (hole - 1) >> 1) {
            changes[hole] = changes[(hole - 1) >> 1];
            supplies[hole] = supplies[(hole - 1) >> 1];
        }
        changes[hole] = supply.until;
        supplies[hole] = supply;
    }

    private void removeFirst() {
        changing--;
        sink(supplies[changing], changes[changing]);
    }

    /** Puts a supply in place of the first. */
    private void sink(Supply supply, long change) {
        long[] heap = changes;
        int hole = 0;
        for (int child = 1; child < changing; child = 2 * hole + 1) {
            child += child + 1 < changing && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= change) {
                break;
            }
            heap[hole] = heap[child];
            supplies[hole] = supplies[child];
            hole = child;
        }
        heap[hole] = change;
        supplies[hole] = supply;
    }
}
