package dev.allot.queue.plan;

import java.util.Arrays;

/**
 * How many interchangeable units are free, from now on.
 *
 * <p>It stores the amount free now and the changes to come, so a booking edits two entries however long it lasts.
 * Entries are sorted latest first, which makes the passing of time a pop. Every entry lies in the future and none is
 * zero. Only a reservation makes a negative entry, a dip; past the last dip the amount can only grow, so searches stop
 * there.
 */
final class Profile {
    private long now;
    private int freeNow;
    private long[] times = new long[64];
    private int[] changes = new int[64];
    private int size;
    private int dips;

    // The times at which the free amount reaches a new low, and those lows. They are found only as far ahead as
    // a question needs, and stay good until an edit falls among the entries scanned.
    private long[] lowTimes = new long[64];
    private int[] lows = new int[64];
    private int lowCount;
    private int scanned;
    private int dipsScanned;
    private int changeScanned;

    Profile(int capacity) {
        freeNow = capacity;
    }

    int freeNow() {
        return freeNow;
    }

    void advanceTo(long time) {
        now = time;
        while (size > 0 && times[size - 1] <= time) {
            size--;
            freeNow += changes[size];
            dips -= changes[size] < 0 ? 1 : 0;
        }
        forgetLows();
    }

    /** Takes {@code width} units over the half-open interval. */
    void hold(long start, long end, int width) {
        change(start, -width);
        change(end, width);
    }

    /** Gives back what remains of a {@link #hold}. */
    void release(long start, long end, int width) {
        hold(start, end, -width);
    }

    /** Returns whether {@code width} units are free from now for {@code duration} seconds. */
    boolean fitsNow(int width, long duration) {
        if (width > freeNow) {
            return false;
        }
        findLows(now + duration, width);
        for (int i = 0; i < lowCount && lowTimes[i] - now < duration; i++) {
            if (lows[i] < width) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns the earliest start of a window, or {@code held} if none starts before that.
     *
     * @param held the start of a window of this size that the caller holds and would give up, or {@link Long#MAX_VALUE}.
     *     Whatever an earlier window needs from then on, that one supplies.
     */
    long earliest(int width, long duration, long held) {
        int free = freeNow;
        int dipsAhead = dips;
        int i = size - 1;
        long start = now;
        while (true) {
            while (free < width) {
                if (i < 0 || times[i] >= held) {
                    return held;
                }
                start = times[i];
                free += changes[i];
                dipsAhead -= changes[i--] >>> 31;
            }
            long end = Math.min(start + duration, held);
            while (free >= width) {
                if (dipsAhead == 0 || times[i] >= end) {
                    return start;
                }
                free += changes[i];
                dipsAhead -= changes[i--] >>> 31;
            }
        }
    }

    /** Scans on until {@code end}, or until a low is below {@code width}. */
    private void findLows(long end, int width) {
        int low = lowCount == 0 ? freeNow : lows[lowCount - 1];
        for (int i = size - 1 - scanned; dipsScanned < dips && low >= width && times[i] < end; i--) {
            scanned++;
            dipsScanned += changes[i] >>> 31;
            changeScanned += changes[i];
            if (freeNow + changeScanned < low) {
                low = freeNow + changeScanned;
                lowTimes[lowCount] = times[i];
                lows[lowCount++] = low;
            }
        }
    }

    private void forgetLows() {
        lowCount = 0;
        scanned = 0;
        dipsScanned = 0;
        changeScanned = 0;
    }

    private void change(long time, int amount) {
        if (scanned > 0 && time <= times[size - scanned]) {
            forgetLows();
        }
        if (time <= now) {
            freeNow += amount;
            return;
        }
        int at = position(time);
        if (at == size || times[at] != time) {
            insert(at, time);
        }
        dips -= changes[at] >>> 31;
        changes[at] += amount;
        dips += changes[at] >>> 31;
        if (changes[at] == 0) {
            size--;
            System.arraycopy(times, at + 1, times, at, size - at);
            System.arraycopy(changes, at + 1, changes, at, size - at);
        }
    }

    /** Returns the index of the first entry that is not later than {@code time}. */
    private int position(long time) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] > time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void insert(int at, long time) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            changes = Arrays.copyOf(changes, 2 * size);
            lowTimes = Arrays.copyOf(lowTimes, 2 * size);
            lows = Arrays.copyOf(lows, 2 * size);
        }
        System.arraycopy(times, at, times, at + 1, size - at);
        System.arraycopy(changes, at, changes, at + 1, size - at);
        times[at] = time;
        changes[at] = 0;
        size++;
    }
}
