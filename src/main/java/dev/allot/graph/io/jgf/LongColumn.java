package dev.allot.graph.io.jgf;

/** An {@link IntColumn} for longs, which costs no more while they fit in an int. */
final class LongColumn {
    /** The low half of each value, signed. */
    private final IntColumn low = new IntColumn();
    /** The high half of what remains. */
    private final IntColumn high = new IntColumn();

    long get(int index) {
        return low.get(index) + ((long) high.get(index) << 32);
    }

    void set(int index, long value) {
        low.set(index, (int) value);
        high.set(index, (int) ((value - (int) value) >> 32));
    }
}
