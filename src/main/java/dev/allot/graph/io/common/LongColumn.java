package dev.allot.graph.io.common;

import java.util.Arrays;

/**
 * An endless array of longs that are 0 until set.
 *
 * <p>It grows by pages, so growing copies nothing. A page costs nothing while it is all zeros, and four bytes a value
 * while they all fit in an int.
 */
public final class LongColumn {
    private static final int PAGE_BITS = 12;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    /** The low half of each value, signed. */
    private int[][] low = new int[1][];
    /** The high half of what remains. */
    private int[][] high = new int[1][];

    public long get(int index) {
        int page = index >>> PAGE_BITS;
        if (page >= low.length || low[page] == null) {
            return 0;
        }
        int slot = index & (PAGE_SIZE - 1);
        return high[page] == null ? low[page][slot] : low[page][slot] + ((long) high[page][slot] << 32);
    }

    /** Returns a value that was set from an int. */
    public int getInt(int index) {
        return (int) get(index);
    }

    public void set(int index, long value) {
        int page = index >>> PAGE_BITS;
        if (page >= low.length || low[page] == null) {
            if (value == 0) {
                return;
            }
            addPage(page);
        }
        int slot = index & (PAGE_SIZE - 1);
        low[page][slot] = (int) value;
        if (high[page] == null && value != (int) value) {
            high[page] = new int[PAGE_SIZE];
        }
        if (high[page] != null) {
            high[page][slot] = (int) ((value - (int) value) >> 32);
        }
    }

    private void addPage(int page) {
        if (page >= low.length) {
            low = Arrays.copyOf(low, page * 2);
            high = Arrays.copyOf(high, page * 2);
        }
        low[page] = new int[PAGE_SIZE];
    }
}
