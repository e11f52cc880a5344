package dev.allot.match.need;

import dev.allot.calendar.Gauges;
import dev.allot.calendar.Sheet;
import dev.allot.calendar.Use;
import dev.allot.inventory.NodeKind;
import dev.allot.match.rules.Amounts;
import dev.allot.match.rules.WholeNodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The least that one of an entry's count takes from a node, as amounts of each type with their arrangement left out.
 * Counting by it never finds too little, so it rules nodes and times out without a search.
 */
public final class NodeShare extends Gauges<NodeGauge> {
    /** Stands for any number, yet leaves room for a sum over all nodes. */
    static final long UNBOUNDED = 1L << 40;

    final Demand demand;

    /** The types whose pools serve only if nothing of them is held. */
    final BitSet wholePools = new BitSet();

    /** The nodes in which nothing may be held. */
    final WholeNodes clearNodes;

    /** Whether the others may not be held exclusively. */
    final boolean needsOpenNode;

    /** The most that one node gives. */
    final long most;

    /** The entry whose type a node must have, if any. */
    private final @Nullable VertexNeed nodeEntry;

    private final boolean exact;
    private final boolean blamesByParts;
    private final List<VertexNeed> members = new ArrayList<>();
    private final String signature;

    private NodeShare(Demand demand, @Nullable Need need, WholeNodes clearNodes, long most) {
        this.demand = demand;
        this.clearNodes = clearNodes;
        this.most = most;
        needsOpenNode = need == null || !need.passesHolds;
        nodeEntry = need instanceof VertexNeed entry && entry.isOfNodes() ? entry : null;
        exact = need != null && isCountedExactly(need);
        boolean byParts = exact && (need instanceof SlotNeed || nodeEntry != null);
        if (need != null && byParts) {
            byParts = addMembers(need.groups().get(0), 1);
        }
        blamesByParts = byParts;
        StringBuilder text = new StringBuilder("share ")
                .append(clearNodes.any())
                .append(clearNodes.exemptType())
                .append(needsOpenNode);
        text.append(nodeEntry == null ? "" : nodeEntry.resource.type());
        for (int i = 0; i < demand.types.length; i++) {
            int type = demand.types[i];
            boolean whole = type >= 0 && need != null && takesPoolsWhole(need, type);
            if (whole) {
                wholePools.set(type);
            }
            text.append(' ').append(type).append(whole ? '=' : '~').append(demand.amounts[i]);
        }
        signature = text.toString().intern();
    }

    /** Lists the leaf entries by part, and returns whether each part is just what all their instances count up to. */
    private boolean addMembers(Group group, long instances) {
        boolean addsUp = true;
        for (Need need : group.needs) {
            long count = Amounts.times(instances, need.count.min());
            if (need instanceof VertexNeed entry) {
                members.add(entry);
                addsUp &= entry.leastSize(count) == demand.of(entry.type);
            } else {
                addsUp &= addMembers(need.groups().get(0), count);
            }
        }
        return addsUp;
    }

    /** Returns the share of a job that takes a node whole, whatever is in it. */
    public static NodeShare ofClearNode() {
        return new NodeShare(Demand.NONE, null, WholeNodes.ALL, 1);
    }

    /** Returns the share of one node, one slot instance, or one of the size of a vertex inside nodes. */
    static NodeShare of(Need need, WholeNodes wholeNodes) {
        VertexNeed entry = need.asVertices();
        if (entry == null) {
            return new NodeShare(need.beneath, need, wholeNodes, UNBOUNDED);
        }
        if (entry.isOfNodes()) {
            boolean whole = entry.use(false).isWhole() && !entry.mayUse(Use.AMOUNT);
            return new NodeShare(entry.beneath, entry, whole ? WholeNodes.ALL : wholeNodes, 1);
        }
        if (!entry.facts.isSometimesPool()) {
            return new NodeShare(entry.each, need, wholeNodes, UNBOUNDED);
        }
        boolean takesOfIt = entry.needsItsVerticesFree() && entry.use(true) != Use.PATH;
        return new NodeShare(
                takesOfIt ? Demand.NONE.plus(entry.type, 1) : Demand.NONE,
                entry,
                wholeNodes,
                takesOfIt ? Amounts.UNLIMITED : Sheet.WHOLE);
    }

    /** Returns whether the search finds all that is counted, where nothing inside a node is held shared. */
    public boolean isExact() {
        return exact;
    }

    /** Returns whether, besides, a node that lacks the share lacks one of its parts, and so has a member to blame. */
    public boolean blamesByParts() {
        return blamesByParts;
    }

    /** Returns the entry that asks for a part, if the share {@link #blamesByParts}. */
    public VertexNeed member(int part) {
        return members.get(part);
    }

    /** Returns whether nodes of this kind are of a type that the entry can use. */
    public boolean accepts(NodeKind kind) {
        return nodeEntry == null || nodeEntry.type == kind.type();
    }

    public Demand demand() {
        return demand;
    }

    public boolean isOnePerNode() {
        return most == 1;
    }

    public boolean needsOpenNode() {
        return needsOpenNode;
    }

    @Override
    public String signature() {
        return signature;
    }

    @Override
    protected NodeGauge newGauge(NodeKind kind) {
        return new NodeGauge(this, kind);
    }

    private static boolean takesPoolsWhole(Need need, int type) {
        boolean whole = !(need instanceof VertexNeed entry)
                || entry.type != type
                || entry.use(true).isWhole();
        for (Group group : need.groups()) {
            for (Need inner : group.needs) {
                whole &= takesPoolsWhole(inner, type);
            }
        }
        return whole;
    }

    private static boolean isCountedExactly(Need need) {
        if (need instanceof VertexNeed entry && entry.isOfNodes()) {
            return isUnconditional(entry) && !entry.facts.isSometimesPool() && areLooseLeaves(entry.with);
        }
        return isLooseLeaves(need);
    }

    /** Returns whether the entry takes leaves from anywhere in a node, of types that nothing beside it takes. */
    private static boolean isLooseLeaves(Need need) {
        if (need instanceof SlotNeed slot) {
            return !slot.tangled && areLooseLeaves(slot.forms[0].members());
        }
        VertexNeed entry = (VertexNeed) need;
        return isUnconditional(entry)
                && entry.with.needs.length == 0
                && entry.facts.isAlwaysLeaf()
                && entry.facts.isAlwaysInsideNodes()
                && entry.facts.isAlwaysPool() == entry.facts.isSometimesPool();
    }

    private static boolean areLooseLeaves(Group group) {
        boolean loose = !group.contested;
        for (Need need : group.needs) {
            loose &= isLooseLeaves(need);
        }
        return loose;
    }

    private static boolean isUnconditional(VertexNeed entry) {
        return entry.ids == null
                && !entry.direct
                && !entry.overlapping
                && !entry.passesHolds
                && !entry.facts.isSometimesSpared()
                && entry.facts.units().size() == 1;
    }
}
