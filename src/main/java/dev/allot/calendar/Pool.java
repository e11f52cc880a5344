package dev.allot.calendar;

import java.util.Arrays;

/**
 * How many interchangeable units are free, from now on.
 *
 * <p>The idea: the steps lie in short {@link Stretch}es. A booking changes just the base of those that it covers, and a search
 * passes over those whose extremes do not cross the amount it wants. The invariant: only the first step has begun, neighbouring
 * steps differ, and no stretch is empty.
 */
public final class Pool {
    private static final long NO_START = -1;

    private Stretch[] stretches = {new Stretch()};
    private int count = 1;
    private long now;

    /** The two stretches last looked for. The next is mostly one of them: that of a window's start, or of its end. */
    private int finger;

    private int otherFinger;

    // The times before lowsUntil at which the free amount reaches a new low, and those lows.
    private long[] lowTimes = new long[16];
    private int[] lows = new int[16];
    private int lowCount;
    private long lowsUntil;

    public Pool(int capacity) {
        stretches[0].insert(0, 0, capacity);
    }

    public int freeNow() {
        return stretches[0].free(0);
    }

    public void advanceTo(long time) {
        now = time;
        int index = stretchAt(time);
        int step = stretches[index].stepAt(time);
        if (index + step > 0) {
            stretches[index].remove(0, step);
            removeStretches(0, index);
            forgetLows();
        }
    }

    /** Takes {@code width} units over the half-open interval. */
    public void hold(long start, long end, int width) {
        if (end <= now || end <= start || width == 0) {
            return;
        }
        if (start < lowsUntil) {
            forgetLows();
        }
        long from = start <= now ? stretches[0].times[0] : start;
        int first = stretchAt(from);
        int step = stretches[first].cutAt(from);
        int index = first;
        int next = step;
        for (; index + 1 < count && stretches[index + 1].times[0] <= end; index++, next = 0) {
            if (next == 0) {
                stretches[index].base -= width;
            } else {
                stretches[index].add(next, stretches[index].size, -width);
            }
        }
        int last = stretches[index].cutAt(end);
        stretches[index].add(next, last, -width);
        joinIfAlike(index, last);
        if (index > first && index < count) {
            splitIfFull(index);
        }
        joinIfAlike(first, step);
        splitIfFull(Math.min(first, count - 1));
    }

    /** Gives back what remains of a {@link #hold}. */
    public void release(long start, long end, int width) {
        hold(start, end, -width);
    }

    /** Makes so many more units free from a time on, which is no earlier than any step. */
    public void append(long time, int amount) {
        forgetLows();
        Stretch last = stretches[count - 1];
        if (time <= Math.max(now, last.times[last.size - 1])) {
            last.add(last.size - 1, last.size, amount);
            return;
        }
        int free = last.free(last.size - 1) + amount;
        if (last.size >= Stretch.CAPACITY * 3 / 4) {
            last = new Stretch();
            insertStretch(count, last);
        }
        last.insert(last.size, time, free);
    }

    /** Makes it the same as another at the same time. */
    public void copy(Pool other) {
        forgetLows();
        while (count < other.count) {
            insertStretch(count, new Stretch());
        }
        count = other.count;
        for (int index = 0; index < count; index++) {
            stretches[index].copy(other.stretches[index], 0);
        }
    }

    /** Returns whether {@code width} units are free from now for {@code duration} seconds. */
    public boolean fitsNow(int width, long duration) {
        if (width > freeNow()) {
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

    /** Returns the least that is free in a half-open interval. */
    public int least(long start, long end) {
        int least = Integer.MAX_VALUE;
        int index = stretchAt(start);
        for (int step = stretches[index].stepAt(start);
                index < count && stretches[index].times[step] < end;
                index++, step = 0) {
            Stretch stretch = stretches[index];
            if (step == 0 && stretch.times[stretch.size - 1] < end) {
                least = Math.min(least, stretch.lowest());
                continue;
            }
            for (; step < stretch.size && stretch.times[step] < end; step++) {
                least = Math.min(least, stretch.free(step));
            }
        }
        return least;
    }

    /**
     * Returns the earliest start of a window, or {@code held} if none starts before that.
     *
     * @param notBefore a time before which the caller knows that no window starts
     * @param held the start of a window of this size that the caller holds and would give up, or {@link Long#MAX_VALUE}.
     *     Whatever an earlier window needs from then on, that one supplies.
     */
    public long earliest(int width, long duration, long notBefore, long held) {
        long from = Math.max(now, notBefore);
        if (from >= held) {
            return held;
        }
        long start = NO_START;
        long limit = held;
        int index = stretchAt(from);
        for (int step = stretches[index].stepAt(from);
                index < count && stretches[index].times[step] < limit;
                index++, step = 0) {
            Stretch stretch = stretches[index];
            if (step == 0 && (start == NO_START ? stretch.highest() < width : stretch.lowest() >= width)) {
                continue;
            }
            int level = width - stretch.base;
            for (; step < stretch.size && stretch.times[step] < limit; step++) {
                if (stretch.levels[step] < level) {
                    start = NO_START;
                    limit = held;
                } else if (start == NO_START) {
                    start = Math.max(stretch.times[step], from);
                    finger = index;
                    stretch.finger = step;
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
        int low = freeNow();
        for (int index = 0; index < count && stretches[index].times[0] < lowsUntil; index++) {
            Stretch stretch = stretches[index];
            int steps = stretch.lowest() < low ? stretch.size : 0;
            for (int step = 0; step < steps && stretch.times[step] < lowsUntil; step++) {
                if (stretch.free(step) < low) {
                    low = stretch.free(step);
                    addLow(stretch.times[step], low);
                    lowsUntil = low < width ? stretch.times[step] + 1 : end;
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

    /** Keeps room for the two steps that a hold may add. */
    private void splitIfFull(int index) {
        if (stretches[index].size + 2 > Stretch.CAPACITY) {
            insertStretch(index + 1, stretches[index].split());
        }
    }

    private void joinIfAlike(int index, int step) {
        Stretch stretch = stretches[index];
        Stretch before = step > 0 || index == 0 ? stretch : stretches[index - 1];
        if (index + step > 0 && stretch.free(step) == before.free(step > 0 ? step - 1 : before.size - 1)) {
            stretch.remove(step, step + 1);
            removeStretches(index, stretch.size == 0 ? index + 1 : index);
        }
    }

    /** Returns the last stretch that does not begin after a time. */
    private int stretchAt(long time) {
        if (!covers(finger, time)) {
            int index = otherFinger;
            if (!covers(index, time)) {
                index = 0;
                for (int left = count; left > 1; left -= left >>> 1) {
                    index = stretches[index + (left >>> 1)].times[0] <= time ? index + (left >>> 1) : index;
                }
            }
            otherFinger = finger;
            finger = index;
        }
        return finger;
    }

    private boolean covers(int index, long time) {
        return index < count
                && stretches[index].times[0] <= time
                && (index + 1 == count || stretches[index + 1].times[0] > time);
    }

    private void insertStretch(int index, Stretch stretch) {
        stretches = count < stretches.length ? stretches : Arrays.copyOf(stretches, 2 * count);
        System.arraycopy(stretches, index, stretches, index + 1, count++ - index);
        stretches[index] = stretch;
    }

    private void removeStretches(int from, int to) {
        if (from < to) {
            System.arraycopy(stretches, to, stretches, from, count - to);
            count -= to - from;
        }
    }
}
