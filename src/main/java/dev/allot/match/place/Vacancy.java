package dev.allot.match.place;

import dev.allot.calendar.Sheet;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.state.Availability;

/** What is free in one window, claims aside: for an entry, and by type. */
final class Vacancy {
    /** Stands for any number, yet leaves room for a sum over all nodes. */
    private static final long PLENTY = 1L << 36;

    private final Availability availability;
    private final Topology topology;

    Vacancy(Availability availability) {
        this.availability = availability;
        topology = availability.topology();
    }

    /** Returns no less than how many of an entry's count a position that the entry takes from directly can give. */
    long room(Need need, int position) {
        if (topology.isNode(position) && need.isCountedByNode()) {
            return Math.min(PLENTY, availability.usableShares(need, position));
        }
        VertexNeed entry = need.asVertices();
        if (entry != null && entry.use(false).isWhole() && !availability.isClear(position)) {
            return 0;
        }
        long room = entry != null ? 1 : Math.min(PLENTY, need.ceiling(topology.totals(), position));
        if (need.groups().size() == 1) {
            for (Need member : need.members()) {
                room = Math.min(room, supply(member, position) / Math.max(1, member.leastShares()));
            }
        }
        return room;
    }

    private long supply(Need member, int position) {
        if (!member.isCountedByNode()) {
            return member instanceof VertexNeed entry && entry.facts.isAlwaysLeaf()
                    ? free(position, entry.type)
                    : Amounts.UNLIMITED;
        }
        NodeIndex nodes = topology.nodes();
        long shares = 0;
        for (int number = nodes.before(position); number < nodes.before(topology.end(position)); number++) {
            shares += room(member, nodes.position(number));
        }
        return shares;
    }

    /** Returns how much of a type is up and unheld at or beneath a position. */
    long free(int position, int type) {
        for (int at = topology.parent(position); at > Topology.TOP; at = topology.parent(at)) {
            if (isClosed(at, type)) {
                return 0;
            }
        }
        return freeWithin(position, type);
    }

    private long freeWithin(int position, int type) {
        boolean isOne = topology.type(position) == type;
        if ((!isOne && topology.totals().beneath(position, type) == 0) || isClosed(position, type)) {
            return 0;
        }
        long counted = topology.isNode(position) && !isOne ? availability.freeLeavesIn(position, type) : -1;
        if (counted >= 0) {
            return counted;
        }
        long free = 0;
        if (isOne && topology.isPool(position)) {
            free = Math.max(0, topology.size(position) - availability.peak(position));
        } else if (isOne && availability.isClear(position)) {
            free = 1;
        }
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            free += freeWithin(child, type);
        }
        return free;
    }

    private boolean isClosed(int position, int type) {
        return availability.isDown(position)
                || (availability.peak(position) >= Sheet.WHOLE
                        && (topology.isSpared(position)
                                || !topology.facts().of(type).isAlwaysSpared()));
    }
}
