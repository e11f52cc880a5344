package dev.allot.match.when;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.Sheet;
import dev.allot.calendar.Use;
import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.CompiledRequest;
import dev.allot.match.need.Group;
import dev.allot.match.need.Need;
import dev.allot.match.need.NodeShare;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.rules.Amounts;
import dev.allot.match.rules.WholeNodes;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Lays a request over the machine as a tree of {@link Gate}s, in which each home counts its whole instances. Competition
 * between entries is ignored.
 */
public final class Gates {
    /** What a vertex that may be passed lets through: more than lies beneath it. */
    private static final long EVERYTHING = Long.MAX_VALUE / 2;

    private final Topology topology;
    private final Calendar calendar;
    private final Availability availability;
    private final Budget budget;
    private final WholeNodes wholeNodes;
    private final StartTimes times;
    private @Nullable NodeShare clearNode;

    private Gates(Availability availability, StartTimes times, Budget budget) {
        this.availability = availability;
        this.times = times;
        this.budget = budget;
        topology = availability.topology();
        calendar = availability.machine().calendar;
        wholeNodes = availability.machine().wholeNodes;
    }

    /** Starts a sweep where a window does. Of {@code availability}, only that, status, constraint and ids are asked. */
    public static StartTimes of(CompiledRequest request, Availability availability, long duration, Budget budget) {
        Calendar calendar = availability.machine().calendar;

        StartTimes times = new StartTimes(calendar.runs(), availability.filter(), availability.start(), duration);
        Gates gates = new Gates(availability, times, budget);
        Gate.Inlet variants = times.gate.inlet(1);
        for (Group variant : request.variants()) {
            if (variant.demand.exists(gates.topology.totals(), Topology.TOP)) {
                gates.feed(variant, Topology.TOP, new Gate(variants, 1, 1));
            }
        }
        return times;
    }

    private void feed(Group group, int scope, Gate gate) {
        for (Need need : group.needs) {
            VertexNeed entry = need.asVertices();
            feed(entry == null ? need : entry, scope, gate.inlet(need.leastShares()));
        }
    }

    /** Adds what the entry can have beneath a scope: slot instances, or else the sizes of vertices. */
    private void feed(Need need, int scope, Gate.Inlet to) {
        if (need instanceof SlotNeed slot
                && (slot.forms.length > 1 || slot.widensAcrossZones() || slot.isZone(scope))) {
            for (SlotNeed.Form form : slot.forms) {
                feed(form.members(), scope, new Gate(to, Amounts.UNLIMITED, 1));
            }
            return;
        }
        VertexNeed entry = need.asVertices();
        if (calendar.countsNodes() && need.isCountedByNode() && (entry == null || entry.ids == null)) {
            addNodes(need.share(), scope, to);
            return;
        }
        for (int child = scope + 1; child < topology.end(scope); child = topology.end(child)) {
            if (!availability.isDown(child) && !availability.isForbidden(child)) {
                feedFrom(need, child, to);
            }
        }
    }

    /** Adds the nodes at or beneath a position. */
    private void addNodes(NodeShare share, int position, Gate.Inlet to) {
        NodeIndex nodes = topology.nodes();
        times.addNodes(
                new Supply.Outlets(share, to, null, null),
                nodes.before(position),
                nodes.before(topology.end(position)));
    }

    private void feedFrom(Need need, int position, Gate.Inlet to) {
        boolean candidate = false;
        boolean leadsOn;
        if (need instanceof VertexNeed entry) {
            candidate = topology.type(position) == entry.type && availability.hasWantedId(entry, position);
            leadsOn = topology.totals().beneath(position, entry.type) > 0;
        } else {
            leadsOn = ((SlotNeed) need).isCoveredBy(position);
        }
        if (!candidate && !leadsOn) {
            return;
        }
        budget.countVisit();
        if (calendar.countsNodes() && topology.isNode(position)) {
            // A node that is a pool gives its size.
            addNodes(
                    need.share(),
                    position,
                    new Gate(to, Amounts.UNLIMITED, candidate ? topology.size(position) : 1).inlet(1));
            return;
        }
        if (candidate) {
            feedWith((VertexNeed) need, position, to);
        }
        if (leadsOn) {
            feed(need, position, through(need, position, to));
        }
    }

    /** Adds a vertex of the entry's own type. */
    private void feedWith(VertexNeed need, int position, Gate.Inlet to) {
        Use use = need.use(topology.isPool(position));
        long size = topology.size(position);
        if (!need.beneath().exists(topology.totals(), position)
                || (use.isWhole() && !availability.nodesQualify(position))) {
            return;
        }
        if (use == Use.AMOUNT) {
            times.addVertex(to, 1, calendar.ownSheet(position), size, false);
        } else if (use.isWhole() && topology.row(position) < 0) {
            times.addVertex(to, size, calendar.ownSheet(position), 1, true);
        } else {
            Gate gate = new Gate(through(need, position, to), 1, size);
            Gate.Inlet clear = gate.inlet(1);
            clear.add(1);
            if (use.isWhole()) {
                subtractHolds(position, clear);
            }
            feed(need.with, position, gate);
        }
    }

    /** Returns an inlet whose amount reaches {@code to} only while the entry may pass the position. */
    private Gate.Inlet through(Need need, int position, Gate.Inlet to) {
        boolean mustBeClear = wholeNodes.includes(topology.type(position)) && topology.isNode(position);
        if (!mustBeClear && (calendar.ownSheet(position).isIdle() || availability.ignoresHolds(need, position))) {
            return to;
        }
        Gate gate = new Gate(to, Amounts.UNLIMITED, 1);
        Gate.Inlet passage = gate.inlet(1);
        if (mustBeClear) {
            Gate.Inlet clear = new Gate(gate.inlet(1), 1, EVERYTHING).inlet(1);
            clear.add(1);
            subtractHolds(position, clear);
        } else {
            times.addVertex(gate.inlet(1), EVERYTHING, calendar.ownSheet(position), Sheet.WHOLE, true);
        }
        return passage;
    }

    /** Takes 1 from an inlet for each part of what a position shadows, itself included, while that part is held. */
    private void subtractHolds(int position, Gate.Inlet from) {
        from.add(-1);
        if (calendar.countsNodes() && topology.isNode(position)) {
            clearNode = clearNode == null ? NodeShare.ofClearNode() : clearNode;
            addNodes(clearNode, position, from);
            return;
        }
        times.addVertex(from, 1, calendar.ownSheet(position), 1, true);
        int end = calendar.mayHaveShadowedHolds(position) ? topology.end(position) : 0;
        for (int child = position + 1; child < end; child = topology.end(child)) {
            if (!topology.isSparedRoot(child)) {
                subtractHolds(child, from);
            }
        }
    }
}
