package dev.allot.match.when;

import java.util.Arrays;

/** Sets of times, each with a weight, from which to read when the weights add up to enough. Times are below 2^32. */
final class WeightedTimes {
    private static final int INDEX_BITS = 31;

    private long[] events = new long[16];
    private long[] changes = new long[16];
    private int size;
    private long[] pending = {};
    private long pendingWeight;

    /** Adds half-open (from, to) pairs. */
    void add(long[] times, long weight) {
        if (times.length == 0) {
            return;
        }
        if (!Arrays.equals(times, pending)) {
            flush();
            pending = times;
        }
        pendingWeight += weight;
    }

    private void flush() {
        if (size + pending.length > events.length) {
            events = Arrays.copyOf(events, 2 * (size + pending.length));
            changes = Arrays.copyOf(changes, events.length);
        }
        for (int i = 0; i < pending.length; i++) {
            events[size] = pending[i] << INDEX_BITS | size;
            changes[size++] = i % 2 == 0 ? pendingWeight : -pendingWeight;
        }
        pendingWeight = 0;
    }

    /** Returns the times at which the weights reach {@code needed}, which is positive. Call it once. */
    long[] withAtLeast(long needed) {
        if (size == 0) {
            return pendingWeight >= needed ? pending : new long[0];
        }
        flush();
        Arrays.sort(events, 0, size);
        long[] edges = new long[size];
        int length = 0;
        long sum = 0;
        for (int i = 0; i < size; i++) {
            long time = events[i] >>> INDEX_BITS;
            sum += changes[(int) (events[i] & Integer.MAX_VALUE)];
            boolean lastAtThisTime = i + 1 == size || events[i + 1] >>> INDEX_BITS != time;
            if (lastAtThisTime && (sum >= needed) != (length % 2 == 1)) {
                edges[length++] = time;
            }
        }
        return Arrays.copyOf(edges, length);
    }
}
