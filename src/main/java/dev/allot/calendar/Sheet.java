package dev.allot.calendar;

import java.util.Arrays;

/**
 * What is held of one node, or of one other vertex, over time. It is a list of steps, each a time and the row that holds from
 * then on. A row's first words are bits of what is held exclusively; its other columns are loads, which add up.
 *
 * <p>The idea: a job's cores and memory on a node are one edit, and what is free for a window is one pass. A sheet never
 * changes, so all that have one history share one. Neighbouring steps differ, the first says nothing about the past, and the
 * last is empty. Rows get their loads only when one is first held.
 */
public final class Sheet {
    public static final long NEVER = Long.MAX_VALUE;

    /** The load of an exclusive hold: above any pool's size, so that one comparison tells the two apart. */
    public static final long WHOLE = 1L << 49;

    static final Sheet IDLE = new Sheet(new long[] {0, NEVER}, 0, 0, 0, true);

    /** The rows, each after its time, and then {@link #NEVER}. */
    final long[] steps;

    final int words;
    final int width;

    /** The sum of the hashes of its holds. Sheets with one stamp are taken to be the same. */
    final long stamp;

    /** True only if every hold has begun, so that a window's first step holds all that the others do. */
    private final boolean falls;

    /** The step last looked for. A plan works near its end for a while, so the next is mostly close by. */
    private int finger;

    private Sheet(long[] steps, int words, int width, long stamp, boolean falls) {
        this.falls = falls;
        this.steps = steps;
        this.words = words;
        this.width = width;
        this.stamp = stamp;
    }

    public long stamp() {
        return stamp;
    }

    public boolean isIdle() {
        return width == 0;
    }

    /** Returns the index of the step that is in force at a time. */
    int stepAt(long time) {
        long[] all = steps;
        if (all[width + 1] > time) {
            return 0;
        }
        int step = finger;
        for (int leap = width + 1; all[step] > time; leap += leap) {
            step = step > leap ? step - leap : 0;
        }
        finger = stepAt(time, step);
        return finger;
    }

    /** Does the same from a step on that is not later. Most times asked for are near that, so the leaps start small. */
    private int stepAt(long time, int from) {
        long[] all = steps;
        int stride = width + 1;
        int step = from;
        int leap = stride;
        for (; step + leap < all.length && all[step + leap] <= time; leap += leap) {
            step += leap;
        }
        while (leap > stride) {
            leap >>= 1;
            step += step + leap < all.length && all[step + leap] <= time ? leap : 0;
        }
        return step;
    }

    /** Returns the last step that adds anything to a half-open interval which begins in a step. */
    int lastStep(int first, long end) {
        return falls ? first : stepAt(end - 1, first);
    }

    /** Returns the first later start at which a window of this duration, which ends in a step, may hold more. */
    long nextGain(int last, long duration) {
        long time = falls ? NEVER : steps[last + width + 1];
        return time == NEVER ? NEVER : time - duration + 1;
    }

    /** Returns a time before which another sheet holds the same. */
    public long firstDifference(Sheet other) {
        int index = width == other.width ? Arrays.mismatch(steps, other.steps) : 0;
        int step = index - index % (width + 1);
        return index < 0 ? NEVER : Math.min(steps[step], other.steps[step]);
    }

    /** Fills a row, which is at least as wide as the sheet's, with the most that is held in a half-open interval. */
    public void peak(long start, long end, long[] row) {
        for (int column = 0; column < row.length; column++) {
            row[column] = 0;
        }
        int first = stepAt(start);
        for (int step = lastStep(first, end); step >= first; step -= width + 1) {
            raise(row, step);
        }
    }

    /** Raises a row to what is held in one step, and returns whether that changed it. */
    boolean raise(long[] row, int step) {
        long[] all = steps;
        long gained = 0;
        int column = 0;
        for (; column < words; column++) {
            gained |= all[step + 1 + column] & ~row[column];
            row[column] |= all[step + 1 + column];
        }
        for (; column < width; column++) {
            if (all[step + 1 + column] > row[column]) {
                row[column] = all[step + 1 + column];
                gained = 1;
            }
        }
        return gained != 0;
    }

