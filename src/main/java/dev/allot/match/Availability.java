package dev.allot.match;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Timeline;
import dev.allot.calendar.Use;
import dev.allot.graph.index.SubtreeTotals;
import dev.allot.graph.index.Topology;
import dev.allot.notation.IdSet;

/** Whether a vertex can serve an entry in the interval being tried, given what the search has already claimed. */
final class Availability {
    private final Machine machine;
    private final Topology topology;
    private final SubtreeTotals totals;
    private final Calendar calendar;
    private final Claims claims;
    private final boolean wholeNodes;

    private Window window;
    private long start;
    private long end;
    private boolean idle;
    private boolean startsNow;
    private NodeFilter filter;
    long visits;

    /**
     * A half-open interval, and the nodes that may be used in it.
     *
     * @param idle whether to pretend that every vertex is up and unheld
     */
    record Window(long start, long end, boolean idle, NodeFilter filter) {}

    Availability(Machine machine, Claims claims, Window window) {
        this.machine = machine;
        this.claims = claims;
        this.window = window;
        topology = machine.topology;
        totals = topology.totals();
        calendar = machine.calendar;
        wholeNodes = machine.rules.policy().holdsWholeNodes();
        filter = window.filter();
    }

    Window window() {
        return window;
    }

    void look(Window next) {
        window = next;
        start = next.start();
        end = next.end();
        idle = next.idle();
        filter = next.filter();
        startsNow = !idle && start == calendar.now();
    }

    boolean startsNow() {
        return startsNow;
    }

    /** Returns whether a failure in this window would also be one for any other constraint and duration from now. */
    boolean judgesThePresentOnly() {
        return startsNow && filter.allowsAll && !calendar.hasReservations();
    }

    long peak(int position) {
        return idle ? 0 : calendar.peak(position, start, end);
    }

    boolean isDown(int position) {
        return !idle && machine.down.get(position);
    }

    boolean isForbidden(int position) {
        return topology.isNode(position) && !filter.allows(position);
    }

    /** Returns whether the position lies above nodes, and the entry needs one but the constraint allows none of them. */
    boolean leadsToForbiddenNodesOnly(Need need, int position) {
        return !filter.allowsAll
                && need.takesNodes
                && !topology.isWithinNode(position)
                && !filter.allowsAnyBetween(position, topology.end(position));
    }

    boolean isClear(int position) {
        return idle || calendar.isClear(position, start, end);
    }

    /** Returns whether other jobs' exclusive holds on the position mean nothing to the entry. */
    boolean ignoresHolds(Need need, int position) {
        return need.sparedOnly && !topology.isSpared(position);
    }

    /** Returns whether the entry may use the position or go beneath it, given that it may go beneath its parent. */
    boolean canPass(Need need, int position) {
        visits++;
        if (!ignoresHolds(need, position) && (peak(position) >= Timeline.WHOLE || claims.isFenced(position))) {
            return false;
        }
        if (isDown(position) || leadsToForbiddenNodesOnly(need, position)) {
            return false;
        }
        return !topology.isNode(position) || (filter.allows(position) && (!wholeNodes || canHoldWhole(need, position)));
    }

    /** An entry of spared types has passed over any exclusive hold above the node, which holding the node cannot. */
    private boolean canHoldWhole(Need need, int node) {
        for (int at = node; need.sparedOnly && at > Topology.ROOT && !topology.isSparedRoot(at); ) {
            at = topology.parent(at);
            if (peak(at) >= Timeline.WHOLE) {
                return false;
            }
        }
        return isClear(node);
    }

    /** Returns whether the entry may pass every position from beneath {@code scope} down to this one. */
    boolean canReach(Need need, int position, int scope) {
        for (int at = position; at != scope; at = topology.parent(at)) {
            if (!canPass(need, at)) {
                return false;
            }
        }
        return true;
    }

    /** Returns false only if counts prove that the demand cannot be met beneath the position. */
    boolean hasRoom(int position, Demand demand) {
        return hasRoom(position, demand, startsNow);
    }

    boolean hasRoom(int position, Demand demand, boolean now) {
        for (int i = 0; i < demand.types.length; i++) {
            int type = demand.types[i];
            if ((now ? calendar.freeNow(position, type) : totals.beneath(position, type)) < demand.amounts[i]) {
                return false;
            }
        }
        return true;
    }

    /** Returns how much of a vertex that it may pass the entry can take, leaving aside the entries beneath. */
    long offer(VertexNeed need, int position, Use use) {
        int vertex = topology.vertex(position);
        if (claims.isNamed(vertex) || !hasWantedId(need, position)) {
            return 0;
        }
        long size = topology.size(position);
        if (use.isWhole()) {
            boolean free = !claims.isPinned(position) && isClear(position) && nodesQualify(position);
            return free ? size : 0;
        }
        if (use == Use.AMOUNT) {
            size -= peak(position);
            for (Pick share : claims.sharesOf(vertex)) {
                size = need.rivals.contains(share.need) ? 0 : size - share.amount;
            }
        }
        return Math.max(0, size);
    }

    boolean hasWantedId(VertexNeed need, int position) {
        IdSet ids = need.ids;
        return ids == null || ids.contains(machine.graph.id(topology.vertex(position)));
    }

    /** Returns whether every node beneath a position above node level is up and meets the constraint. */
    boolean nodesQualify(int position) {
        if (topology.isWithinNode(position) || (filter.allowsAll && (idle || machine.down.isEmpty()))) {
            return true;
        }
        for (int child = position + 1; child < topology.end(position); child = topology.end(child)) {
            if (topology.hasNodeWithin(child) && (isDown(child) || isForbidden(child) || !nodesQualify(child))) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether an exclusive hold on the position itself stops the entry at this moment. */
    boolean isHeldNow(Need need, int position) {
        long now = calendar.now();
        return !ignoresHolds(need, position) && calendar.peak(position, now, now + 1) >= Timeline.WHOLE;
    }

    /** Returns whether what is held at this moment proves that the subtree has nothing for the entry. */
    boolean isSpentNow(Need need, int position) {
        long now = calendar.now();
        if (isHeldNow(need, position)) {
            return true;
        }
        if (!(need instanceof VertexNeed entry)) {
            return !hasRoom(position, need.beneath, true);
        }
        if (topology.type(position) != entry.type) {
            return !hasRoom(position, entry.each, true);
        }
        boolean whole = entry.use(topology.isPool(position)).isWhole();
        return !entry.facts.overlaps()
                && (!hasRoom(position, need.beneath, true) || (whole && !calendar.isClear(position, now, now + 1)));
    }
}
