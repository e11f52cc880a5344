package dev.allot.calendar;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How many interchangeable units are free, from now on.
 *
 * <p>The idea: it stores the amount free now and the changes to come, so a booking edits two entries however long it
 * lasts. The entries lie in short {@link Stretch}es, and a search passes over those whose extremes do not cross the
 * amount it wants. The invariant: every entry lies in the future, and no stretch is empty.
 */
public final class Pool {
    private static final long NO_START = -1;

    private final List<Stretch> stretches = new ArrayList<>();
    private long now;
    private int freeNow;

    // The times before lowsUntil at which the free amount reaches a new low, and those lows.
    private long[] lowTimes = new long[64];
    private int[] lows = new int[64];
    private int lowCount;
    private long lowsUntil;

    public Pool(int capacity) {
        freeNow = capacity;
    }

    public int freeNow() {
        return freeNow;
    }

    public void advanceTo(long time) {
        now = time;
        while (!stretches.isEmpty() && stretches.get(0).times[0] <= time) {
            freeNow += stretches.get(0).removeUntil(time);
            removeIfEmpty(0);
            forgetLows();
        }
    }

    /** Takes {@code width} units over the half-open interval. */
    public void hold(long start, long end, int width) {
        add(start, -width);
        add(end, width);
    }

    /** Gives back what remains of a {@link #hold}. */
    public void release(long start, long end, int width) {
        hold(start, end, -width);
    }

    /** Returns whether {@code width} units are free from now for {@code duration} seconds. */
    public boolean fitsNow(int width, long duration) {
        if (width > freeNow) {
            return false;
        }
        long end = now + duration;
        if (end > lowsUntil && (lowCount == 0 || lows[lowCount - 1] >= width)) {
            findLows(end, width);
        }
        for (int i = 0; i < lowCount && lowTimes[i] < end; i++) {
            if (lows[i] < width) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns the earliest start of a window, or {@code held} if none starts before that.
     * @param notBefore a time before which the caller knows that no window starts
     * @param held the start of a window of this size that the caller holds and would give up, or {@link Long#MAX_VALUE}.
     *     Whatever an earlier window needs from then on, that one supplies.
     */
    public long earliest(int width, long duration, long notBefore, long held) {
        if (notBefore >= held) {
            return held;
        }
        int spare = freeNow - width;
        int index = 0;
        for (; index + 1 < stretches.size() && stretches.get(index + 1).times[0] <= notBefore; index++) {
            spare += stretches.get(index).sum;
        }

        long start = spare >= 0 ? Math.max(now, notBefore) : NO_START;
        long limit = spare >= 0 ? Math.min(start + duration, held) : held;
        for (; index < stretches.size() && stretches.get(index).times[0] < limit; index++) {
            Stretch stretch = stretches.get(index);
            if (spare >= 0 ? spare + stretch.lowest() >= 0 : spare + stretch.highest() < 0) {
                spare += stretch.sum;
                continue;
            }
            for (int at = 0; at < stretch.size && stretch.times[at] < limit; at++) {
                spare += stretch.changes[at];
                if (spare < 0) {
                    start = NO_START;
                    limit = held;
                } else if (start == NO_START) {
                    start = Math.max(stretch.times[at], notBefore);
                    limit = Math.min(start + duration, held);
                }
            }
        }
        return start == NO_START ? held : start;
    }

    /** Finds the lows until {@code end}, or until one is below {@code width}. */
    private void findLows(long end, int width) {
        lowCount = 0;
        lowsUntil = end;
        int free = freeNow;
        int low = free;
        for (int index = 0; index < stretches.size() && stretches.get(index).times[0] < lowsUntil; index++) {
            Stretch stretch = stretches.get(index);
            if (free + stretch.lowest() >= low) {
                free += stretch.sum;
                continue;
            }
            for (int at = 0; at < stretch.size && stretch.times[at] < lowsUntil; at++) {
                free += stretch.changes[at];
                if (free < low) {
                    low = free;
                    addLow(stretch.times[at], low);
                    lowsUntil = low < width ? stretch.times[at] + 1 : end;
                }
            }
        }
    }

    private void addLow(long time, int low) {
        if (lowCount == lows.length) {
            lowTimes = Arrays.copyOf(lowTimes, 2 * lowCount);
            lows = Arrays.copyOf(lows, 2 * lowCount);
        }
        lowTimes[lowCount] = time;
        lows[lowCount++] = low;
    }

    private void forgetLows() {
        lowCount = 0;
        lowsUntil = 0;
    }

    /** Makes so many more units free from a time on. */
    public void add(long time, int amount) {
        if (time < lowsUntil) {
            forgetLows();
        }
        if (time <= now) {
            freeNow += amount;
            return;
        }
        if (stretches.isEmpty()) {
            stretches.add(new Stretch());
        }
        int index = indexFor(time);
        Stretch stretch = stretches.get(index);
        stretch.add(time, amount);
        if (stretch.isFull()) {
            stretches.add(index + 1, stretch.split());
        }
        removeIfEmpty(index);
    }

    /** Returns the last stretch that does not begin after a time, else the first. */
    private int indexFor(long time) {
        int low = 0;
        for (int high = stretches.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (stretches.get(middle).times[0] <= time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private void removeIfEmpty(int index) {
        if (stretches.get(index).size == 0) {
            stretches.remove(index);
        }
    }
}