    /** Does the same as {@link #peak(long, long, long[])} for one column. */
    public long peak(int column, long start, long end) {
        if (column >= width) {
            return 0;
        }
        long peak = 0;
        for (int step = stepAt(start); steps[step] < end; step += width + 1) {
            long value = steps[step + 1 + column];
            peak = column < words ? peak | value : Math.max(peak, value);
        }
        return peak;
    }

    /** Returns the first later start at which a window of this duration may hold something else. */
    public long nextChange(long start, long duration) {
        int first = stepAt(start);
        return Math.min(steps[first + width + 1], nextGain(lastStep(first, start + duration), duration));
    }

    /** Returns the sheet after an edit, less its steps before the present. */
    Sheet after(Edit edit) {
        long newStamp = stamp + edit.hash;
        if (newStamp == 0) {
            return IDLE;
        }
        return edit.row.length > width ? widened(edit).after(edit) : edited(edit, newStamp);
    }

    private Sheet widened(Edit edit) {
        int count = (steps.length - 1) / (width + 1);
        int stride = edit.row.length + 1;
        long[] wider = new long[count * stride + 1];
        for (int step = 0; step < count; step++) {
            System.arraycopy(steps, step * (width + 1), wider, step * stride, width + 1);
        }
        wider[count * stride] = NEVER;
        return new Sheet(wider, edit.words, edit.row.length, stamp, falls);
    }

    private Sheet edited(Edit edit, long newStamp) {
        int stride = width + 1;
        int first = stepAt(edit.now, 0);
        int from = stepAt(edit.start);
        int to = stepAt(edit.end, from);
        // A step that begins or ends with the edit is dropped if it turns out to be like the one before.
        int kept = from - first + (Math.max(steps[from], edit.now) < edit.start ? stride : 0);
        int last = steps[to] == edit.end ? to - stride : to;
        int skipFirst = kept > 0 && isEditOf(from, first + kept - stride, edit) ? stride : 0;
        int skipLast = isEditOf(last, to, edit) ? stride : 0;
        int changed = last + stride - from - skipFirst;
        long[] all = new long[kept + changed + steps.length - to - skipLast];
        System.arraycopy(steps, first, all, 0, kept);
        System.arraycopy(steps, from + skipFirst, all, kept, changed);
        System.arraycopy(steps, to + skipLast, all, kept + changed, steps.length - to - skipLast);
        for (int step = kept; step < kept + changed; step += stride) {
            for (int column = 0; column < edit.row.length; column++) {
                all[step + 1 + column] = edit.apply(column, all[step + 1 + column]);
            }
        }
        if (skipFirst == 0) {
            all[kept] = edit.start;
        }
        if (skipLast == 0) {
            all[kept + changed] = edit.end;
        }
        all[0] = 0;
        Sheet sheet = new Sheet(all, words, width, newStamp, falls && edit.start == edit.now);
        sheet.finger = kept - skipFirst;
        return sheet;
    }

    /** Returns whether the edit makes one step's row the same as another's. */
    private boolean isEditOf(int step, int other, Edit edit) {
        for (int column = 0; column < width; column++) {
            long value = steps[step + 1 + column];
            if (steps[other + 1 + column] != (column < edit.row.length ? edit.apply(column, value) : value)) {
                return false;
            }
        }
        return true;
    }

    /** A row that is entered for a half-open interval, or taken out again. It must end after the present. */
    static final class Edit {
        private final long[] row;
        private final int words;
        final long now;
        private final long start;
        private final long end;
        private final int sign;
        private final long hash;

        Edit(long[] row, int words, long now, long start, long end, int sign) {
            this.row = row;
            this.words = words;
            this.now = now;
            this.start = Math.max(start, now);
            this.end = end;
            this.sign = sign;
            long mixed = start << 32 ^ end;
            for (long value : row) {
                mixed = Hashes.mix(mixed, value);
            }
            hash = sign * mixed;
        }

        private long apply(int column, long value) {
            if (column >= words) {
                return value + sign * row[column];
            }
            return sign > 0 ? value | row[column] : value & ~row[column];
        }
    }
}
