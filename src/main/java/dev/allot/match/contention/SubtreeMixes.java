package dev.allot.match.contention;

import static java.util.Objects.requireNonNull;

import dev.allot.calendar.Hashes;
import dev.allot.calendar.Sheet;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.TypeFacts;
import dev.allot.match.need.Demand;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.order.ScoreOrders;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The largest mixes of competing entries that a subtree can give, worked out from the nodes up by counts alone.
 *
 * <p>The invariant: every mix that the search could grant is within one of these. They may promise more, where the
 * arrangement inside a node matters, or an entry is not counted.
 */
final class SubtreeMixes {
    /** Bounds the cells of tables that one question may go over: a few tenths of a second. */
    private static final long MAX_WORK = 400_000_000;

    private static final long MAX_CELLS = 1 << 20;
    private static final long WORK_PER_MIX = 50;

    private final Availability availability;
    private final Counts counts;
    private final ScoreOrders orders;
    private final Topology topology;
    private final Map<Long, List<long[]>> byNodeState = new HashMap<>();
    private long work;

    SubtreeMixes(Availability availability, Counts counts, ScoreOrders orders) {
        this.availability = availability;
        this.counts = counts;
        this.orders = orders;
        topology = availability.topology();
    }

    /** Returns whether the entries are too many, or their counts too large. No answer then means anything. */
    boolean gaveUp() {
        return work > MAX_WORK;
    }

    /** Pays for adding mixes to a frontier with these caps, and returns whether that may be done. */
    boolean affords(long[] caps, int mixes) {
        long cells = Frontier.cells(caps);
        work += cells > MAX_CELLS ? MAX_WORK + 1 : cells * mixes;
        return !gaveUp();
    }

    /** Returns mixes of the entries at or beneath a position, up to their caps; none if it gives nothing. */
    List<long[]> at(int position, List<Need> needs, long[] wanted) {
        if (!topology.hasNodeWithin(position) && topology.row(position) < 0 && !anyNames(needs, position)) {
            return List.of();
        }
        long[] caps = new long[wanted.length];
        for (int entry = 0; entry < caps.length; entry++) {
            caps[entry] = wanted[entry] > 0 && availability.canPass(needs.get(entry), position) ? wanted[entry] : 0;
        }
        return topology.isNode(position) ? onNode(position, needs, caps) : aboveNodes(position, needs, caps);
    }

    private List<long[]> onNode(int node, List<Need> needs, long[] caps) {
        Demand free = Demand.NONE;
        long state = 0;
        for (int entry = 0; entry < caps.length; entry++) {
            Need need = needs.get(entry);
            // A slot that has found no home on the way down can only have one in the node.
            boolean liesInNode = need.isCountedByNode() || need.asVertices() == null;
            boolean serves = caps[entry] > 0 && liesInNode && (!isOfNodes(need) || canName(need, node));
            caps[entry] = serves ? Math.min(caps[entry], availability.shares(need, node)) : 0;
            free = caps[entry] > 0 ? free.orMore(availability.freeFor(need, node)) : free;
            state = Hashes.mix(Hashes.mix(state, need.index), caps[entry]);
        }
        for (int i = 0; i < free.types.length; i++) {
            state = Hashes.mix(Hashes.mix(state, free.types[i]), free.amounts[i]);
        }
        List<long[]> mixes = byNodeState.get(state);
        if (mixes == null) {
            List<long[]> found = new ArrayList<>();
            shareOut(node, needs, caps, free, new long[caps.length], 0, found);
            mixes = largest(found, caps);
            byNodeState.put(state, mixes);
        }
        return mixes;
    }

    private static boolean isOfNodes(Need need) {
        VertexNeed entry = need.asVertices();
        return entry != null && entry.isOfNodes();
    }

    /** Tries each count of one entry, given those before it, in what they have left of some resources. */
    private void shareOut(
            int position, List<Need> needs, long[] caps, Demand free, long[] mix, int entry, List<long[]> found) {
        if (entry == caps.length) {
            work += WORK_PER_MIX;
            found.add(mix.clone());
            return;
        }
        Need need = needs.get(entry);
        Demand each = topology.isNode(position) ? need.share().demand() : demandAt(position, need);
        long most = Math.min(caps[entry], each.timesWithin(free));
        for (int other = 0; other < entry; other++) {
            most = mix[other] > 0 && excludeEachOther(need, needs.get(other), position) ? 0 : most;
        }
        // What a later entry cannot want need not be left to it.
        boolean yields = false;
        for (int later = entry + 1; later < caps.length; later++) {
            yields |= caps[later] > 0;
        }
        for (mix[entry] = most; mix[entry] >= (yields ? 0 : most) && !gaveUp(); mix[entry]--) {
            shareOut(position, needs, caps, free.minus(each, mix[entry]), mix, entry + 1, found);
        }
    }

