package dev.allot.match.state;

import dev.allot.calendar.Bits;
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
    /** Bits by a vertex's first position. */
    private final long[] named;

    private final Map<Integer, List<Pick>> shares = new HashMap<>();
    private final int[] fences;
    private final int[] pins;
    private final boolean contested;

    /** Makes claims for the requests whose entries can compete, or for the others. */
    public Claims(Topology topology, boolean contested) {
        this.topology = topology;
        this.contested = contested;
        named = new long[topology.count() / Long.SIZE + 2];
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
        if (pick.leaves != null) {
            long[] bits = pick.leaves.bits();
            for (int word = 0; word < bits.length; word++) {
                Bits.flipAt(named, pick.position + word * Long.SIZE, bits[word]);
            }
            return;
        }
        if (pick.use != Use.AMOUNT) {
            int bit = firstRoute(pick.position);
            named[bit >>> 6] = sign > 0 ? named[bit >>> 6] | 1L << bit : named[bit >>> 6] & ~(1L << bit);
        } else {
            changeShare(pick, sign);
        }
        if (contested && ((VertexNeed) pick.need).needsItsVerticesFree()) {
            boolean whole = pick.use.isWhole();
            mark(pick.position, whole, sign);
            if (!topology.isTree()) {
                topology.forEachMirror(pick.position, whole, twin -> mark(twin, whole, sign));
            }
        }
    }

    private void changeShare(Pick pick, int sign) {
        int pool = firstRoute(pick.position);
        List<Pick> picks = shares.computeIfAbsent(pool, unused -> new ArrayList<>(2));
        if (sign > 0) {
            picks.add(pick);
        } else if (picks.remove(pick) && picks.isEmpty()) {
            shares.remove(pool);
        }
    }

    private int firstRoute(int position) {
        return topology.isTree() ? position : topology.positionOf(topology.vertex(position));
    }

    private void mark(int position, boolean whole, int sign) {
        if (whole) {
            fences[position] += sign;
        }
        pin(position, sign);
    }

    /** Keeps a position and those above it from being picked exclusively, or with -1 lets them be again. */
    public void pin(int position, int sign) {
        for (int at = position; contested && at >= 0; at = topology.isSparedRoot(at) ? -1 : topology.parent(at)) {
            pins[at] += sign;
        }
    }

    /** Returns whether the request's entries can compete. If not, no pick fences or pins anything. */
    public boolean isContested() {
        return contested;
    }

    public boolean isNamed(int position) {
        return Bits.get(named, firstRoute(position));
    }

    /** Returns which of the 64 positions from this one on are named, within a self-contained node. */
    long namedFrom(int position) {
        return Bits.wordAt(named, position);
    }

    public boolean isFenced(int position) {
        return contested && fences[position] > 0;
    }

    /** Returns how many exclusive picks hold the position, from itself or from above. */
    int fencesOver(int position) {
        int sum = 0;
        for (int at = position; contested && at >= 0; at = topology.isSparedRoot(at) ? -1 : topology.parent(at)) {
            sum += fences[at];
        }
        return sum;
    }

    public boolean isPinned(int position) {
        return contested && pins[position] > 0;
    }

    /** Returns the picks that take an amount of a pool. */
    public List<Pick> sharesOf(int position) {
        return shares.isEmpty() ? List.of() : shares.getOrDefault(firstRoute(position), List.of());
    }
}
