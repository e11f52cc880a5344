package dev.allot.calendar;

import dev.allot.inventory.Inventory;
import dev.allot.inventory.NodeKind;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The state of each node over time: its kind, less what is down, and its {@link Sheet}.
 *
 * <p>The idea: consecutive nodes in one state are a run, which is edited and read once, however long it is. An overlay has
 * sheets of its own only where it differs from its base, so a plan is thrown away in one step. The invariant: the state is
 * the same from one edge to the next.
 */
public final class Runs {
    private final Inventory inventory;
    /** Itself, unless it is an overlay. */
    private final Runs base;

    private final NodeKind[] kinds;

    /** Null where the base's holds. */
    private final @Nullable Sheet[] sheets;

    /** The nodes that begin a run, and the end of the row. An overlay has its base's too. */
    private final long[] edges;

    /** Kept by the base alone: the nodes that have a core free at present. */
    private final BitSet withRoom = new BitSet();

    /** Shared with the overlays: the nodes that differ from the one before in kind or build. */
    private final long[] kindEdges;

    private long version;

    Runs(Inventory inventory) {
        this.inventory = inventory;
        base = this;
        kinds = new NodeKind[inventory.count()];
        sheets = new Sheet[kinds.length];
        edges = Bits.none(kinds.length);
        kindEdges = Bits.none(kinds.length);
        Arrays.fill(sheets, Sheet.IDLE);
        for (int node = 0; node < kinds.length; node++) {
            kinds[node] = inventory.kind(node);
            findKindEdge(node);
            findEdge(node);
        }
        findEdge(kinds.length);
        withRoom.set(0, kinds.length);
    }

    /** Makes an empty overlay on the base of some others. */
    Runs(Runs other) {
        base = other.base;
        inventory = base.inventory;
        kinds = base.kinds;
        kindEdges = base.kindEdges;
        sheets = new Sheet[kinds.length];
        edges = Bits.none(kinds.length);
    }

    public int count() {
        return kinds.length;
    }

    /** Returns a node's kind, less what is down. */
    public NodeKind kind(int node) {
        return kinds[node];
    }

    public Sheet sheet(int node) {
        Sheet own = sheets[node];
        Sheet sheet = own != null ? own : base.sheets[node];
        return sheet != null ? sheet : Sheet.IDLE;
    }

    /** Returns false only if an overlay has nothing of its own on a node. */
    public boolean isOverlaid(int node) {
        return sheets[node] != null;
    }

    /** Returns the first node after this one that may be in another state, or the number of nodes. */
    public int endOfRun(int node) {
        long[] others = base.edges;
        int word = (node + 1) >>> 6;
        long found = (edges[word] | others[word]) & (-1L << (node + 1));
        if ((found & (1L << (node + 1))) != 0) {
            return node + 1;
        }
        while (found == 0) {
            word++;
            found = edges[word] | others[word];
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(found);
    }

    /** Returns the first node of the run that a node is in. */
    public int startOfRun(int node) {
        int word = node >>> 6;
        long found = (edges[word] | base.edges[word]) & (-1L >>> ~node);
        while (found == 0) {
            word--;
            found = edges[word] | base.edges[word];
        }
        return word * Long.SIZE + Long.SIZE - 1 - Long.numberOfLeadingZeros(found);
    }

    /** Returns the first node after this one that is of another kind or build, or the number of nodes. */
    public int endOfKind(int node) {
        return Bits.next(kindEdges, node + 1, kinds.length);
    }

    /** Returns a number that stays the same for as long as every node's state does. */
    public long version() {
        return version + base.version;
    }

    /** Returns the nodes that have a core free at present, in a set that must not be changed. */
    public BitSet withRoom() {
        return base.withRoom;
    }

    void setKind(int node, NodeKind kind, long now) {
        kinds[node] = kind;
        findKindEdge(node);
        findKindEdge(node + 1);
        findEdge(node);
        findEdge(node + 1);
        findRoom(node, node + 1, now);
        version++;
    }

    private void findRoom(int first, int end, long now) {
        withRoom.set(first, end, kinds[first].freeCores(held(first, now, now + 1)) > 0);
    }

    /** Returns the most that is held of a node in a half-open interval, as a new row. */
    public long[] held(int node, long start, long end) {
        long[] row = new long[kinds[node].width()];
        sheet(node).peak(start, end, row);
        return row;
    }

    /** Enters a job's rows (+1) or takes them out (-1). An overlay that {@code follows} its base edits only its own sheets. */
    void edit(NodeRows rows, long now, long start, long end, int sign, boolean follows) {
        for (int range = 0; range < rows.size(); range++) {
            int first = rows.first(range);
            edit(
                    first,
                    rows.end(range),
                    new Sheet.Edit(rows.row(range), kinds[first].words, now, start, end, sign),
                    follows);
        }
    }

    void edit(int first, int end, Sheet.Edit edit, boolean follows) {
        for (int from = first, to; from < end; from = to) {
            to = Math.min(end, endOfRun(from));
            if (!follows || sheets[from] != null) {
                Arrays.fill(sheets, from, to, sheet(from).after(edit));
                findEdge(from);
                edges[to >>> 6] |= 1L << to;
            }
            if (base == this) {
                findRoom(from, to, edit.now);
            }
        }
        findEdge(end);
        version++;
    }

    private void findEdge(int node) {
        boolean isEdge = node == 0 || node == kinds.length || differsFromLast(node);
        edges[node >>> 6] = isEdge ? edges[node >>> 6] | 1L << node : edges[node >>> 6] & ~(1L << node);
    }

    private boolean differsFromLast(int node) {
        Sheet sheet = sheets[node];
        Sheet last = sheets[node - 1];
        if (sheet == null || last == null) {
            return sheet != null || last != null;
        }
        return sheet.stamp != last.stamp || Bits.get(kindEdges, node);
    }

    private void findKindEdge(int node) {
        boolean isEdge = node > 0
                && node < kinds.length
                && (kinds[node].id != kinds[node - 1].id
                        || inventory.build(node).index()
                                != inventory.build(node - 1).index());
        kindEdges[node >>> 6] = isEdge ? kindEdges[node >>> 6] | 1L << node : kindEdges[node >>> 6] & ~(1L << node);
    }

    /** Makes an overlay the same as another on its base. */
    void copy(Runs other) {
        System.arraycopy(other.sheets, 0, sheets, 0, sheets.length);
        System.arraycopy(other.edges, 0, edges, 0, edges.length);
        version++;
    }

    /** Makes an overlay the same as its base again. */
    void clear() {
        for (int from = Bits.next(edges, 0, kinds.length), to; from < kinds.length; from = to) {
            to = Bits.next(edges, from + 1, kinds.length);
            if (sheets[from] != null) {
                Arrays.fill(sheets, from, to, null);
            }
        }
        Arrays.fill(edges, 0);
        version++;
    }
}
