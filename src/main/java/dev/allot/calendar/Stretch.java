package dev.allot.calendar;

/** Some consecutive steps of a {@link Pool}. From each time on, its level and the base are free. */
final class Stretch {
    static final int CAPACITY = 64;

    final long[] times = new long[CAPACITY];
    final int[] levels = new int[CAPACITY];
    int size;
    int base;

    private int lowest;
    private int highest;
    private boolean measured;

    /** The step last looked for. */
    int finger;

    /** Returns the last step that does not begin after a time, else the first. */
    int stepAt(long time) {
        if (finger < size && times[finger] <= time && (finger + 1 == size || times[finger + 1] > time)) {
            return finger;
        }
        int step = 0;
        for (int left = size; left > 1; left -= left >>> 1) {
            step = times[step + (left >>> 1)] <= time ? step + (left >>> 1) : step;
        }
        finger = step;
        return step;
    }

    int free(int step) {
        return base + levels[step];
    }

    /** The stretch must not be full. */
    void insert(int step, long time, int free) {
        shift(step, step + 1);
        times[step] = time;
        levels[step] = free - base;
        measured = false;
    }

    /** Makes a step begin at a time that is not before the first, and returns it. */
    int cutAt(long time) {
        int step = stepAt(time);
        if (times[step] != time) {
            insert(step + 1, time, free(step));
            finger = ++step;
        }
        return step;
    }

    /** Removes a half-open range of steps. */
    void remove(int from, int to) {
        shift(to, from);
        measured = false;
    }

    /** Adds to a half-open range of steps. */
    void add(int from, int to, int amount) {
        for (int step = from; step < to; step++) {
            levels[step] += amount;
        }
        measured &= from == to;
    }

    /** Moves the later half of the steps to a new stretch. */
    Stretch split() {
        Stretch later = new Stretch();
        later.copy(this, size / 2);
        remove(size / 2, size);
        return later;
    }

    /** Takes another's steps from one on, in place of its own. */
    void copy(Stretch other, int from) {
        size = other.size - from;
        base = other.base;
        measured = false;
        System.arraycopy(other.times, from, times, 0, size);
        System.arraycopy(other.levels, from, levels, 0, size);
    }

    int lowest() {
        return base + (measured ? lowest : measure().lowest);
    }

    int highest() {
        return base + (measured ? highest : measure().highest);
    }

    private Stretch measure() {
        int least = Integer.MAX_VALUE;
        int most = Integer.MIN_VALUE;
        for (int step = 0; step < size; step++) {
            least = Math.min(least, levels[step]);
            most = Math.max(most, levels[step]);
        }
        lowest = least;
        highest = most;
        measured = true;
        return this;
    }

    private void shift(int from, int to) {
        if (from < size) {
            System.arraycopy(times, from, times, to, size - from);
            System.arraycopy(levels, from, levels, to, size - from);
        }
        size += to - from;
    }
}
