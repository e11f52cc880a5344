package dev.allot.match.state;

import dev.allot.calendar.Use;
import dev.allot.graph.index.Topology;
import dev.allot.match.need.VertexNeed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the search in progress has chosen, so that one request takes nothing twice. Empty between searches.
 *
 * <p>An exclusive pick fences its subtree against later picks, and every pick pins the vertices above it against
 * later exclusive ones. Only a request whose entries can compete pays for fences and pins.
 */
public final class Claims {
    private final Topology topology;
    private final boolean[] named;
    private final Map<Integer, List<Pick>> shares = new HashMap<>();
    private final int[] fences;
    private final int[] pins;
    private final boolean contested;

    /** Makes claims for the requests whose entries can compete, or for the others. */
    public Claims(Topology topology, boolean contested) {
        this.topology = topology;
        this.contested = contested;
        named = new boolean[topology.graph().vertexLimit()];
        fences = new int[contested ? topology.count() : 0];
        pins = new int[fences.length];
    }

    /** Claims the pick's own vertex, not its parts. */
    public void add(Pick pick) {
        change(pick, 1);
    }

    void addTree(Pick pick) {
        add(pick);
        for (Pick part : pick.parts) {
            addTree(part);
        }
    }

    void removeTree(Pick pick) {
        change(pick, -1);
        for (Pick part : pick.parts) {
            removeTree(part);
        }
    }

    private void change(Pick pick, int sign) {
        if (pick.isSlot()) {
            return;
        }
        int vertex = topology.vertex(pick.position);
        if (pick.use != Use.AMOUNT) {
            named[vertex] = sign > 0;
        } else if (sign > 0) {
            shares.computeIfAbsent(vertex, unused -> new ArrayList<>()).add(pick);
        } else {
            shares.computeIfPresent(vertex, (unused, picks) -> picks.remove(pick) && picks.isEmpty() ? null : picks);
        }
        if (contested && ((VertexNeed) pick.need).needsItsVerticesFree()) {
            boolean whole = pick.use.isWhole();
            mark(pick.position, whole, sign);
            if (!topology.isTree()) {
                topology.forEachMirror(pick.position, whole, twin -> mark(twin, whole, sign));
            }
        }
    }

    private void mark(int position, boolean whole, int sign) {
        if (whole) {
            fences[position] += sign;
        }
        pin(position, sign);
    }

    /** Keeps a position and those above it from being picked exclusively, or with -1 lets them be again. */
    public void pin(int position, int sign) {
        for (int at = position; at >= 0; at = topology.isSparedRoot(at) ? -1 : topology.parent(at)) {
            pins[at] += sign;
        }
    }

    public boolean isNamed(int vertex) {
        return named[vertex];
    }

    public boolean isFenced(int position) {
        return contested && fences[position] > 0;
    }

    public boolean isPinned(int position) {
        return contested && pins[position] > 0;
    }

    /** Returns the picks that take an amount of a pool. */
    public List<Pick> sharesOf(int vertex) {
        return shares.isEmpty() ? List.of() : shares.getOrDefault(vertex, List.of());
    }
}
