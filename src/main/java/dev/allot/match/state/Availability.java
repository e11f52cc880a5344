package dev.allot.match.state;

import dev.allot.calendar.Bits;
import dev.allot.calendar.Calendar;
import dev.allot.calendar.Sheet;
import dev.allot.calendar.Use;
import dev.allot.graph.index.SubtreeTotals;
import dev.allot.graph.index.Topology;
import dev.allot.graph.index.TypeFacts;
import dev.allot.inventory.Inventory;
import dev.allot.inventory.NodeKind;
import dev.allot.jobspec.constraint.Constraint;
import dev.allot.match.need.Demand;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeFilter;
import dev.allot.match.need.NodeGauge;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.WholeNodes;
import dev.allot.notation.IdSet;
import org.jspecify.annotations.Nullable;

/** Whether a vertex can serve an entry in one window, given what the search has already claimed. */
public final class Availability {
    private final MachineState machine;
    private final Topology topology;
    private final SubtreeTotals totals;
    private final Calendar calendar;
    private final Claims claims;
    private final Budget budget;
    private final WholeNodes wholeNodes;

    private final long start;
    private final long end;
    private final boolean idle;
    private final boolean startsNow;
    private final NodeFilter filter;
    private final Inventory inventory;

    // The row that is held, during the window, in the node last looked at. A search works through one node at a time.
    private int heldNode = -1;
    private int heldFrom;
    private int heldUntil;
    private long[] held = {};

    public Availability(MachineState machine, Window window, Claims claims, Budget budget) {
        this.machine = machine;

        this.claims = claims;
        this.budget = budget;
        topology = machine.topology;
        totals = topology.totals();
        calendar = machine.calendar;
        wholeNodes = machine.wholeNodes;
        start = window.start();
        end = window.end();
        idle = window.idle();
        filter = window.filter();
        inventory = calendar.inventory();
        startsNow = !idle && start == calendar.now();
    }

    /** Returns the same view of the present instant alone, with every node allowed. */
    public Availability thisInstant() {
        Window instant = new Window(calendar.now(), calendar.now() + 1, false, machine.filter(Constraint.ALWAYS));
        return new Availability(machine, instant, claims, budget);
    }

    public MachineState machine() {
        return machine;
    }

