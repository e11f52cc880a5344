package dev.allot.calendar;

import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import dev.allot.inventory.Inventory;
import dev.allot.inventory.NodeKind;
import java.util.Arrays;

/** What a job holds in nodes, as their sheets have it: ranges of nodes of one kind, each with one row. */
public final class NodeRows {
    private final Inventory inventory;
    private int[] bounds = new int[4];
    private long[][] rows = new long[2][];
    private int size;
    private boolean isAll = true;

    public NodeRows(Inventory inventory) {
        this.inventory = inventory;
    }

    /** Takes what the sheets have a place for: exclusive holds in, on or above a node, and amounts of its pools. */
    public static NodeRows of(Holding holding, Inventory inventory) {
        Topology topology = holding.topology();
        NodeIndex nodes = topology.nodes();
        NodeRows found = new NodeRows(inventory);
        long[] row = {};
        int number = -1;
        for (int item = 0; item < holding.size(); item++) {
            int position = holding.position(item);
            if (holding.isCovered(item)) {
                continue;
            }
            if (!isOnSheet(holding, item)) {
                found.isAll = false;
                found.addShadowed(holding, item);
                found.addCounted(holding, item);
                continue;
            }
            if (nodes.around(position) != number) {
                found.add(number, number + 1, row);
                number = nodes.around(position);
                row = new long[inventory.kind(number).words];
            }
            row = withItem(row, holding, item, position - nodes.position(number), inventory.kind(number));
        }
        found.add(number, number + 1, row);
        return found;
    }

    /** Returns whether an item is kept on a node's sheet and nowhere else. */
    static boolean isOnSheet(Holding holding, int item) {
        Topology topology = holding.topology();
        int position = holding.position(item);
        return topology.nodes().areSelfContained()
                && topology.isWithinNode(position)
                && (holding.use(item).isWhole() || (holding.use(item) == Use.AMOUNT && topology.isPool(position)));
    }

    private static long[] withItem(long[] row, Holding holding, int item, int offset, NodeKind kind) {
        if (holding.use(item) == Use.AMOUNT) {
            long[] wide = row.length < kind.width() ? Arrays.copyOf(row, kind.width()) : row;
            wide[kind.columnOf(offset)] += holding.amount(item);
            return wide;
        }
        if (holding.topology().row(holding.position(item)) < 0) {
            Bits.set(row, offset, offset + holding.length(item));
        } else {
            long[] shadow = kind.shadow(offset);
            for (int word = 0; word < shadow.length; word++) {
                row[word] |= shadow[word];
            }
        }
        return row;
    }

    private void addShadowed(Holding holding, int item) {
        Topology topology = holding.topology();
        NodeIndex nodes = topology.nodes();
        int top = holding.position(item);
        int end = holding.use(item).isWhole() ? nodes.before(topology.end(top)) : 0;
        for (int number = nodes.before(top); number < end; number++) {
            if (topology.shadows(top, nodes.position(number))) {
                int first = inventory.numberOf(inventory.vertex(number));
                add(first, first + 1, inventory.kind(first).shadow(0));
            }
        }
    }

    /** Where nodes are not self-contained, their sheets count what is held of each type. */
    private void addCounted(Holding holding, int item) {
        Topology topology = holding.topology();
        int position = holding.position(item);
        if (topology.nodes().areSelfContained()
                || holding.use(item) == Use.SHARED
                || !topology.isWithinNode(position)) {
            return;
        }
        int number = inventory.numberOf(topology.vertex(topology.nodeOf(position)));
        long[] row = new long[inventory.kind(number).width()];
        for (int type = 0; holding.use(item).isWhole() && type < row.length - 1; type++) {
            row[1 + type] = topology.totals().shadowedBy(position, type);
        }
        row[1 + topology.type(position)] += holding.amount(item);
        add(number, number + 1, row);
    }

    /** Adds for each of a half-open range of nodes what another job holds of one node of their kind. */
    public void addLike(NodeRows oneNode, int first, int end) {
        isAll &= oneNode.isAll;
        if (oneNode.size > 0) {
            add(first, end, oneNode.row(0));
        }
    }

    private void add(int first, int end, long[] row) {
        if (row.length == 0) {
            return;
        }
        if (size > 0
                && end(size - 1) == first
                && inventory.kind(first).id == inventory.kind(first - 1).id
                && Arrays.equals(rows[size - 1], row)) {
            bounds[2 * size - 1] = end;
            return;
        }
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 4 * size);
            bounds = Arrays.copyOf(bounds, 8 * size);
        }
        bounds[2 * size] = first;
        bounds[2 * size + 1] = end;
        rows[size++] = row;
    }

    public int size() {
        return size;
    }

    public int first(int range) {
        return bounds[2 * range];
    }

    public int end(int range) {
        return bounds[2 * range + 1];
    }

    /** Returns a row, which must not be changed. */
    public long[] row(int range) {
        return rows[range];
    }

    /** Returns whether the job holds nothing else. */
    boolean isAll() {
        return isAll;
    }
}
