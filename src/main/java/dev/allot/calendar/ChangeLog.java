package dev.allot.calendar;

import java.util.Arrays;

/**
 * The positions whose present state changed, most recent last. Whatever remembers an answer about the present reads
 * on from where it last stopped, so a change costs nothing for the memories that are never asked again.
 */
public final class ChangeLog {
    private static final int MAX_CAPACITY = 1 << 17;

    private long[] ring = new long[64];
    private long written;

    /** Notes that a subtree, or a run of so many sibling leaves, gained free resources or lost some. */
    public void add(int position, int length, boolean freed) {
        if (written == ring.length && ring.length < MAX_CAPACITY) {
            ring = Arrays.copyOf(ring, ring.length * 2);
        }
        ring[(int) written & (ring.length - 1)] = (long) (freed ? length : -length) << 32 | position;
        written++;
    }

    /** Returns the number of the next change. */
    public long next() {
        return written;
    }

    /** Returns whether every change from this number on is still in the log. */
    public boolean reachesBackTo(long change) {
        return written - change <= ring.length;
    }

    public int position(long change) {
        return (int) ring[(int) change & (ring.length - 1)];
    }

    public int length(long change) {
        return Math.abs((int) (ring[(int) change & (ring.length - 1)] >> 32));
    }

    public boolean freed(long change) {
        return ring[(int) change & (ring.length - 1)] >= 0;
    }
}
