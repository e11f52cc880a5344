package dev.allot.inventory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Where one kind of node has one type of resource: single vertices as bits, and pools as columns. Immutable. */
public final class Stock {
    private final long[] bits;

    // By pool.
    private final int[] offsets;
    private final int[] columns;
    private final long[] sizes;

    /** Takes the vertices at some offsets from a node. */
    Stock(NodeKind kind, BitSet vertices) {
        bits = new long[kind.words];
        int[] pools = new int[vertices.cardinality()];
        int count = 0;
        for (int offset = vertices.nextSetBit(0); offset >= 0; offset = vertices.nextSetBit(offset + 1)) {
            if (kind.columnOf(offset) >= 0) {
                pools[count++] = offset;
            } else {
                bits[offset >>> 6] |= 1L << offset;
            }
        }
        offsets = Arrays.copyOf(pools, count);
        columns = new int[count];
        sizes = new long[count];
        for (int pool = 0; pool < count; pool++) {
            columns[pool] = kind.columnOf(offsets[pool]);
            sizes[pool] = kind.sizeAt(offsets[pool]);
        }
    }

    /** Makes a single pool that goes with the node itself. */
    Stock(int column, long size) {
        bits = new long[1];
        offsets = new int[1];
        columns = new int[] {column};
        sizes = new long[] {size};
    }

    /** Returns the bits of the vertices that are no pools. The array must not be changed. */
    public long[] bits() {
        return bits;
    }

    /** Returns the offsets of all the vertices. */
    IntStream offsets() {
        return IntStream.concat(BitSet.valueOf(bits).stream(), Arrays.stream(offsets));
    }

    public int poolCount() {
        return offsets.length;
    }

    /** Returns how much is free where a row is held. With {@code whole}, a pool counts only if all of it is. */
    public long free(long[] held, boolean whole) {
        long free = 0;
        for (int word = 0; word < bits.length; word++) {
            long left = bits[word] & ~held[word];
            free += left == 0 ? 0 : Long.bitCount(left);
        }
        for (int pool = 0; pool < offsets.length; pool++) {
            long load = held[columns[pool]];
            boolean isGone = (held[offsets[pool] >>> 6] & (1L << offsets[pool])) != 0 || (whole && load > 0);
            free += isGone ? 0 : sizes[pool] - load;
        }
        return free;
    }
}
