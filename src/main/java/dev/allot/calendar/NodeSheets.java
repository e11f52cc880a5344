package dev.allot.calendar;

import dev.allot.graph.index.NodeIndex;
import dev.allot.graph.index.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@link Sheet} and the {@link NodeLayout} of each node, by its number. Nodes must be self-contained. */
public final class NodeSheets {
    private final Topology topology;
    private final NodeIndex nodes;
    private final long[] @Nullable [] sheets;
    private final long[] stamps;
    private final @Nullable NodeLayout[] layouts;
    private final Map<Integer, List<NodeLayout>> layoutsByHash = new HashMap<>();
    private final Map<List<Object>, NodeLayout> reducedLayouts = new HashMap<>();
    private @Nullable NodeLayout lastLayout;
    private int layoutCount;
    private long[] scratch = new long[64];

    // The last edit. The next node of a wide job mostly has the same history and the same part, and shares the result.
    private long @Nullable [] lastBefore;
    private long @Nullable [] lastAfter;
    private long[] lastBits = {};
    private long[] bits = {};
    private long lastNow;
    private long lastStart;
    private long lastEnd;
    private long lastStamp;

    NodeSheets(Topology topology) {
        this.topology = topology;
        nodes = topology.nodes();
        sheets = new long[nodes.count()][];
        stamps = new long[nodes.count()];
        layouts = new NodeLayout[nodes.count()];
    }

    public NodeLayout layout(int number) {
        NodeLayout layout = layouts[number];
        return layout != null ? layout : findLayout(number);
    }

    /** Returns a node's layout less some positions, counted from its own. Nodes that lack the same share one. */
    public NodeLayout layoutWithout(int number, BitSet offsets) {
        NodeLayout whole = layout(number);
        return reducedLayouts.computeIfAbsent(
                List.of(whole.id, offsets), same -> whole.without(layoutCount++, offsets));
    }

    /** Returns a node's sheet, which must not be changed. */
    public long[] sheet(int number, NodeLayout layout) {
        long[] sheet = sheets[number];
        return sheet != null ? sheet : layout.idle;
    }

    /**
     * Returns for each node a hash of the holds on its sheet, which is restored when a hold is taken out and put back.
     * The array must not be changed.
     */
    public long[] stamps() {
        return stamps;
    }

    /** Returns whether a position within a node is held, itself or from above in that node, in a half-open interval. */
    boolean isHeld(int position, long start, long end) {
        int number = nodes.around(position);
        long[] sheet = sheets[number];
        int offset = position - nodes.position(number);
        return sheet != null && Sheet.meets(sheet, layout(number).words, start, end, offset >>> 6, 1L << offset);
    }

    /** Returns whether a position within a node, or anything that it shadows, is held in a half-open interval. */
    boolean isAnyHeld(int position, long start, long end) {
        int number = nodes.around(position);
        long[] sheet = sheets[number];
        if (sheet == null) {
            return false;
        }
        long[] shadow = layout(number).shadow(position - nodes.position(number));
        for (int word = 0; word < shadow.length; word++) {
            if (Sheet.meets(sheet, shadow.length, start, end, word, shadow[word])) {
                return true;
            }
        }
        return false;
    }

    /**
     * Enters the exclusive items that a holding has in one node, or takes them out again.
     *
     * @param first the first of those items
     * @return the position after the node
     */
    int flip(Holding holding, int first, long now, long start, long end) {
        int number = nodes.around(holding.position(first));
        int node = nodes.position(number);
        NodeLayout layout = layout(number);
        collectBits(holding, first, node, layout);
        long[] before = sheet(number, layout);
        if (before != lastBefore
                || start != lastStart
                || now != lastNow
                || end != lastEnd
                || !Arrays.equals(bits, lastBits)) {
            if (scratch.length < before.length + 2 * (layout.words + 1)) {
                scratch = new long[4 * before.length];
            }
            int length = Sheet.flip(before, layout.words, now, Math.max(start, now), end, bits, scratch);
            lastAfter = length == layout.idle.length ? null : Arrays.copyOf(scratch, length);
            lastBefore = before;
            lastNow = now;
            lastStart = start;
            lastEnd = end;
            lastStamp = start << 32 | end;
            for (long word : bits) {
                lastStamp = Hashes.mix(lastStamp, word);
            }
            long[] spare = lastBits;
            lastBits = bits;
            bits = spare;
        }
        sheets[number] = lastAfter;
        stamps[number] ^= lastStamp;
        return topology.end(node);
    }

    private void collectBits(Holding holding, int first, int node, NodeLayout layout) {
        if (bits.length == layout.words) {
            Arrays.fill(bits, 0);
        } else {
            bits = new long[layout.words];
        }
        for (int item = first; item < holding.size() && holding.position(item) < topology.end(node); item++) {
            if (!holding.use(item).isWhole() || holding.isCovered(item)) {
                continue;
            }
            int offset = holding.position(item) - node;
            if (topology.row(node + offset) < 0) {
                Bits.set(bits, offset, offset + holding.length(item));
            } else {
                long[] shadow = layout.shadow(offset);
                for (int word = 0; word < bits.length; word++) {
                    bits[word] |= shadow[word];
                }
            }
        }
    }

    private NodeLayout findLayout(int number) {
        int node = nodes.position(number);
        if (lastLayout == null || !lastLayout.describes(node)) {
            List<NodeLayout> alike =
                    layoutsByHash.computeIfAbsent(NodeLayout.hashOf(topology, node), hash -> new ArrayList<>());
            if (alike.stream().noneMatch(known -> known.describes(node))) {
                alike.add(new NodeLayout(layoutCount++, topology, node, new BitSet()));
            }
            lastLayout = alike.stream()
                    .filter(known -> known.describes(node))
                    .findFirst()
                    .orElseThrow();
        }
        layouts[number] = lastLayout;
        return lastLayout;
    }
}
