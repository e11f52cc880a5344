package dev.allot.match.when;

import dev.allot.calendar.Calendar;
import dev.allot.calendar.NodeSheets;
import dev.allot.calendar.Sheet;
import dev.allot.calendar.Timeline;
import dev.allot.calendar.Use;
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
import dev.allot.notation.Durations;
import org.jspecify.annotations.Nullable;

/**
 * The times at which a request might start, found in one sweep over the calendar instead of one search for each.
 *
 * <p>The idea: the request is laid over the machine as a tree of {@link Gate}s, in which each home counts its whole
 * instances. As the start moves on, only the supplies that change are measured again. The invariant: competition
 * between entries is ignored, so every time at which the request fits is let through, and others may be.
 */
public final class StartTimes {
    /** What a vertex that may be passed lets through: more than lies beneath it. */
    private static final long EVERYTHING = Long.MAX_VALUE / 2;

    private final Topology topology;
    private final Calendar calendar;
    private final @Nullable NodeSheets sheets;
    private final Availability availability;
    private final Budget budget;
    private final WholeNodes wholeNodes;
    private final Supplies supplies;
    private final Gate anyVariant = new Gate(null, 1, 1);
    private @Nullable NodeShare clearNode;

    /** Starts a sweep at the present. Of {@code availability}, only status, constraint and ids are asked. */
    public StartTimes(CompiledRequest request, Availability availability, long duration, Budget budget) {
        this.availability = availability;
        this.budget = budget;
        topology = availability.topology();
        calendar = availability.machine().calendar;
        sheets = calendar.sheets();
        wholeNodes = availability.machine().wholeNodes;
        supplies = new Supplies(calendar, duration);
        Gate.Inlet variants = anyVariant.inlet(1);
        for (Group variant : request.variants()) {
            if (variant.demand.exists(topology.totals(), Topology.TOP)) {
                feed(variant, Topology.TOP, new Gate(variants, 1, 1));
            }
        }
    }

    /** Returns the first start from this one on that counts allow, or {@link Sheet#NEVER}. Starts only ever rise. */
    public long firstFrom(long start) {
        long time = start;
        while (time < Durations.END_OF_TIME) {
            supplies.moveTo(time);
            if (anyVariant.sets() > 0) {
                return time;
            }
            time = supplies.nextChange();
        }
        return Sheet.NEVER;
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
        for (int child = scope + 1; child < topology.end(scope); child = topology.end(child)) {
            if (!availability.isDown(child) && !availability.isForbidden(child)) {
                feedFrom(need, child, to);
            }
        }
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
        if (sheets != null && topology.isNode(position)) {
            long weight = candidate ? topology.size(position) : 1;
            supplies.addNode(
                    to, weight, need.share(), position, topology.nodes().before(position), sheets);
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
            supplies.addVertex(to, 1, position, size, false);
        } else if (use.isWhole() && topology.row(position) < 0) {
            supplies.addVertex(to, size, position, 1, true);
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
        if (!mustBeClear && (calendar.timeline(position) == null || availability.ignoresHolds(need, position))) {
            return to;
        }
        Gate gate = new Gate(to, Amounts.UNLIMITED, 1);
        Gate.Inlet passage = gate.inlet(1);
        if (mustBeClear) {
            Gate.Inlet clear = new Gate(gate.inlet(1), 1, EVERYTHING).inlet(1);
            clear.add(1);
            subtractHolds(position, clear);
        } else {
            supplies.addVertex(gate.inlet(1), EVERYTHING, position, Timeline.WHOLE, true);
        }
        return passage;
    }

    /** Takes 1 from an inlet for each part of what a position shadows, itself included, while that part is held. */
    private void subtractHolds(int position, Gate.Inlet from) {
        from.add(-1);
        if (sheets != null && topology.isNode(position)) {
            clearNode = clearNode == null ? NodeShare.ofClearNode() : clearNode;
            supplies.addNode(from, 1, clearNode, position, topology.nodes().before(position), sheets);
            return;
        }
        supplies.addVertex(from, 1, position, 1, true);
        int end = calendar.hasShadowedHoldsBeneath(position) ? topology.end(position) : 0;
        for (int child = position + 1; child < end; child = topology.end(child)) {
            if (!topology.isSparedRoot(child)) {
                subtractHolds(child, from);
            }
        }
    }
}
