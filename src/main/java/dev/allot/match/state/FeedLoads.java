package dev.allot.match.state;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Sheet;
import dev.allot.calendar.Use;
import dev.allot.graph.index.Feed;
import dev.allot.graph.index.Feeds;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Draws;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.rules.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the picks of one search draw from each feed, against what it has free in the window. Amounts are as in {@link Draws}. */
public final class FeedLoads {
    /** So that sums of what is free cannot overflow. */
    private static final long MOST_GRAINS = 1L << 42;

    private final Availability availability;
    private final Topology topology;
    private final Draws draws;

    // By type, then by feed. What is free is -1 until it is needed.
    private final long[][] free;
    private final long[][] drawn;

    private final List<Change> trail = new ArrayList<>();

    /** While set, an overdraft is noted and goes through. */
    private boolean isLenient;

    private @Nullable Shortfall unfed;

    /** Null unless a draw has failed. */
    private @Nullable Change refused;

    /** The feed is -1 for a node that has none. */
    private record Change(int type, int feed, int node, long amount) {}

    /**
     * A feed that has less than is wanted of it, in the unit of its first pool.
     *
     * @param feed null if the trouble is a node that has no feed of the type
     */
    public record Shortfall(
            String type, String unit, @Nullable Feed feed, long wanted, long free) {}

    public FeedLoads(Availability availability, Draws draws) {
        this.availability = availability;
        this.draws = draws;
        topology = availability.topology();
        drawn = topology.feeds().stream()
                .map(feeds -> new long[feeds.all().size()])
                .toArray(long[][]::new);
        free = Arrays.stream(drawn).map(long[]::clone).toArray(long[][]::new);
        Arrays.stream(free).forEach(each -> Arrays.fill(each, -1));
    }

    public Draws draws() {
        return draws;
    }

    /** Returns what is left of a feed. */
    public long left(int type, int feed) {
        if (free[type][feed] < 0) {
            Feeds feeds = topology.feeds().get(type);
            double grains = 0;
            for (int pool : feeds.all().get(feed).pools()) {
                // What jobs hold of one pool beyond its cap counts against the others.
                grains += (double) roomIn(pool) * feeds.grainsOf(pool);
            }
            free[type][feed] = Math.max(0, Math.min((long) grains, MOST_GRAINS)) * Draws.PER_GRAIN;
        }
        return free[type][feed] - drawn[type][feed];
    }

    private long roomIn(int pool) {
        long load = availability.peak(pool);
        return availability.isDown(pool) || load >= Sheet.WHOLE ? 0 : topology.size(pool) - load;
    }

    public int mark() {
        return trail.size();
    }

    /** Takes back all that was drawn since a mark. */
    public void rollBack(int mark) {
        while (trail.size() > mark) {
            Change change = trail.remove(trail.size() - 1);
            drawn[change.type][change.feed] -= change.amount;
        }
    }

    /** Draws for the picks of a list, given all that the list draws; with -1, gives that back. False if a feed is short. */
    public boolean drawAll(Pick[] picks, long[] ofList, int sign) {
        IdentityHashMap<Need, Long> counts = countsOf(picks);
        for (Pick pick : picks) {
            if (draw(pick, draws.share(ofList, pick.need, requireNonNull(counts.get(pick.need))), sign) == null) {
                return false;
            }
        }
        return true;
    }

    /** Returns how many picks each entry has. */
    public static IdentityHashMap<Need, Long> countsOf(Pick[] picks) {
        IdentityHashMap<Need, Long> counts = new IdentityHashMap<>(4);
        Arrays.stream(picks).forEach(pick -> counts.merge(pick.need, pick.leaves == null ? 1 : pick.amount, Long::sum));
        return counts;
    }

    /** Draws for a pick and the parts that it has so far. Returns what flows on to its parts, or null if a feed is short. */
    public long @Nullable [] draw(Pick pick, long[] inflow, int sign) {
        long[] amounts = draws.plus(inflow, pick.list());
        long[] onward = onward(pick, inflow);
        for (int type = 0; type < amounts.length; type++) {
            long kept = Amounts.times(amounts[type] - onward[type], pick.leaves == null ? 1 : pick.amount);
            if (kept > 0 && !drawAt(pick.position, type, kept, sign)) {
                return null;
            }
        }
        return drawAll(pick.parts, onward, sign) ? onward : null;
    }

