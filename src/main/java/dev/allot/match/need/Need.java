package dev.allot.match.need;

import dev.allot.graph.index.SubtreeTotals;
import dev.allot.jobspec.Resource;
import dev.allot.match.rules.WholeNodes;
import dev.allot.notation.Count;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a request, compiled against a graph. Only the compiler can set its fields. */
public abstract sealed class Need permits VertexNeed, SlotNeed {
    /** Numbers the entries of one request from 0. */
    public final int index;

    public final Resource resource;
    public final Count count;

    /** The types that the entry names or holds. Entries whose footprints are disjoint cannot compete. */
    public final BitSet footprint = new BitSet();

    /** The types whose exclusive holds can reach what the entry holds, as one on a disk reaches its parts. */
    final BitSet stoppers = new BitSet();

    /** What one vertex or slot instance takes beneath it. */
    Demand beneath = Demand.NONE;

    /** Whether the entry may hold spared types only, so that exclusive holds above them do not stop it. */
    boolean passesHolds;

    /** Whether that goes for only some forms of a slot, here or beneath. The others depend on the holds passed. */
    boolean passesInPart;

    /** Whether every instance takes a node or something in one, so that it cannot be had where no node is allowed. */
    boolean takesNodes;

    /** Whether two instances of the entry can compete through a vertex that has several routes or lies in another. */
    boolean overlapping;

    /** Whether nothing else in the request can have claimed what this entry looks at, so its failures are lasting. */
    boolean undisturbed;

    /** Equal for entries that any given vertex serves alike, whatever their own counts. */
    String signature = "";

    private @Nullable NodeShare share;

    WholeNodes wholeNodes = WholeNodes.NONE;

    Need(int index, Resource resource, Count count) {
        this.index = index;
        this.resource = resource;
        this.count = count;
    }

    public Demand beneath() {
        return beneath;
    }

    /** Returns the least that one of the count takes, a vertex that the entry names included. */
    public Demand each() {
        return beneath;
    }

    public boolean passesHolds() {
        return passesHolds;
    }

    /** Returns whether an exclusive hold on a spared vertex of this type may cover something that the entry holds. */
    public boolean isStoppedBy(int type) {
        return stoppers.get(type);
    }

    public boolean takesNodes() {
        return takesNodes;
    }

    public boolean overlapping() {
        return overlapping;
    }

    public boolean undisturbed() {
        return undisturbed;
    }

    public String signature() {
        return signature;
    }

    /** Returns what one of the count takes from a node. */
    public final NodeShare share() {
        if (share == null) {
            share = NodeShare.of(this, wholeNodes);
        }
        return share;
    }

    /** Returns whether the whole count is made up of nodes, or of what lies within single nodes. */
    public abstract boolean isCountedByNode();

    /** Returns the least sum of the nodes' shares that gives the smallest count. */
    public final long leastShares() {
        return this instanceof VertexNeed entry ? entry.leastSize(count.min()) : count.min();
    }

    /** Returns {@code demand} with all that the entry's smallest count takes. */
    abstract Demand addTo(Demand demand);

    /** Returns a count that the entry cannot exceed beneath a position. */
    public abstract long ceiling(SubtreeTotals totals, int scope);

    /** Returns the lists of entries beneath this one: one list, or one for each alternative. */
    public abstract List<Group> groups();

    /** Returns the entries beneath one of the count: those in its vertex, or else the members of the slot's first form. */
    public final Need[] members() {
        VertexNeed entry = asVertices();
        return (entry != null ? entry.with : groups().get(0)).needs;
    }

    /** Returns the entry whose vertices this one is a count of: itself, or a slot's sole member; else null. */
    public final @Nullable VertexNeed asVertices() {
        return this instanceof SlotNeed slot ? slot.soleMember : (VertexNeed) this;
    }

    /** Adds this entry if its count is a range, and likewise those beneath it that {@code descend} lets through. */
    public final void collectRanges(Descent descend, List<Need> to) {
        if (!count.isFixed()) {
            to.add(this);
        }
        if (this instanceof SlotNeed || (descend == Descent.CONTESTED && !((VertexNeed) this).sealed)) {
            for (Group group : groups()) {
                for (Need need : group.needs) {
                    need.collectRanges(descend, to);
                }
            }
        }
    }

    public static List<Need> ranges(Need[] needs, Descent descend) {
        List<Need> ranges = new ArrayList<>();
        for (Need need : needs) {
            need.collectRanges(descend, ranges);
        }
        return ranges;
    }

    /** How far to look for ranges. */
    public enum Descent {
        /** Through slots only: beneath a chosen vertex, a range takes its own value. */
        SLOTS,
        /** Also beneath vertices whose insides other entries compete for. */
        CONTESTED
    }
}
