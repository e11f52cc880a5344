package dev.allot.calendar;

import java.util.Arrays;

/** Some consecutive changes of a {@link Pool}, in order of time, none of them zero. */
final class Stretch {
    private static final int CAPACITY = 128;

    final long[] times = new long[CAPACITY];
    final int[] changes = new int[CAPACITY];
    int size;
    int sum;

    // The extremes of the running total of the changes, from 0 on.
    private int lowest;
    private int highest;
    private boolean measured;

    boolean isFull() {
        return size == CAPACITY;
    }

    /** Adds to the change at a time. The stretch must not be full. */
    void add(long time, int amount) {
        int at = Arrays.binarySearch(times, 0, size, time);
        if (at < 0) {
            at = ~at;
            shift(at, at + 1);
            times[at] = time;
            changes[at] = 0;
        }
        changes[at] += amount;
        sum += amount;
        measured = false;
        if (changes[at] == 0) {
            shift(at + 1, at);
        }
    }

    /** Removes the changes up to and at a time, and returns their sum. */
    int removeUntil(long time) {
        int count = 0;
        int removed = 0;
        while (count < size && times[count] <= time) {
            removed += changes[count++];
        }
        shift(count, 0);
        sum -= removed;
        measured = false;
        return removed;
    }

    /** Moves the later half to a new stretch. */
    Stretch split() {
        Stretch later = new Stretch();
        for (int at = size / 2; at < size; at++) {
            later.add(times[at], changes[at]);
        }
        size /= 2;
        sum -= later.sum;
        measured = false;
        return later;
    }

    int lowest() {
        return measured ? lowest : measure().lowest;
    }

    int highest() {
        return measured ? highest : measure().highest;
    }

    private Stretch measure() {
        lowest = 0;
        highest = 0;
        for (int at = 0, total = 0; at < size; at++) {
            total += changes[at];
            lowest = total < lowest ? total : lowest;
            highest = total > highest ? total : highest;
        }
        measured = true;
        return this;
    }

    private void shift(int from, int to) {
        System.arraycopy(times, from, times, to, size - from);
        System.arraycopy(changes, from, changes, to, size - from);
        size += to - from;
    }
}