    public Topology topology() {
        return topology;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public NodeFilter filter() {
        return filter;
    }

    public Claims claims() {
        return claims;
    }

    /** Returns whether only the existence of a fit matters, so that any order will do. */
    public boolean anyFitWillDo() {
        return idle;
    }

    /** Returns whether a search beneath the scope may use memos, which speak of the whole machine at present. */
    public boolean suitsMemos(int scope) {
        return startsNow && scope <= Topology.ROOT;
    }

    /** Returns whether a failure of the entry in this window stands for any constraint and duration from now. */
    public boolean failuresLast(Need need) {
        return need.undisturbed()
                && !budget.isSpent()
                && startsNow
                && filter.allowsAll()
                && !calendar.hasReservations();
    }

    public long peak(int position) {
        if (idle) {
            return 0;
        }
        if (position < heldFrom || position >= heldUntil || calendar.hasSharedHolds()) {
            return calendar.peak(position, start, end);
        }
        if (Bits.get(held, position - heldFrom)) {
            return Sheet.WHOLE;
        }
        return topology.isPool(position) ? held[inventory.kind(heldNode).columnOf(position - heldFrom)] : 0;
    }

    /** Returns false only if counts prove that the position is a node which has nothing for the entry. */
    public boolean mayGive(Need need, int position) {
        // Without reservations, the counts of what is free now say as much, and cost less.
        boolean countsTell = startsNow && !calendar.hasReservations();
        return !calendar.countsNodes()
                || idle
                || countsTell
                || !topology.isNode(position)
                || shares(need, position) > 0;
    }

    /** Returns how often a node with a sheet can give the entry's share, claims and status aside. */
    public long shares(Need need, int node) {
        int number = topology.nodes().before(node);
        NodeGauge gauge = need.share().gauge(inventory.kind(number));
        if (idle) {
            return gauge.most();
        }
        return gauge.needsClearNode() && !calendar.isClearOffSheet(node, start, end) ? 0 : gauge.count(heldIn(number));
    }

    /** Does the same, but gives 0 for a node that is down or forbidden. */
    public long usableShares(Need need, int node) {
        budget.countVisit();
        boolean isUp =
                idle || calendar.runs().kind(topology.nodes().before(node)).isUp();
        return isUp && filter.allows(node) ? shares(need, node) : 0;
    }

    /** Returns how many leaves of a type are unheld in a node with a sheet; -1 if they have to be looked at one by one. */
    public long freeLeavesIn(int node, int type) {
        TypeFacts.Facts facts = topology.facts().of(type);
        if (!facts.isAlwaysLeaf() || facts.isSometimesPool() || !machine.isPlain(node)) {
            return -1;
        }
        int number = topology.nodes().before(node);
        return usableKind(number).stock(type).free(heldIn(number), false);
    }

    /** Returns what a node with a sheet has free of the types in the entry's share, claims aside. */
    public Demand freeFor(Need need, int node) {
        int number = topology.nodes().before(node);
        return need.share().gauge(inventory.kind(number)).free(heldIn(number));
    }

    /**
     * Returns the leaves that the entry can take beneath a scope, as bits that count from the node around it; or null if
     * they have to be looked at one by one.
     */
    public long @Nullable [] freeLeaves(VertexNeed need, int scope) {
        if (!calendar.countsNodes()
                || !topology.isWithinNode(scope)
                || !need.takesAnyLeaves(topology, scope)
                || claims.isContested()) {
            return null;
        }
        int number = topology.nodes().around(scope);
        int node = topology.nodes().position(number);
        if (!idle && !machine.isPlain(node)) {
            return null;
        }
        budget.countVisit();
        long[] ofType = usableKind(number).stock(need.type).bits();
        long[] taken = heldIn(number);
        long[] free = new long[ofType.length];
        for (int word = 0; word < free.length; word++) {
            long beneath = Bits.range(word, scope + 1 - node, topology.end(scope) - node);
            free[word] = ofType[word] & beneath & ~taken[word] & ~claims.namedFrom(node + word * Long.SIZE);
        }
        return free;
    }

    private NodeKind usableKind(int number) {
        return idle ? inventory.kind(number) : calendar.runs().kind(number);
    }

    private long[] heldIn(int number) {
        if (number != heldNode) {
            int width = inventory.kind(number).width();
            held = held.length < width ? new long[width] : held;
            heldNode = number;
            heldFrom = topology.nodes().position(number);
            heldUntil = topology.end(heldFrom);
            if (!idle) {
                calendar.runs().sheet(number).peak(start, end, held);
            }
        }
        return held;
    }

    public boolean isDown(int position) {
        return !idle && calendar.down().isDown(position);
    }

    public boolean isForbidden(int position) {
        return topology.isNode(position) && !filter.allows(position);
    }

    /** Returns whether the position lies above nodes, and the entry needs one but the constraint allows none of them. */
    public boolean leadsToForbiddenNodesOnly(Need need, int position) {
        return !filter.allowsAll()
                && need.takesNodes()
                && !topology.isWithinNode(position)
                && !filter.allowsAnyBetween(position, topology.end(position));
    }

    public boolean isClear(int position) {
        return topology.row(position) < 0 ? peak(position) == 0 : idle || calendar.isClear(position, start, end);
    }

    /** Returns whether other jobs' exclusive holds on the position mean nothing to the entry. */
    public boolean ignoresHolds(Need need, int position) {
        return need.passesHolds() && !(topology.isSpared(position) && need.isStoppedBy(topology.type(position)));
    }

    /** Returns whether the entry may use the position or go beneath it, given that it may go beneath its parent. */
    public boolean canPass(Need need, int position) {
        budget.countVisit();
        if (!ignoresHolds(need, position) && (peak(position) >= Sheet.WHOLE || claims.isFenced(position))) {
            return false;
        }
        if (isDown(position) || leadsToForbiddenNodesOnly(need, position)) {
            return false;
        }
        return !topology.isNode(position)
                || (filter.allows(position)
                        && (!wholeNodes.includes(topology.type(position)) || canHoldWhole(need, position)));
    }

    /** An entry of spared types has passed over any exclusive hold above the node, which holding the node cannot. */
    private boolean canHoldWhole(Need need, int node) {
        return !(need.passesHolds() && isHeldOver(node)) && isClear(node);
    }

    /** Returns whether the entry may pass every position from beneath {@code scope} down to this one. */
    public boolean canReach(Need need, int position, int scope) {
        for (int at = position; at != scope; at = topology.parent(at)) {
            if (!canPass(need, at)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether an instance of the slot might be found at or beneath a position whose parent it may pass. */
    public boolean canEnter(SlotNeed need, int position) {
        return hasRoom(position, need.beneath())
                && need.isCoveredBy(position)
                && mayGive(need, position)
                && canPass(need, position);
    }

    /**
     * Returns whether a position that the slot has reached is a home for one of its forms. The slot passes holds if any
     * form does, so the others have yet to heed them. The exclusive entries above the slot are not in their way.
     */
    public boolean isHome(SlotNeed need, SlotNeed.Form form, int position, boolean widened) {
        return form.homes().isHome(position, widened)
                && (!need.passesHolds() || form.passesHolds() || holdsOver(position) <= need.exclusiveAbove());
    }

    /** Returns how many exclusive picks hold a position, from itself or above; more than any number if a job does. */
    public int holdsOver(int position) {
        return isHeldOver(position) ? Integer.MAX_VALUE : claims.fencesOver(position);
    }

    private boolean isHeldOver(int position) {
        for (int at = position; at > Topology.TOP; at = topology.isSparedRoot(at) ? -1 : topology.parent(at)) {
            if (peak(at) >= Sheet.WHOLE) {
                return true;
            }
        }
        return false;
    }

    /** Returns false only if counts prove that the demand cannot be met beneath the position. */
    public boolean hasRoom(int position, Demand demand) {
        return startsNow ? demand.isFreeNow(calendar, position) : demand.exists(totals, position);
    }

    /** Returns how much of a vertex that it may pass the entry can take, leaving aside the entries beneath. */
    public long offer(VertexNeed need, int position, Use use) {
        if (claims.isNamed(position) || !hasWantedId(need, position)) {
            return 0;
        }
        long size = topology.size(position);
        if (use.isWhole()) {
            boolean free = !claims.isPinned(position) && isClear(position) && nodesQualify(position);
            return free ? size : 0;
        }
        if (use == Use.AMOUNT) {
            size -= peak(position);
            for (Pick share : claims.sharesOf(position)) {
                size = need.rivals().contains(share.need) ? 0 : size - share.amount;
            }
        }
        return Math.max(0, size);
    }

    public boolean hasWantedId(VertexNeed need, int position) {
        IdSet ids = need.ids;
        return ids == null || ids.contains(machine.graph().id(topology.vertex(position)));
    }

    /** Returns whether every node beneath a position above node level is up and meets the constraint. */
    public boolean nodesQualify(int position) {
        if (topology.isWithinNode(position)
                || (filter.allowsAll() && (idle || calendar.down().isEmpty()))) {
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
    public boolean isHeldNow(Need need, int position) {
        long now = calendar.now();
        return !ignoresHolds(need, position) && calendar.peak(position, now, now + 1) >= Sheet.WHOLE;
    }

    /** Returns whether what is held at this moment proves that the subtree has nothing for the entry. */
    public boolean isSpentNow(Need need, int position) {
        long now = calendar.now();
        if (isHeldNow(need, position)) {
            return true;
        }
        if (!(need instanceof VertexNeed entry)) {
            return !need.beneath().isFreeNow(calendar, position);
        }
        if (topology.type(position) != entry.type) {
            return !entry.each().isFreeNow(calendar, position);
        }
        boolean whole = entry.use(topology.isPool(position)).isWhole();
        return !entry.facts.overlaps()
                && (!need.beneath().isFreeNow(calendar, position)
                        || (whole && !calendar.isClear(position, now, now + 1)));
    }
}
