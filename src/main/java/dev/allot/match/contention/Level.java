package dev.allot.match.contention;

import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Counts;
import java.util.ArrayList;
import java.util.List;

/** The entries that are counted over the children of one position, each with the most of it that could be wanted. */
final class Level {
    final List<Need> needs = new ArrayList<>();
    private final List<Long> wanted = new ArrayList<>();
    private final Counts counts;
    private final int position;

    Level(Counts counts, int position) {
        this.counts = counts;
        this.position = position;
    }

    /** Returns whether an entry takes nodes or what is in them, in a way that can be counted. Others are left out. */
    static boolean isCounted(Need need) {
        VertexNeed entry = need.asVertices();
        if (need.overlapping() || need.groups().size() > 1 || (entry != null && entry.facts.isSometimesPool())) {
            return false;
        }
        if (need.isCountedByNode()) {
            return true;
        }
        if (entry != null && entry.facts.isSometimesInsideNodes()) {
            return false;
        }
        boolean counted = entry != null && entry.use(false).isWhole() && !entry.facts.isAlwaysLeaf();
        for (Need member : need.members()) {
            counted |= isCounted(member);
        }
        return counted;
    }

    /** Returns whether the entry is a slot whose instances take their members from anywhere beneath the position. */
    boolean isAtHome(Need need) {
        return need.asVertices() == null
                && need instanceof SlotNeed slot
                && !slot.isCountedByNode()
                && (slot.widensAcrossZones() || slot.isZone(position));
    }

    /** Adds an entry or, for a slot that is at home here, its members. */
    void add(Need need, long count) {
        if (!isCounted(need)) {
            return;
        }
        if (isAtHome(need)) {
            addMembers(need, count);
        } else {
            needs.add(need);
            wanted.add(count);
        }
    }

    void addMembers(Need need, long instances) {
        for (Need member : need.members()) {
            add(member, Amounts.times(instances, counts.least(member)));
        }
    }

    long[] wanted() {
        return wanted.stream().mapToLong(Long::longValue).toArray();
    }

    /** Returns how many of an entry the members in a mix of this level make up. */
    long instances(Need need, long[] mix) {
        long instances = Amounts.UNLIMITED;
        for (Need member : need.members()) {
            if (isCounted(member)) {
                long members = isAtHome(member) ? instances(member, mix) : mix[needs.indexOf(member)];
                instances = Math.min(instances, members / counts.least(member));
            }
        }
        return instances;
    }
}