    private Demand demandAt(int position, Need need) {
        VertexNeed entry = need.asVertices();
        boolean staysHere = entry != null ? entry.type == topology.type(position) : ((SlotNeed) need).isZone(position);
        return !staysHere ? Demand.NONE : entry != null ? entry.beneath() : need.beneath();
    }

    /** No vertex is named twice, and one that is taken whole has nothing left but what is spared. */
    private boolean excludeEachOther(Need one, Need other, int position) {
        return (names(one, position) && names(other, position))
                || (takesWhole(one, position) && !other.passesHolds())
                || (takesWhole(other, position) && !one.passesHolds());
    }

    private boolean names(Need need, int position) {
        VertexNeed entry = need.asVertices();
        return entry != null && entry.type == topology.type(position);
    }

    private boolean anyNames(List<Need> needs, int position) {
        for (Need need : needs) {
            if (names(need, position)) {
                return true;
            }
        }
        return false;
    }

    private boolean takesWhole(Need need, int position) {
        return names(need, position)
                && requireNonNull(need.asVertices()).use(false).isWhole();
    }

    private boolean canName(Need need, int position) {
        VertexNeed entry = requireNonNull(need.asVertices());
        return names(need, position) && availability.offer(entry, position, entry.use(false)) > 0;
    }

    /** An entry that names the position, or has its home there, stands for its members among the children. */
    private List<long[]> aboveNodes(int position, List<Need> needs, long[] caps) {
        Level below = new Level(counts, position);
        for (int entry = 0; entry < caps.length; entry++) {
            Need need = needs.get(entry);
            if (names(need, position)) {
                caps[entry] = caps[entry] > 0 && canName(need, position) ? 1 : 0;
                below.addMembers(need, caps[entry]);
            } else {
                caps[entry] = Math.min(caps[entry], need.ceiling(topology.totals(), position));
                below.add(need, caps[entry]);
            }
        }
        Demand free = freeOutsideNodes(position, needs);
        List<long[]> found = new ArrayList<>();
        for (long[] members : beneath(position, below)) {
            long[] most = new long[caps.length];
            for (int entry = 0; entry < caps.length; entry++) {
                Need need = needs.get(entry);
                int passed = below.needs.indexOf(need);
                most[entry] = Math.min(caps[entry], passed >= 0 ? members[passed] : below.instances(need, members));
            }
            if (free.types.length == 0 && !anyNames(needs, position)) {
                found.add(most);
            } else {
                shareOut(position, needs, most, free, new long[caps.length], 0, found);
            }
        }
        return largest(found, caps);
    }

    private List<long[]> beneath(int parent, Level level) {
        long[] caps = level.wanted();
        if (caps.length == 0 || !affords(caps, 1)) {
            return List.of(new long[caps.length]);
        }
        Frontier frontier = new Frontier(caps);
        int end = topology.end(parent);
        for (int child = parent + 1; child < end && !frontier.gives(caps); child = topology.end(child)) {
            List<long[]> mixes = at(child, level.needs, caps);
            if (!mixes.isEmpty() && affords(caps, mixes.size())) {
                frontier = frontier.plus(mixes);
            }
        }
        return frontier.largestMixes();
    }

    /** Returns what is free of the leaves, such as disks, that entries which stay at this position take from it. */
    private Demand freeOutsideNodes(int position, List<Need> needs) {
        Demand free = Demand.NONE;
        for (Need need : needs) {
            for (int type : demandAt(position, need).types) {
                TypeFacts.Facts facts = topology.facts().of(type);
                if (facts.isAlwaysLeaf() && !facts.isSometimesInsideNodes() && !free.has(type)) {
                    long sum = 0;
                    for (int leaf : orders.of(position, type)) {
                        long load = availability.peak(leaf);
                        long taken = topology.isPool(leaf) || load >= Sheet.WHOLE ? load : 0;
                        sum += availability.isDown(leaf) ? 0 : Math.max(0, topology.size(leaf) - taken);
                    }
                    free = free.plus(type, sum);
                }
            }
        }
        return free;
    }

    private List<long[]> largest(List<long[]> mixes, long[] caps) {
        List<long[]> largest =
                affords(caps, mixes.size()) ? new Frontier(caps).plus(mixes).largestMixes() : List.of();
        return largest.size() == 1 && Arrays.equals(largest.get(0), new long[caps.length]) ? List.of() : largest;
    }
}