    /** Returns what flows on to a pick's parts: all or nothing. */
    public long[] onward(Pick pick, long[] inflow) {
        return !topology.isWithinNode(pick.position) && draws.passesOn(pick.list())
                ? draws.plus(inflow, pick.list())
                : draws.none();
    }

    private boolean drawAt(int position, int type, long amount, int sign) {
        Feeds feeds = topology.feeds().get(type);
        int first = topology.firstNodeAt(position);
        int end = topology.endOfNodesAt(position);
        long each = sign * (amount / Math.max(1, end - first));
        boolean isFed = first < end;
        for (int node = first; node < end && (isFed || isLenient); node++) {
            isFed &= feeds.of(node).length > 0;
            refused = isFed ? refused : new Change(type, -1, node, each);
            for (int feed : feeds.of(node)) {
                if (each > left(type, feed) && !isLenient) {
                    refused = new Change(type, feed, node, each);
                    return false;
                }
                drawn[type][feed] = isLenient ? Amounts.plus(drawn[type][feed], each) : drawn[type][feed] + each;
                trail.add(new Change(type, feed, node, each));
            }
        }
        unfed = isFed ? unfed : new Shortfall(topology.graph().typeName(feeds.type()), "", null, 0, 0);
        return isFed || isLenient;
    }

    /** After a draw has failed, returns the nodes of the feeds that cannot bear it, but for those that have drawn in full since a mark. */
    public BitSet nodesLeftShort(int mark) {
        BitSet nodes = new BitSet();
        if (refused == null) {
            return nodes;
        }
        Feeds feeds = topology.feeds().get(refused.type);
        if (refused.feed < 0) {
            IntStream.range(0, topology.nodes().count())
                    .filter(node -> feeds.of(node).length == 0)
                    .forEach(nodes::set);
        } else {
            for (Feed feed : feeds.all()) {
                if (feed.index() == refused.feed || left(refused.type, feed.index()) < refused.amount) {
                    nodes.or(feed.nodes());
                }
            }
            trail.subList(mark, trail.size()).forEach(change -> nodes.clear(change.node));
        }
        nodes.set(refused.node);
        return nodes;
    }

    /**
     * Returns a feed that a variant's picks would overdraw, or null. Other picks can best avoid one in the middle, so it is an
     * outermost one, or else the innermost. Nothing more can be drawn after this.
     */
    public @Nullable Shortfall shortfall(Pick[] picks, Group variant) {
        isLenient = true;
        unfed = null;
        drawAll(picks, draws.plus(draws.none(), variant), 1);
        for (int type = 0; type < drawn.length; type++) {
            Feeds feeds = topology.feeds().get(type);
            int index = -1;
            for (int each = 0; each < drawn[type].length; each++) {
                boolean isShort = drawn[type][each] > 0 && left(type, each) < 0;
                index = isShort && (index < 0 || feeds.enclosing(each) < 0) ? each : index;
            }
            if (index >= 0) {
                Feed feed = feeds.all().get(index);
                long one = feeds.grainsOf(feed.pools()[0]);
                return new Shortfall(
                        topology.graph().typeName(feeds.type()),
                        topology.graph().unit(topology.vertex(feed.pools()[0])),
                        feed,
                        Amounts.divideUp(Amounts.divideUp(drawn[type][index], Draws.PER_GRAIN), one),
                        free[type][index] / Draws.PER_GRAIN / one);
            }
        }
        return unfed;
    }

    /** Returns picks of the pools for all that is drawn. A feed's pools fill in order. */
    public List<Pick> picks() {
        List<Pick> picks = new ArrayList<>();
        for (int type = 0; type < drawn.length; type++) {
            Feeds feeds = topology.feeds().get(type);
            for (Feed feed : feeds.all()) {
                long missing = Amounts.divideUp(drawn[type][feed.index()], Draws.PER_GRAIN);
                for (int i = 0; missing > 0; i++) {
                    int pool = feed.pools()[i];
                    long amount = Math.min(roomIn(pool), Amounts.divideUp(missing, feeds.grainsOf(pool)));
                    if (amount > 0) {
                        picks.add(new Pick(draws.entryOf(type), pool, Use.AMOUNT, amount, 1, 0));
                        missing -= amount * feeds.grainsOf(pool);
                    }
                }
            }
        }
        return picks;
    }
}
