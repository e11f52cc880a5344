package dev.allot.match.contention;

import dev.allot.graph.index.Topology;
import dev.allot.match.need.Need;
import dev.allot.match.need.SlotNeed;
import dev.allot.match.need.VertexNeed;
import dev.allot.match.search.Arbiter;
import dev.allot.match.search.Granter;
import dev.allot.match.search.VertexSearch;
import dev.allot.match.state.Availability;
import dev.allot.match.state.Counts;
import dev.allot.match.state.Pick;
import dev.allot.match.state.PickStack;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grants a mix, a count for each of some competing entries, within one subtree. */
final class MixPlacer {
    private final Arbiter arbiter;
    private final VertexSearch vertices;
    private final Availability availability;
    private final PickStack stack;
    private final Counts counts;
    private final Topology topology;

    MixPlacer(Arbiter arbiter, VertexSearch vertices, Availability availability, PickStack stack, Counts counts) {
        this.arbiter = arbiter;
        this.vertices = vertices;
        this.availability = availability;
        this.stack = stack;
        this.counts = counts;
        topology = availability.topology();
    }

    /** Grants a mix at or beneath {@code top}, which lies beneath the entries' scope. It keeps {@link Granter}'s contract. */
    boolean place(Need[] needs, int scope, int top, long[] mix) {
        Need owner = null;
        for (int i = 0; i < needs.length; i++) {
            VertexNeed entry = needs[i].asVertices();
            boolean namesTop =
                    entry != null && (entry.type == topology.type(top) || (entry.isOfNodes() && topology.isNode(top)));
            if (mix[i] > 0 && entry != null && namesTop) {
                if (owner != null || entry.type != topology.type(top) || !vertices.canUse(entry, top, scope)) {
                    return false;
                }
                owner = needs[i];
            }
        }
        VertexNeed entry = owner == null ? null : owner.asVertices();
        if (owner == null || entry == null) {
            return placeInside(needs, scope, top, mix, null);
        }
        int base = stack.size();
        Pick pick = vertices.claim(entry, top);
        if (pick == null) {
            return false;
        }
        if (!placeInside(needs, scope, top, mix, entry)) {
            stack.unclaim(pick);
            return false;
        }
        List<Need> own = List.of(entry.with.needs);
        List<Pick> parts = new ArrayList<>();
        for (Pick inside : stack.popFrom(base)) {
            if (own.contains(inside.need())) {
                parts.add(inside);
            } else {
                stack.push(inside);
            }
        }
        pick.setChildren(parts.toArray(Pick.NO_PARTS));
        stack.push(owner instanceof SlotNeed slot ? pick.asInstanceOf(slot, topology) : pick);
        return true;
    }

    /** What the entry that names the top wants beneath it competes with the rest of the mix. */
    private boolean placeInside(Need[] needs, int scope, int top, long[] mix, @Nullable VertexNeed owner) {
        List<Need> inside = new ArrayList<>(owner == null ? List.of() : List.of(owner.with.needs));
        long[] before = new long[needs.length];
        boolean reachable = true;
        for (int i = 0; i < needs.length; i++) {
            before[i] = counts.pin(needs[i], mix[i]);
            if (mix[i] > 0 && (owner == null || needs[i].asVertices() != owner)) {
                inside.add(needs[i]);
                reachable &= availability.canReach(needs[i], top, scope);
            }
        }
        boolean placed = reachable && arbiter.fill(inside.toArray(new Need[0]), top);
        for (int i = 0; i < needs.length; i++) {
            counts.pin(needs[i], before[i]);
        }
        return placed;
    }
}
