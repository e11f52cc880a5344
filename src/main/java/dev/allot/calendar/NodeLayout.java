package dev.allot.calendar;

import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The structure that like nodes share. Their positions are bits, numbered from the node's own, which is bit 0. */
public final class NodeLayout {
    /** Numbers the layouts of one calendar from 0. */
    public final int id;

    /** How many longs hold a bit for each position. */
    public final int words;

    /** The {@link Sheet} of a node in which nothing is held. */
    final long[] idle;

    private final Topology topology;
    private final int sample;
    /** The positions that count for nothing. */
    private final BitSet absent;

    private final long[] @Nullable [] shadows;
    private final long[] @Nullable [] bitsByType;

    NodeLayout(int id, Topology topology, int sample, BitSet absent) {
        this.absent = absent;
        this.id = id;
        this.topology = topology;
        this.sample = sample;
        int length = topology.end(sample) - sample;
        words = (length + Long.SIZE - 1) / Long.SIZE;
        idle = Sheet.idle(words);
        shadows = new long[length][];
        bitsByType = new long[topology.graph().typeCount()][];
    }

    /** Returns a hash that is equal for the nodes that one layout describes. */
    static int hashOf(Topology topology, int node) {
        long hash = 0;
        for (int position = node; position < topology.end(node); position++) {
            hash = 31 * (31 * (31 * hash + topology.type(position)) + topology.end(position) - node)
                    + topology.size(position);
        }
        return Long.hashCode(hash);
    }

    NodeLayout without(int otherId, BitSet offsets) {
        return new NodeLayout(otherId, topology, sample, offsets);
    }

    boolean describes(int node) {
        boolean same = topology.end(node) - node == shadows.length;
        for (int offset = 0; same && offset < shadows.length; offset++) {
            int mine = sample + offset;
            int other = node + offset;
            same = topology.type(mine) == topology.type(other)
                    && topology.end(mine) - sample == topology.end(other) - node
                    && topology.isPool(mine) == topology.isPool(other)
                    && (!topology.isPool(mine) || topology.size(mine) == topology.size(other));
        }
        return same;
    }

    /** Returns the bits of a position and of all that an exclusive hold on it holds. The array must not be changed. */
    public long[] shadow(int offset) {
        long[] bits = shadows[offset];
        if (bits == null) {
            bits = new long[words];
            int top = sample + offset;
            for (int position = top; position < topology.end(top); position++) {
                bits[(position - sample) >>> 6] |= topology.shadows(top, position) ? 1L << (position - sample) : 0;
            }
            shadows[offset] = bits;
        }
        return bits;
    }

    /** Returns the bits of the vertices of a type inside the node that are no pools. The array must not be changed. */
    public long[] bitsOf(int type) {
        long[] bits = type < 0 ? new long[words] : bitsByType[type];
        if (bits == null) {
            bits = new long[words];
            for (int offset = 1; offset < shadows.length; offset++) {
                boolean counts = topology.type(sample + offset) == type
                        && !topology.isPool(sample + offset)
                        && !absent.get(offset);
                bits[offset >>> 6] |= counts ? 1L << offset : 0;
            }
            bitsByType[type] = bits;
        }
        return bits;
    }

    /** Returns the offsets of the pools of a type inside the node. */
    public int[] poolsOf(int type) {
        int[] pools = new int[shadows.length];
        int count = 0;
        for (int offset = 1; offset < shadows.length; offset++) {
            if (topology.type(sample + offset) == type && topology.isPool(sample + offset) && !absent.get(offset)) {
                pools[count++] = offset;
            }
        }
        return Arrays.copyOf(pools, count);
    }

    /** Returns the type of the node itself. */
    public int type() {
        return topology.type(sample);
    }

    /** Returns the number of positions, the node's own included. */
    public int length() {
        return shadows.length;
    }

    public long size(int offset) {
        return topology.size(sample + offset);
    }
}
