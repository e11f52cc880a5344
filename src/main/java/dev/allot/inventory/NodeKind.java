package dev.allot.inventory;

import dev.allot.graph.index.Topology;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The structure that like nodes share. Immutable.
 *
 * <p>What is held of such a node is a row of numbers: first {@link #words} with a bit for each position, counted from the
 * node's own, and then the load on each pool. Unless the machine's nodes are self-contained, only the node has a bit, and all
 * that it has of a type counts as one pool.
 */
public final class NodeKind {
    /** Numbers the kinds of one calendar from 0. */
    public final int id;

    public final int words;

    private final Topology topology;
    private final int sample;
    private final int length;
    private final int threads;

    private final boolean isUp;

    private final int[] pools;
    private final long[] @Nullable [] shadows;
    private final Stock[] stocks;
    private final Stock none;
    private final Stock cores;

    /** Takes a node of the kind, and the offsets from it that are down and so count for nothing. */
    NodeKind(int id, Topology topology, int sample, int threads, BitSet down) {
        this.id = id;
        this.topology = topology;
        this.sample = sample;
        this.threads = threads;
        isUp = !down.get(0);
        length = lengthOf(topology, sample);
        words = (length + Long.SIZE - 1) / Long.SIZE;
        shadows = new long[length][];
        BitSet[] byType = new BitSet[topology.graph().typeCount()];
        int[] found = new int[length];
        int count = 0;
        for (int offset = 0; offset < length; offset++) {
            int type = topology.type(sample + offset);
            byType[type] = byType[type] == null ? new BitSet() : byType[type];
            byType[type].set(offset, offset > 0 && !down.get(offset));
            shadows[offset] = topology.row(sample + offset) < 0 ? null : shadowOf(offset);
            if (topology.isPool(sample + offset)) {
                found[count++] = offset;
            }
        }
        boolean isDetailed = topology.nodes().areSelfContained();
        pools = isDetailed ? Arrays.copyOf(found, count) : new int[byType.length];
        none = new Stock(this, new BitSet());
        stocks = new Stock[byType.length];
        for (int type = 0; type < stocks.length; type++) {
            long total = topology.totals().beneath(sample, type);
            if (total == 0) {
                stocks[type] = none;
            } else {
                stocks[type] = isDetailed ? new Stock(this, byType[type]) : new Stock(words + type, total);
            }
        }
        cores = stock(topology.graph().typeNamed("core"));
    }

    private static int lengthOf(Topology topology, int node) {
        return topology.nodes().areSelfContained() ? topology.end(node) - node : 1;
    }

    /** Returns a hash that is equal for the nodes that one kind describes. */
    static long hashOf(Topology topology, int node, int threads) {
        long hash = threads;
        for (int position = node; position < node + lengthOf(topology, node); position++) {
            hash = 31 * (31 * (31 * hash + topology.type(position)) + topology.end(position) - node)
                    + topology.size(position);
        }
        return hash;
    }

    boolean describes(int node, int itsThreads) {
        boolean same = threads == itsThreads && lengthOf(topology, node) == length;
        for (int offset = 0; same && offset < length; offset++) {
            int mine = sample + offset;
            int other = node + offset;
            same = topology.type(mine) == topology.type(other)
                    && topology.end(mine) - sample == topology.end(other) - node
                    && topology.isPool(mine) == topology.isPool(other)
                    && (!topology.isPool(mine) || topology.size(mine) == topology.size(other));
        }
        for (int type = 0; same && length == 1 && type < stocks.length; type++) {
            same = topology.totals().beneath(sample, type) == topology.totals().beneath(node, type);
        }
        return same;
    }

    /** Returns the kind of such a node in which some positions are down. With the first, the node itself is. */
    public NodeKind without(int otherId, BitSet offsets) {
        return new NodeKind(otherId, topology, sample, threads, offsets);
    }

    public boolean isUp() {
        return isUp;
    }

    /** Returns the type of the node itself. */
    public int type() {
        return topology.type(sample);
    }

    /** Returns how many threads each core has. */
    public int threads() {
        return threads;
    }

    /** Returns the length of a row that has every column. */
    public int width() {
        return words + pools.length;
    }

    /** Returns the bits of a position and of all that an exclusive hold on it holds. The array must not be changed. */
    public long[] shadow(int offset) {
        long[] bits = shadows[offset];
        return bits != null ? bits : shadowOf(offset);
    }

    private long[] shadowOf(int offset) {
        long[] bits = new long[words];
        int top = sample + offset;
        for (int at = offset; at < Math.min(length, topology.end(top) - sample); at++) {
            bits[at >>> 6] |= topology.shadows(top, sample + at) ? 1L << at : 0;
        }
        return bits;
    }

    /** Returns where the node has a type inside it, which may be the unknown one. */
    public Stock stock(int type) {
        return type < 0 ? none : stocks[type];
    }

    public GresStock stock(Gres gres) {
        return new GresStock(gres, this, topology, sample);
    }

    /** Returns how many cores are free where a row is held. A node without cores is the processor itself. */
    public long freeCores(long[] held) {
        if (!isUp || (held[0] & 1) != 0) {
            return 0;
        }
        return cores.equals(none) ? 1 : cores.free(held, false);
    }

    /** Returns whether a row holds nothing of a position, nor of what an exclusive hold on that holds. */
    public boolean isClear(int offset, long[] held) {
        long[] shadow = shadow(offset);
        for (int word = 0; word < words; word++) {
            if ((shadow[word] & held[word]) != 0) {
                return false;
            }
        }
        for (int pool = 0; pool < pools.length; pool++) {
            if (held[words + pool] > 0 && (shadow[pools[pool] >>> 6] & (1L << pools[pool])) != 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns the column of the pool at an offset, or a negative number if there is none. */
    public int columnOf(int offset) {
        int pool = Arrays.binarySearch(pools, offset);
        return pool < 0 ? pool : words + pool;
    }

    long sizeAt(int offset) {
        return topology.size(sample + offset);
    }
}
